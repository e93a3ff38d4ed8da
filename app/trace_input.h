#pragma once

#include "app/arguments.h"

namespace zs::app {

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

}  // namespace zs::app
