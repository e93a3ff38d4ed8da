#include "app/table.h"
#include "app/trace_input.h"
#include "core/analysis/message_filter.h"
#include "core/model/labels.h"
#include "core/report/tables.h"

namespace zs::app {
namespace {

class MessagesCommand final : public Command {
public:
    void declare(Flags& flags) override {
        input_.declareWithRange(flags);
        flags.option("--filter", "TEXT", text_, "Words that must occur, and -words that must not");
        flags.repeated("--color", "RRGGBB", colors_, "Only this colour, or none; may be repeated");
        flags.option("--thread", "NAME", thread_, "Only the threads with this name or id");
        flags.option("--severity", "LEVEL", severity_,
                     "Only this or worse: trace, debug, info, warning, error or fatal");
        flags.flag("--args", withArgs_, "Add each message's arguments to its text, as the window does");
        format_.declare(flags);
    }

    void run(Console& console) override {
        MessageFilter filter{.text = text_.value_or(""), .searchesArgs = withArgs_};
        for (const std::string& text : colors_) {
            const std::optional<Color> color = text == "none" ? Color() : Color::parse(text);
            if (!color) throw UsageError("--color takes six hexadecimal digits, such as FF8800, or none");
            filter.colors.insert(*color);
        }
        const auto level = std::ranges::find(kSeverityNames, severity_.value_or("trace"));
        if (level == kSeverityNames.end())
            throw UsageError("--severity takes trace, debug, info, warning, error or fatal");
        filter.least = static_cast<Severity>(level - kSeverityNames.begin());
        const Trace trace = input_.load(console);
        filter.range = input_.range(trace);
        if (thread_) filter.hiddenThreads = threadsOtherThan(console, trace, *thread_);

        const FilteredMessages found = filterMessages(trace, filter);
        format_.print(console, report::messageTable(trace, found.rows, withArgs_), {trace.bounds.start});
    }

private:
    TraceInput input_;
    TableFormat format_;
    bool withArgs_ = false;
    std::optional<std::string> text_;
    std::vector<std::string> colors_;
    std::optional<std::string> thread_;
    std::optional<std::string> severity_;
};

}  // namespace

std::unique_ptr<Command> makeMessagesCommand() { return std::make_unique<MessagesCommand>(); }

}  // namespace zs::app
