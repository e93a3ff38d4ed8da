#pragma once

#include "core/analysis/calls/call_tree.h"
#include "core/analysis/source/source_text.h"

namespace zs {

/// What to show the code of. Any of it may be missing.
struct CodePlace {
    StringId function{};
    StringId file{};
    std::uint32_t line = 0;
    bool operator==(const CodePlace&) const = default;
};

/// What the lines and the instructions of a function cost.
struct CodeCosts {
    struct Cost {
        std::int64_t self = 0;
        std::int64_t total = 0;  ///< With what it called, or what was inlined there. Recursion counts once.
    };
    struct File {
        std::string path;
        std::map<std::uint32_t, Cost> lines;  ///< Also those of its other functions, where the trace gives them.
        std::uint32_t hottest = 0;  ///< Of the function's own, or where it is defined.
    };
    struct Instruction {
        std::uint64_t offset = 0;  ///< From the function's start.
        std::string text;
        std::vector<std::pair<std::size_t, std::uint32_t>> places;  ///< A file's number and a line, innermost first.
        Cost cost;
    };

    SampleUnit unit = SampleUnit::Nanoseconds;
    std::int64_t whole = 0;  ///< Of the function.
    std::vector<File> files;  ///< Its own first, and then those of what was inlined into it.
    StringId
        host{};  ///< Whose instructions they are: the function's, or those of the one that it was mostly inlined into.
    std::vector<Instruction> instructions;
    StringId module{};
    bool isBinaryNewer = false;  ///< Than the trace, which has no build id to tell whether it is the same.
};

/// Of the samples if they have the function, and otherwise of the zones.
CallTreeQuery usualQueryFor(const Trace& trace, StringId function);

/// Lines come from the trace, or else from the binary's debug information. For a query of zones, each line has the
/// time of the zones that begin there.
CodeCosts codeCosts(const Trace& trace, const CallTreeQuery& query, const CodePlace& place, const SourcePlaces& places,
                    const std::stop_token& stop = {});

}  // namespace zs
