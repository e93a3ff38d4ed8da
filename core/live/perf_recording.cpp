#include "core/live/perf_recording.h"

#include <fmt/core.h>

#include <random>

#include "core/base/text.h"
#include "core/formats/save.h"
#include "core/io/files.h"
#include "core/platform/process.h"

namespace zs::live {
namespace {

/// Names that nobody can guess, for files that go when it does.
class WorkFiles {
public:
    explicit WorkFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}
    WorkFiles(const WorkFiles&) = delete;
    WorkFiles& operator=(const WorkFiles&) = delete;
    ~WorkFiles() { std::ranges::for_each(files_, removeFile); }

    std::filesystem::path next() {
        return files_.emplace_back(folder_ / fmt::format(".perf-{:08x}{:08x}", random_(), random_()));
    }

private:
    std::filesystem::path folder_;
    std::vector<std::filesystem::path> files_;
    std::random_device random_;
};

std::string lastWordsIn(const std::filesystem::path& errors) {
    constexpr std::size_t kMostBytes = 400;
    std::string text = errors.empty() ? "" : std::string(trimmed(readWholeFile(errors)));
    text.erase(0, text.size() - std::min(text.size(), kMostBytes));
    std::ranges::replace(text, '\n', ' ');
    repairUtf8(text);
    return text.empty() ? "" : ". It said: " + text;
}

bool runPerf(ProgramRun run) {
    if constexpr (kSystem == System::Linux) {
        run.words.insert(run.words.begin(), "perf");
        try {
            return runToEnd(std::move(run));
        } catch (const SystemError&) {
            throw Error(
                "perf is not installed. On Debian, `sudo apt install linux-perf`; on Ubuntu, `sudo apt install "
                "linux-tools-$(uname -r)`; on Fedora, `sudo dnf install perf`");
        }
    }
    throw Error("recording needs Linux's perf. Here, build the program with Tracy and connect to it");
}

/// Tries it on a program that does nothing, so that perf's complaints are not mixed with a program's.
void requirePerf(const std::vector<std::string>& record, WorkFiles& work) {
    ProgramRun trial{record, work.next(), work.next()};
    trial.words.insert(trial.words.end(), {"-o", work.next().string(), "--", "true"});
    if (runPerf(trial)) return;
    const std::string said = readWholeFile(trial.errors);
    if (said.find("perf_event_paranoid") == std::string::npos && said.find("ermission") == std::string::npos)
        throw Error("perf does not work here" + lastWordsIn(trial.errors));
    throw Error(
        "the system does not let perf take samples. Allow it with `sudo sysctl kernel.perf_event_paranoid=2`, or with "
        "1 to "
        "see the kernel too; a container also needs `--cap-add PERFMON`");
}

}  // namespace

std::uint64_t recordWithPerf(const std::filesystem::path& target, const PerfOptions& options) {
    const OutputRules rules{.replaces = options.replaces};
    // That the target cannot be written is found now, and not after the run.
    WorkFiles work(OutputFile(target, {}, nullptr, rules).folder());
    const std::vector<std::string> record{"record",       "--no-buildid-cache",
                                          "-e",           "cpu-clock",
                                          "-F",           "999",
                                          "--call-graph", options.hasFramePointers ? "fp" : "dwarf"};
    requirePerf(record, work);

    const std::filesystem::path data = work.next();
    ProgramRun run{record, {}, options.sharesErrors ? "" : work.next(), options.wantsStop};
    run.words.insert(run.words.end(), {"--quiet", "-o", data.string(), "--"});
    run.words.insert(run.words.end(), options.program.begin(), options.program.end());
    runPerf(run);  // a program that fails has samples too
    options.ended();

    const ProgramRun script{
        {"script", "-i", data.string(), "--ns", "--no-inline", "-F", "+pid"}, work.next(), work.next()};
    std::optional<Trace> trace;
    if (runPerf(script) && infoOf(script.output).size > 0) trace = loadTraceFile(script.output);
    if (!trace || trace->sampleCount() == 0)
        throw Error(
            fmt::format("{} gave no samples: it could not be started, or it worked for less than a millisecond{}",
                        options.program.at(0), lastWordsIn(run.errors)));
    saveTrace(*trace, target, {.output = rules});
    return trace->sampleCount();
}

}  // namespace zs::live
