#include "app/call_query.h"
#include "app/table.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/report/code.h"

namespace zs::app {
namespace {

class SourceCommand final : public Command {
public:
    void declare(Flags& flags) override {
        input_.declareWithRange(flags);
        flags.required("FUNCTION", function_, "The exact name of a function or a zone");
        measure_.declare(flags);
        flags.flag("--assembly", assembly_, "List its instructions instead of its lines");
        flags.repeated("--map", "FROM=TO", mappings_, "Look for paths that start with FROM under TO; may be repeated");
        format_.declare(flags);
    }

    void run(Console& console) override {
        SourcePlaces places{.traceFile = input_.path()};
        for (std::string_view mapping : mappings_) {
            const std::string_view from = takeUntil(mapping, '=');
            if (mapping.empty()) throw UsageError("--map takes FROM=TO");
            places.mappings.emplace_back(from, mapping);
        }
        const Trace trace = input_.load(console);
        const StringId name = callNamed(trace, function_);
        CallTreeQuery query = measure_.query(console, trace, usualQueryFor(trace, name));
        query.range = input_.range(trace);
        const CodeCosts costs = codeCosts(trace, query, {name}, places);
        if (costs.isBinaryNewer)
            console.err << "warning: " << printable(trace.strings[costs.module]) << " is newer than the trace\n";
        if (assembly_ && costs.instructions.empty())
            throw Error("neither the trace nor a binary on this machine has that function's code");
        if (assembly_) return format_.print(console, report::assemblyTable(costs));
        if (costs.files.empty())
            throw Error("neither the trace nor a binary on this machine says which source that function is in");
        if (std::ranges::all_of(costs.files, [](const CodeCosts::File& file) { return file.lines.empty(); }))
            console.err << "note: that function is in " << printable(costs.files[0].path)
                        << ", but none of its cost is on a known line\n";
        printLines(console, trace, costs, places);
    }

private:
    /// Those that have a cost, of all files.
    void printLines(Console& console, const Trace& trace, const CodeCosts& costs, const SourcePlaces& places) const {
        std::deque<SourceText> texts;
        std::vector<ResultTable> tables;
        std::vector<std::pair<std::size_t, std::size_t>> rows;
        for (std::size_t file = 0; file < costs.files.size(); ++file) {
            const CodeCosts::File& own = costs.files[file];
            const SourceText& text = texts.emplace_back(own.lines.empty() ? SourceText{SourceText::State::InTrace}
                                                                          : findSource(trace, own.path, places));
            if (const std::string remark = report::remarkOn(text, own.path); !remark.empty())
                console.err << "warning: " << printable(remark) << '\n';
            tables.push_back(report::sourceTable(costs, file, text));
            for (const auto& entry : own.lines) rows.emplace_back(file, entry.first - 1);
        }
        ResultTable all{.rows = rows.size()};
        for (std::size_t index = 0; index < tables[0].columns.size(); ++index) {
            if (tables[0].columns[index].key == "line")
                all.columns.push_back({"file", "File", ColumnType::Text, [&](std::size_t row) {
                                           const std::string_view path = costs.files[rows[row].first].path;
                                           return Cell(format_.isText() ? fileName(path) : path);
                                       }});
            all.columns.emplace_back(tables[0].columns[index]).cell = [&, index](std::size_t row) {
                return tables[rows[row].first].columns[index].cell(rows[row].second);
            };
        }
        format_.print(console, all);
    }

    TraceInput input_;
    TableFormat format_;
    MeasureFlags measure_;
    std::string function_;
    std::vector<std::string> mappings_;
    bool assembly_ = false;
};

}  // namespace

std::unique_ptr<Command> makeSourceCommand() { return std::make_unique<SourceCommand>(); }

}  // namespace zs::app
