#pragma once

#include "core/analysis/compare/run_summary.h"
#include "core/formats/load.h"

namespace zs {

/// One side of a comparison.
struct RunSet {
    /// The run of middle length.
    [[nodiscard]] std::size_t typical() const;

    std::vector<RunSummary> runs;
    std::vector<std::filesystem::path> files;  ///< Of each run.
    std::vector<std::string> leftOut;  ///< A line for each entry of the folder that is not among the runs.
    Problems problems;  ///< Of all the runs.
};

RunSet runSetOf(const Trace& trace, const std::filesystem::path& file, Naming naming, const std::stop_token& stop = {});
bool isFolderOfRuns(const std::filesystem::path& path);

/// Reads a trace, or each trace in a folder, one at a time. A run that is cut off is left out, unless most are.
/// Throws Error if there is no run.
RunSet loadRunSet(const std::filesystem::path& path, Naming naming = Naming::Grouped, const LoadOptions& options = {});

}  // namespace zs
