#include "core/formats/run_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/platform/paths.h"

namespace zs {
namespace {

void append(RunSet& set, RunSet more) {
    std::ranges::move(more.runs, std::back_inserter(set.runs));
    std::ranges::move(more.files, std::back_inserter(set.files));
    set.problems.merge(more.problems);
}

}  // namespace

std::size_t RunSet::typical() const {
    std::vector<std::size_t> order(runs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t run) { return runs[run].length; });
    return order[(order.size() - 1) / 2];
}

RunSet runSetOf(const Trace& trace, const std::filesystem::path& file, Naming naming, const std::stop_token& stop) {
    RunSet set{.files = {file}, .problems = trace.problems};
    set.runs.push_back(summariseRun(trace, naming, stop));
    if (trace.file && !trace.file->damage().empty()) throw Error(trace.file->damage());
    return set;
}

bool isFolderOfRuns(const std::filesystem::path& path) { return path != "-" && infoOf(path).isFolder(); }

RunSet loadRunSet(const std::filesystem::path& path, Naming naming, const LoadOptions& options) {
    const auto load = [&](const std::filesystem::path& file) {
        return runSetOf(loadTraceFile(file, options), file, naming, options.stop);
    };
    if (!isFolderOfRuns(path)) return load(path);
    RunSet whole;
    RunSet cutOff;
    std::vector<std::string> leftOut;
    const auto leaveOut = [&](const std::filesystem::path& file, std::string_view why) {
        const std::string prefix = fmt::format("cannot open {}: ", file.string());
        leftOut.push_back(
            fmt::format("{}: {}", file.string(), why.substr(why.starts_with(prefix) ? prefix.size() : 0)));
    };
    for (const std::filesystem::path& file : filesIn(path)) {
        try {
            if (!infoOf(file).isRegular()) throw Error("it is not a file");
            RunSet one = load(file);
            if (one.runs[0].names.empty()) throw Error("it has no zones, frames or samples");
            const bool isWhole =
                one.problems.count(problem::kCutOff) + one.problems.count(problem::kBadCompression) == 0;
            append(isWhole ? whole : cutOff, std::move(one));
        } catch (const Cancelled&) {
            throw;
        } catch (const Error& error) {
            leaveOut(file, error.what());
        }
    }
    if (cutOff.runs.size() > whole.runs.size()) append(whole, std::exchange(cutOff, {}));
    for (const std::filesystem::path& file : cutOff.files) leaveOut(file, "it is cut off or damaged");
    if (whole.runs.empty())
        throw Error(fmt::format("{} holds no run{}", path.string(), leftOut.empty() ? "" : "; " + leftOut[0]));
    whole.leftOut = std::move(leftOut);
    return whole;
}

}  // namespace zs
