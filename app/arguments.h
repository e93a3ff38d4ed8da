#pragma once

#include <set>

#include "app/command.h"
#include "core/model/trace.h"

// The values that several commands take: ranges, threads and counts.
namespace zs::app {

/// The text of `--range`, counted from the trace's start. A side that is left out has no limit.
TimeRange parseRange(std::string_view text);
/// The same in the trace's own times; all time if there is no text.
TimeRange rangeIn(const Trace& trace, const std::optional<std::string>& range);

/// By name or id.
std::set<TrackId> threadsNamed(const Trace& trace, const std::string& wanted);
/// For `--thread`. Says so if that leaves none.
std::set<TrackId> threadsOtherThan(Console& console, const Trace& trace, const std::string& wanted);

/// The value of an option that takes a number from 1 up.
std::optional<std::size_t> parseCount(const std::optional<std::string>& text, const std::string& option);

}  // namespace zs::app
