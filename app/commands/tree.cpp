#include "app/table.h"
#include "app/trace_input.h"
#include "core/analysis/find.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/report/tables.h"

namespace zs::app {
namespace {

using CallRows = report::RowSource<report::CallRow>;

/// Depth first, with the branches of a level computed only when it is reached.
void forEachBranch(const CallTree& tree, std::vector<Branch> first, Direction direction, std::size_t levels,
                   const CallRows::Visit& visit) {
    std::vector<std::vector<Branch>> waiting;
    for (std::ranges::reverse(waiting.emplace_back(std::move(first))); !waiting.empty();) {
        if (waiting.back().empty()) {
            waiting.pop_back();
            continue;
        }
        report::CallRow row{std::move(waiting.back().back()), waiting.size() - 1};
        waiting.back().pop_back();
        row.origins = originsOf(tree, row.branch);
        visit(row);
        if (waiting.size() < levels)
            std::ranges::reverse(waiting.emplace_back(nextBranches(tree, row.branch, direction)));
    }
}

/// Text shows depth by indenting the name.
void indentNames(ResultTable& table) {
    static constexpr std::int64_t kMostIndent = 100;
    const auto depth = std::exchange(table.column("depth").cell, [](std::size_t) { return Cell(); });
    table.column("name").cell = [depth, name = table.column("name").cell](std::size_t row) {
        const std::int64_t levels = std::get<std::int64_t>(depth(row));
        return Cell(std::string(2 * std::min(levels, kMostIndent), ' ') + sql::toText(name(row)));
    };
}

std::string namesOfSets(const Trace& trace) {
    std::string names;
    for (const SampleSet& set : trace.sampleSets) appendItem(names, ", ", printable(set.name));
    return names;
}

/// Where the user chose no set, and could take the figures for time or for all that was sampled.
void noteSets(Console& console, const Trace& trace, const SampleSet& used) {
    if (used.unit == SampleUnit::Nanoseconds && std::ranges::count(trace.sampleSets, false, &SampleSet::areWaits) < 2)
        return;
    console.err << "note: these are the samples of " << printable(used.name) << "; --set takes " << namesOfSets(trace)
                << '\n';
}

class TreeCommand final : public Command {
public:
    void declare(Flags& flags) override {
        input_.declareWithRange(flags);
        flags.flag("--bottom-up", bottomUp_, "Start from each name, and go to its callers");
        flags.flag("--folded", folded_,
                   "Print folded stacks for other flame graph tools: self nanoseconds, or samples");
        flags.flag("--running", running_, "Measure time on a CPU");
        flags.flag("--samples", samples_, "Use the stack samples instead of the zones");
        flags.option("--set", "NAME", set_, "Use this set of samples, such as waits");
        flags.flag("--by-thread", query_.byThread, "Put each thread's calls under a row of its own");
        flags.option("--thread", "NAME", thread_, "Only the threads with this name or id");
        flags.option("--name", "NAME", name_, "Only this name's callees, or with --bottom-up its callers");
        flags.option("--depth", "N", depth_, "At most this many levels");
        format_.declare(flags);
        for (const char* other : {"--samples", "--set"}) flags.exclusive("--running", other);
        for (const char* other : {"--csv", "--json", "--name", "--depth"}) flags.exclusive("--folded", other);
    }

    void run(Console& console) override {
        const std::size_t levels = parseCount(depth_, "--depth").value_or(SIZE_MAX);
        const Trace trace = input_.load(console);
        if (running_ && !trace.hasRunningTime()) throw Error("no running time: " + std::string(kNoRunningTime));
        const CallTreeQuery usual = defaultCallTree(trace);
        query_.source = running_ ? CallSource::RunningTime : samples_ || set_ ? CallSource::Samples : usual.source;
        query_.set = samples_ || set_ ? chosenSet(trace) : usual.set;
        query_.range = input_.range(trace);
        if (thread_) query_.hidden = threadsOtherThan(console, trace, *thread_);
        const CallTree tree = buildCallTree(trace, query_);
        if (tree.set && !set_) noteSets(console, trace, *tree.set);
        if (folded_) printFolded(console.out, trace, tree);
        else printTable(console, trace, tree, levels);
    }

private:
    [[nodiscard]] SampleSetId chosenSet(const Trace& trace) const {
        if (set_ ? trace.sampleSets.empty() : trace.sampleCount() == 0) throw Error("this trace has no stack samples");
        if (!set_) return trace.mainSamples().value_or(SampleSetId());
        const auto found = std::ranges::find(trace.sampleSets, *set_, &SampleSet::name);
        if (found == trace.sampleSets.end())
            throw Error("this trace has no such set of samples; it has " + namesOfSets(trace));
        return static_cast<SampleSetId>(found - trace.sampleSets.begin());
    }

    void printTable(Console& console, const Trace& trace, const CallTree& tree, std::size_t levels) const {
        const Direction direction = bottomUp_ ? Direction::Callers : Direction::Callees;
        std::vector<Branch> first = firstBranches(tree, name_ ? Direction::Callers : direction);
        if (name_) std::erase_if(first, [&](const Branch& branch) { return trace.strings[branch.key.name] != *name_; });
        ResultTable table = report::callTable(trace, CallRows([&](const CallRows::Visit& visit) {
                                                  forEachBranch(tree, first, direction, levels, visit);
                                              }),
                                              tree.unit());
        if (format_.isText()) indentNames(table);
        format_.print(console, table);
    }

    void printFolded(std::ostream& out, const Trace& trace, const CallTree& tree) const {
        // Counts of samples are in proportion only if each stands for the same time.
        const bool counts =
            tree.countsSamples() && tree.unit() == SampleUnit::Nanoseconds && weightsOf(trace, query_.set).size() == 1;
        std::vector<std::pair<NodeIndex, std::string>> path;
        for (NodeIndex index = 1; index < tree.nodes.size(); ++index) {
            const CallNode& node = tree.nodes[index];
            while (!path.empty() && path.back().first != node.parent) path.pop_back();
            // The format has no way to quote its separator.
            std::ranges::replace(path.emplace_back(index, printable(callTitle(trace, node.key))).second, ';', ':');
            if (node.self == 0) continue;
            for (std::size_t step = 0; step < path.size(); ++step)
                out << (step == 0 ? "" : ";") << path[bottomUp_ ? path.size() - 1 - step : step].second;
            std::uint64_t samples = node.count;
            tree.forEachChild(index, [&](NodeIndex child) { samples -= tree.nodes[child].count; });
            out << ' ' << (counts ? samples : static_cast<std::uint64_t>(node.self)) << '\n';
        }
    }

    TraceInput input_;
    TableFormat format_;
    CallTreeQuery query_;
    bool bottomUp_ = false;
    bool folded_ = false;
    bool running_ = false;
    bool samples_ = false;
    std::optional<std::string> set_;
    std::optional<std::string> thread_;
    std::optional<std::string> name_;
    std::optional<std::string> depth_;
};

}  // namespace

std::unique_ptr<Command> makeTreeCommand() { return std::make_unique<TreeCommand>(); }

}  // namespace zs::app
