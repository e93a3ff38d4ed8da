#include <fmt/core.h>

#include "app/arguments.h"
#include "app/markdown.h"
#include "app/progress_bar.h"
#include "app/warnings.h"
#include "core/base/text.h"
#include "core/formats/file_set.h"
#include "core/report/sections.h"

namespace zs::app {
namespace {

using report::Section;

class ReportCommand final : public Command {
public:
    void declare(Flags& flags) override {
        flags.repeated("FILE", "", inputs_,
                       "The traces, or a folder of them, which go on one timeline; - is standard input");
        flags.option("--top", "N", top_, "How many rows a list of the costliest has; 10 by default");
        flags.flag("--json", json_, "Print JSON, the exact form");
        flags.flag("--markdown", markdown_, "Print Markdown, for a comment on a pull request");
        flags.exclusive("--json", "--markdown");
    }

    void run(Console& console) override {
        if (inputs_.empty()) throw UsageError("FILE is required");
        const std::size_t top = parseCount(top_, "--top").value_or(10);
        const FileSet files = FileSet::of(inputs_);
        Trace trace;
        runWithProgress(console, [&](Progress* progress) { trace = loadFileSet(files, {.progress = progress}); });
        if (trace.file) console.mappedFiles.push_back(trace.file);
        warnOf(console, trace.problems);

        const Conventions conventions = findConventions(trace);
        const Findings findings = findingsOf(trace, conventions, mainFrames(trace, conventions), top);
        const Language english;
        std::vector<Section> sections = report::sectionsOf(trace, conventions, findings, english);
        const std::vector<Problem> faults = faultsOf(trace);
        report::RowSource<Problem> rows(faults);
        rows.add("message", "Problem", ColumnType::Text, &Problem::message);
        rows.add("count", "Count", ColumnType::Count, &Problem::count);
        if (!faults.empty()) sections.push_back({"problems", "Problems", "", rows.table()});

        if (json_) printJson(console.out, trace, files.title(), sections);
        else printWords(console, trace, files.title(), sections);
    }

private:
    static void printJson(std::ostream& out, const Trace& trace, const std::string& title,
                          std::span<const Section> sections) {
        out << "{\n";
        printJsonFields(out, std::vector<Field>{{"title", title},
                                                {"dur_ns", trace.hasTimes() ? Cell(trace.bounds.length()) : Cell()},
                                                {"zones", report::toCell(trace.zoneCount)},
                                                {"threads", report::toCell(trace.threadCount())}});
        out << "\"sections\": {";
        for (const Section& section : sections) {
            out << (&section == sections.data() ? "\n\"" : ",\n\"") << section.key << "\": {\n";
            printJsonFields(
                out, std::vector<Field>{{"title", section.title}, {"summary", report::textOrNull(section.summary)}});
            out << "\"rows\": ";
            printJsonRows(out, section.table);
            out << '}';
        }
        out << "}\n}\n";
    }

    void printWords(Console& console, const Trace& trace, const std::string& title,
                    std::span<const Section> sections) const {
        const auto plain = [&](std::string_view text) { return markdown_ ? markdownText(text) : printable(text); };
        console.out << fmt::format("{}{}{}{}{}, {}\n", markdown_ ? "## " : "", plain(title), markdown_ ? "\n\n" : ": ",
                                   trace.hasTimes() ? formatDuration(trace.bounds.length()) + ", " : "",
                                   formatCount(trace.zoneCount, "zone"), formatCount(trace.threadCount(), "thread"));
        for (const Section& section : sections) {
            const char* const gap = markdown_ ? "\n\n" : "\n";
            console.out << (markdown_ ? "\n### " : "\n== ") << section.title << gap;
            if (!section.summary.empty()) console.out << plain(section.summary) << gap;
            if (section.table.rows == 0) continue;
            if (markdown_) printMarkdownTable(console.out, section.table, trace.bounds.start);
            else TableFormat().print(console, section.table, {trace.bounds.start});
        }
    }

    std::vector<std::string> inputs_;
    std::optional<std::string> top_;
    bool json_ = false;
    bool markdown_ = false;
};

}  // namespace

std::unique_ptr<Command> makeReportCommand() { return std::make_unique<ReportCommand>(); }

}  // namespace zs::app
