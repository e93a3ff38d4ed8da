#pragma once

#include "app/trace_input.h"
#include "core/analysis/calls/call_tree.h"

namespace zs::app {

/// The flags that say what a tree or a listing of source measures.
class MeasureFlags {
public:
    void declare(Flags& flags);
    /// `usual` counts if none was given.
    [[nodiscard]] CallTreeQuery query(Console& console, const Trace& trace, const CallTreeQuery& usual) const;

private:
    [[nodiscard]] SampleSetId chosenSet(const Trace& trace) const;

    bool samples_ = false;
    bool waitTime_ = false;
    std::optional<std::string> set_;
    std::optional<std::string> memory_;
};

/// Throws Error if no function or zone has that name.
StringId callNamed(const Trace& trace, const std::string& name);

}  // namespace zs::app
