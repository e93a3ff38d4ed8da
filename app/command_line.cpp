#include "app/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>

#include "app/window.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/io/allocation.h"
#include "core/io/mapped_file.h"
#include "core/io/output_file.h"

namespace zs::app {
namespace {

struct Entry {
    const char* name;
    const char* summary;
    std::unique_ptr<Command> (*make)();
};

constexpr std::array kCommands{
    Entry{"info", "Load a trace and summarise it", makeInfoCommand},
    Entry{"zones", "List every zone", makeZonesCommand},
    Entry{"stats", "Figures for each zone name, largest total first", makeStatsCommand},
    Entry{"find", "Find zones by name: figures, a histogram and groups", makeFindCommand},
    Entry{"messages", "List messages and instant events", makeMessagesCommand},
    Entry{"tree", "The call tree, top-down or bottom-up, or folded stacks", makeTreeCommand},
    Entry{"source", "What each line or instruction of a function cost", makeSourceCommand},
    Entry{"explain", "Say why a zone or a frame was slow, or group the hitches by cause", makeExplainCommand},
    Entry{"report", "Print the Overview: hitches, start-ups, GPU time, pipelines and builds", makeReportCommand},
    Entry{"diff", "Compare two runs or folders of runs, and tell real changes from noise", makeDiffCommand},
    Entry{"query", "Run SQL over the trace, with Perfetto's tables", makeQueryCommand},
    Entry{"convert", "Save as .zscope, which opens at once at any size, or for Tracy, Chrome, pprof or flame graphs",
          makeConvertCommand},
    Entry{"capture", "Record from a running Tracy client into a .zscope file", makeCaptureCommand},
    Entry{"record", "Run any program under perf, and open its stack samples", makeRecordCommand},
    Entry{"render", "Draw the window to a PNG file, with no display", makeRenderCommand},
};

class ParserFlags final : public Flags {
public:
    explicit ParserFlags(CLI::App& parser) : parser_(parser) {}

    void required(const std::string& name, std::string& value, const std::string& help) override {
        parser_.add_option(name, value, help)->required()->type_name(name.starts_with('-') ? "FILE" : "");
    }
    void option(const std::string& name, const std::string& placeholder, std::optional<std::string>& value,
                const std::string& help) override {
        parser_.add_option_function<std::string>(
                   name, [&value](const std::string& text) { value = text; }, help)
            ->type_name(placeholder);
    }
    void repeated(const std::string& name, const std::string& placeholder, std::vector<std::string>& values,
                  const std::string& help) override {
        parser_.add_option(name, values, help)->allow_extra_args(!name.starts_with('-'))->type_name(placeholder);
    }
    void flag(const std::string& name, bool& value, const std::string& help) override {
        parser_.add_flag(name, value, help);
    }
    void exclusive(const std::string& first, const std::string& second) override {
        parser_.get_option(first)->excludes(second);
    }

private:
    CLI::App& parser_;
};

int fail(Console& console, std::string message, ExitStatus status) {
    repairUtf8(message);
    console.err << "zonescope: " << printable(message) << (status == Usage ? "\nRun with --help for more.\n" : "\n");
    return status;
}

void openWindow(const std::vector<std::string>& files, bool watches) {
    if (watches && (files.empty() || std::ranges::count(files, "-") > 0)) throw UsageError("--watch needs a file");
    if (files.size() > 1 && files.front() != "-" && !infoOf(files.front()).exists())
        throw UsageError(files.front() + " is neither a command nor a file");
    runWindow(files, watches);
}

}  // namespace

int runCommandLine(std::vector<std::string> arguments, Console& console) {
    CLI::App parser("A timeline viewer for performance traces. With no command it opens the window.", "zonescope");
    parser.set_version_flag("--version", "zonescope " + std::string(version()));
    parser.allow_windows_style_options(false);  // or `/data/a.json` would be a flag there
    parser.require_subcommand(0, 1);
    std::vector<std::string> files;
    parser.add_option("FILE", files, "Traces to open on one timeline; - is standard input")->type_name("");
    bool watches = false;
    parser.add_flag("--watch", watches, "Read the files again whenever they change, and follow one that grows");

    std::vector<std::pair<CLI::App*, std::unique_ptr<Command>>> commands;
    for (const Entry& entry : kCommands) {
        auto& [subparser, command] =
            commands.emplace_back(parser.add_subcommand(entry.name, entry.summary), entry.make());
        ParserFlags flags(*subparser);
        command->declare(flags);
    }

    ExitStatus status = Done;
    try {
        std::ranges::reverse(arguments);  // the order that the parser takes
        parser.parse(arguments);
        const auto chosen = std::ranges::find_if(commands, [](const auto& command) { return command.first->parsed(); });
        if (chosen == commands.end()) openWindow(files, watches);
        else if (watches) throw UsageError("--watch is for the window");
        else if (!files.empty()) throw UsageError("the command comes first, and then its file");
        else chosen->second->run(console);
        for (const auto& file : std::exchange(console.mappedFiles, {})) {
            if (!file->damage().empty()) throw Error(file->damage());
        }
        if (chosen != commands.end()) status = chosen->second->status;
    } catch (const CLI::Success& done) {
        return parser.exit(done, console.out, console.err);
    } catch (const CLI::ParseError& error) {
        return fail(console, error.what(), Usage);
    } catch (const UsageError& error) {
        return fail(console, error.what(), Usage);
    } catch (const FileExists& error) {
        return fail(console, std::string(error.what()) + "; give --force to replace it", Failed);
    } catch (const std::bad_alloc& error) {
        return fail(console, whyNoMemory(error), Failed);
    } catch (const std::system_error& error) {
        const bool noThread = error.code() == std::errc::resource_unavailable_try_again;
        return fail(console, noThread ? "cannot start a thread: out of memory, or too many processes" : error.what(),
                    Failed);
    } catch (const std::exception& error) {
        return fail(console, error.what(), Failed);
    }
    return console.out.flush() ? status : fail(console, "cannot write to standard output", Failed);
}

}  // namespace zs::app
