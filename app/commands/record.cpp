#include <fmt/core.h>

#include "app/command.h"
#include "app/window.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/io/interrupt.h"
#include "core/live/capture_files.h"
#include "core/live/perf_recording.h"
#include "core/platform/paths.h"

namespace zs::app {
namespace {

class RecordCommand final : public Command {
public:
    void declare(Flags& flags) override {
        flags.repeated("PROGRAM", "", options_.program, "After --, the program and its arguments");
        flags.option("-o,--output", "FILE", output_,
                     "Save the samples under a name that ends in .zscope, and open no window");
        flags.flag("--force", options_.replaces, "Replace the output if it exists");
        flags.flag("--frame-pointers", options_.hasFramePointers,
                   "The program is built with them, so its stacks are far cheaper to take");
    }

    void run(Console& console) override {
        if (options_.program.empty()) throw UsageError("name a program, as in: zonescope record -- ./game --level 3");
        if (output_ && !output_->ends_with(".zscope")) throw UsageError("--output: the name must end in .zscope");
        if (!output_) makeFolders(live::captureFolder());
        const std::filesystem::path file =
            output_ ? std::filesystem::path(*output_)
                    : live::numberedFile(live::captureFolder() / asFileName(fileName(options_.program[0])));
        {
            const Interrupt interrupt;
            options_.wantsStop = Interrupt::hasCome;
            const std::uint64_t samples = live::recordWithPerf(file, options_);
            console.out << fmt::format("Saved {} to {}\n", formatCount(samples, "sample"), file.string()) << std::flush;
        }
        if (!output_) runWindow({file.string()}, false);
    }

private:
    live::PerfOptions options_;
    std::optional<std::string> output_;
};

}  // namespace

std::unique_ptr<Command> makeRecordCommand() { return std::make_unique<RecordCommand>(); }

}  // namespace zs::app
