#include "app/call_query.h"
#include "app/table.h"
#include "app/trace_input.h"
#include "core/analysis/calls/branch_walk.h"
#include "core/analysis/find.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/folded/writer.h"
#include "core/report/tables.h"

namespace zs::app {
namespace {

using CallRows = report::RowSource<report::CallRow>;

/// Text shows depth by indenting the name.
void indentNames(ResultTable& table) {
    static constexpr std::int64_t kMostIndent = 100;
    const auto depth = std::exchange(table.column("depth").cell, [](std::size_t) { return Cell(); });
    table.column("name").cell = [depth, name = table.column("name").cell](std::size_t row) {
        const std::int64_t levels = std::get<std::int64_t>(depth(row));
        return Cell(std::string(2 * std::min(levels, kMostIndent), ' ') + sql::toText(name(row)));
    };
}

class StreamSink final : public ByteSink {
public:
    explicit StreamSink(std::ostream& out) : out_(out) {}
    void write(std::string_view bytes) override { out_ << bytes; }
    void finish() override {}

private:
    std::ostream& out_;
};

class TreeCommand final : public Command {
public:
    void declare(Flags& flags) override {
        input_.declareWithRange(flags);
        flags.flag("--bottom-up", bottomUp_, "Start from each name, and go to its callers");
        flags.flag("--folded", folded_,
                   "Print folded stacks for other flame graph tools: self nanoseconds, or samples");
        flags.flag("--running", running_, "Measure time on a CPU");
        measure_.declare(flags);
        flags.flag("--by-thread", query_.byThread, "Put each thread's calls under a row of its own");
        flags.option("--thread", "NAME", thread_, "Only the threads with this name or id");
        flags.option("--name", "NAME", name_, "Only this name's callees, or with --bottom-up its callers");
        flags.option("--depth", "N", depth_, "At most this many levels");
        flags.option("--focus", "NAME", focus_, "Only the calls of this name, and what is under them");
        flags.repeated("--merge", "NAME", merged_, "Count this name's calls as their callers' own; may be repeated");
        flags.flag("--fold-recursion", query_.shape.foldsRecursion,
                   "Count a call inside another of its name as that one");
        flags.repeated("--hide", "inline|library|kernel", hidden_,
                       "Count such frames as their callers; may be repeated");
        format_.declare(flags);
        for (const char* other : {"--samples", "--set", "--wait-time", "--memory"}) flags.exclusive("--running", other);
        for (const char* other : {"--csv", "--json", "--name", "--depth"}) flags.exclusive("--folded", other);
    }

    void run(Console& console) override {
        const std::size_t levels = parseCount(depth_, "--depth").value_or(SIZE_MAX);
        for (const std::string& kind : hidden_) {
            TreeShape& shape = query_.shape;
            if (kind != "inline" && kind != "library" && kind != "kernel")
                throw UsageError("--hide takes inline, library or kernel");
            (kind == "inline"    ? shape.hidesInlined
             : kind == "library" ? shape.hidesLibraries
                                 : shape.hidesKernel) = true;
        }
        const Trace trace = input_.load(console);
        if (running_ && !trace.hasRunningTime()) throw Error("no running time: " + std::string(kNoRunningTime));
        const CallTreeQuery measure =
            running_ ? CallTreeQuery{CallSource::RunningTime} : measure_.query(console, trace, defaultCallTree(trace));
        if (!hidden_.empty() && !measure.isOfStacks())
            throw Error("--hide needs stacks, and these are zones; add --samples");
        query_.source = measure.source;
        query_.set = measure.set;
        if (focus_) query_.shape.focus = callNamed(trace, *focus_);
        for (const std::string& name : merged_) query_.shape.merged.insert(callNamed(trace, name));
        query_.range = input_.range(trace);
        if (thread_) query_.hidden = threadsOtherThan(console, trace, *thread_);
        const CallTree tree = buildCallTree(trace, query_);
        StreamSink out(console.out);
        if (folded_) folded::write(trace, tree, out, bottomUp_);
        else printTable(console, trace, tree, levels);
    }

private:
    void printTable(Console& console, const Trace& trace, const CallTree& tree, std::size_t levels) const {
        const Direction direction = bottomUp_ ? Direction::Callers : Direction::Callees;
        std::vector<Branch> first = firstBranches(tree, name_ ? Direction::Callers : direction);
        if (name_) std::erase_if(first, [&](const Branch& branch) { return trace.strings[branch.key.name] != *name_; });
        const CallRows rows([&](const CallRows::Visit& visit) {
            forEachBranch(tree, first, direction, levels, [&](Branch branch, std::size_t depth) {
                std::vector<StringId> origins = originsOf(tree, branch);
                visit({std::move(branch), depth, std::move(origins)});
            });
        });
        ResultTable table = report::callTable(trace, rows, tree.unit());
        if (format_.isText()) indentNames(table);
        format_.print(console, table);
    }

    TraceInput input_;
    TableFormat format_;
    CallTreeQuery query_;
    bool bottomUp_ = false;
    bool folded_ = false;
    bool running_ = false;
    MeasureFlags measure_;
    std::optional<std::string> focus_;
    std::vector<std::string> merged_;
    std::vector<std::string> hidden_;
    std::optional<std::string> thread_;
    std::optional<std::string> name_;
    std::optional<std::string> depth_;
};

}  // namespace

std::unique_ptr<Command> makeTreeCommand() { return std::make_unique<TreeCommand>(); }

}  // namespace zs::app
