#pragma once

#include <map>
#include <set>
#include <stop_token>

#include "core/model/trace.h"

namespace zs {

struct MessageFilter {
    std::string text;  ///< As WordFilter reads it.
    bool searchesArgs = false;  ///< The words may be in the arguments too.
    std::set<Color> colors;  ///< Any of these; all if empty.
    std::set<TrackId> hiddenThreads;
    TimeRange range = kAllTime;
    Severity least = Severity::Trace;
    bool operator==(const MessageFilter&) const = default;
};

struct FilteredMessages {
    std::vector<MessageIndex> rows;  ///< Ascending.
    bool hasSeverities = false;  ///< Whether any message in the trace is not Info.
    /// Every colour in the trace, with how many of its messages pass the other filters.
    std::map<Color, std::uint64_t> colorCounts;
};

FilteredMessages filterMessages(const Trace& trace, const MessageFilter& filter, const std::stop_token& stop = {});

}  // namespace zs
