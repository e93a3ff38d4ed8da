#pragma once

#include <array>
#include <set>
#include <stop_token>

#include "core/model/trace.h"

namespace zs::ui {

enum class Subject : std::uint8_t { Zones, GpuZones, Samples, Locks };

/// Named things and their figures, whatever the things are.
struct FigureTable {
    static constexpr std::int64_t kNoFigure = -1;
    struct Column {
        const char* title;
        bool isTime = true;
    };
    struct Row {
        StringId name{};
        StringId file{};
        std::uint32_t line = 0;
        SiteId site{};  ///< For zones.
        std::array<std::int64_t, 9> figures{};
        std::optional<TimeRange> longestWait;  ///< For locks.
    };

    Subject subject = Subject::Zones;
    std::vector<Column> columns;  ///< The second is the one to sort by at first.
    std::vector<Row> rows;
    const char* noun = "name";
    std::string remark;
};

bool hasSubject(const Trace& trace, Subject subject);
FigureTable computeFigures(const Trace& trace, Subject subject, TimeRange range, const std::set<TrackId>& hidden,
                           const std::stop_token& stop);

}  // namespace zs::ui
