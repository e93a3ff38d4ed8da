#pragma once

#include <set>

#include "app/command.h"
#include "core/model/trace.h"

namespace zs::app {

/// The text of `--range`, counted from the trace's start. A side that is left out has no limit.
TimeRange parseRange(std::string_view text);
/// The same in the trace's own times; all time if there is no text.
TimeRange rangeIn(const Trace& trace, const std::optional<std::string>& range);

/// The FILE argument, and `--range` for the commands that take it.
class TraceInput {
public:
    void declare(Flags& flags, const std::string& name = "FILE");
    void declareWithRange(Flags& flags);

    /// Shows progress on a terminal, and warns of the file's problems unless `quiet`.
    [[nodiscard]] Trace load(Console& console, bool quiet = false) const;
    [[nodiscard]] TimeRange range(const Trace& trace) const { return rangeIn(trace, range_); }
    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
    std::optional<std::string> range_;
};

void warnOf(Console& console, const Problems& all);

/// By name or id.
std::set<TrackId> threadsNamed(const Trace& trace, const std::string& wanted);
/// For `--thread`. Says so if that leaves none.
std::set<TrackId> threadsOtherThan(Console& console, const Trace& trace, const std::string& wanted);

/// The value of an option that takes a number from 1 up.
std::optional<std::size_t> parseCount(const std::optional<std::string>& text, const std::string& option);

/// One line: how often, what, and where first.
std::string describeProblem(const Problem& problem);

/// Says how many zones a command left out, if any.
void noteLeftOut(Console& console, std::uint64_t count, std::string_view why);

}  // namespace zs::app
