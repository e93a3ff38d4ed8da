#include <fmt/format.h>

#include "app/arguments.h"
#include "app/progress_bar.h"
#include "app/warnings.h"
#include "core/io/files.h"
#include "ui/view_store.h"

namespace zs::app {
namespace {

class ConvertCommand final : public Command {
public:
    void declare(Flags& flags) override {
        flags.repeated("IN", "", inputs_, "The traces, which go on one timeline; - is standard input");
        flags.required("-o,--output", output_,
                       "A name that ends in .zscope, .tracy, .json, .json.gz, .folded, or for pprof .pb.gz");
        flags.flag("--force", force_, "Replace the output if it exists; an input is never replaced");
        flags.flag("--compress", compresses_, "Make a smaller .zscope file, to send; it still opens at once");
        flags.option("--range", "FROM..TO", range_,
                     "Only what touches this time, counted from the start: 1.5s..1750ms");
        flags.repeated("--thread", "NAME", threads_, "Only the threads of this name or id; may be repeated");
        flags.option("--align", "clock|start", align_, "How several traces line up; by clock by default");
    }

    void run(Console& console) override {
        if (inputs_.empty()) throw UsageError("IN is required");
        if (!canSaveAs(output_)) throw UsageError(fmt::format("--output: {}", kSavedNames));
        if (align_ && align_ != "clock" && align_ != "start") throw UsageError("--align takes clock or start");
        if (range_) parseRange(*range_);
        FileSet files = FileSet::of(inputs_);
        if (align_ == "start") files.alignment = Alignment::Start;

        SaveReport report;
        runWithProgress(console, [&](Progress* progress) {
            report = ui::convertWithMarks(files, output_,
                                          {.progress = progress,
                                           .part = [&](const Trace& trace) { return partOf(trace); },
                                           .output = {.replaces = force_},
                                           .compresses = compresses_},
                                          ui::ViewStore(configFolder()));
        });
        warnOf(console, report.problems);
        if (!report.leftOut.empty())
            console.err << fmt::format("note: {} has no place for {}\n", report.format,
                                       fmt::join(report.leftOut, ", "));
    }

private:
    [[nodiscard]] Excerpt partOf(const Trace& trace) const {
        Excerpt part{.range = rangeIn(trace, range_), .hidesCores = !threads_.empty()};
        if (threads_.empty()) return part;
        std::set<TrackId> kept;
        for (const std::string& name : threads_) {
            std::set<TrackId> named = threadsNamed(trace, name);
            if (named.empty()) throw Error(fmt::format("no thread has the name or id {}", name));
            kept.merge(named);
        }
        for (std::uint32_t id = 0; id < trace.tracks.size(); ++id) {
            if (!kept.contains(trace.owningThread(TrackId{id}))) part.hiddenTracks.insert(TrackId{id});
        }
        for (std::uint32_t id = 0; id < trace.counters.size(); ++id) {
            if (!kept.contains(trace.owningThread(trace.counters[id].parent)))
                part.hiddenCounters.insert(CounterId{id});
        }
        return part;
    }

    std::vector<std::string> inputs_;
    std::string output_;
    bool force_ = false;
    bool compresses_ = false;
    std::optional<std::string> range_;
    std::vector<std::string> threads_;
    std::optional<std::string> align_;
};

}  // namespace

std::unique_ptr<Command> makeConvertCommand() { return std::make_unique<ConvertCommand>(); }

}  // namespace zs::app
