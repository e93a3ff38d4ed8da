#include "core/formats/common/v8_profile.h"

#include <cmath>
#include <queue>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

namespace zs {
namespace {

/// The stack of each node.
class NodeStacks {
public:
    NodeStacks(TraceBuilder& builder, std::vector<V8Profile::Node>& nodes)
        : builder_(builder), nodes_(nodes), stacks_(nodes.size()), given_(nodes.size()) {
        for (std::size_t place = 0; place < nodes.size(); ++place) places_[nodes[place].id] = place;
        for (const V8Profile::Node& node : nodes) {
            for (const std::int64_t child : node.children) {
                if (const auto place = placeOf(child)) nodes[*place].parent = node.id;
            }
        }
    }

    [[nodiscard]] std::optional<std::size_t> placeOf(std::optional<std::int64_t> id) const {
        const auto found = id ? places_.find(*id) : places_.end();
        return found != places_.end() ? std::optional(found->second) : std::nullopt;
    }

    StackId ofSample(std::size_t place, std::uint32_t line) {
        CallStacks& stacks = builder_.trace().stacks;
        const StackId stack = stacks_[place] ? *stacks_[place] : of(place);
        if (line == 0 && !nodes_[place].ticks.empty()) line = nextLine(place);
        if (line == 0 || stack == StackId::None) return stack;
        const auto [entry, isNew] = onLine_.try_emplace({stack, line});
        StackFrame frame = isNew ? stacks[stack] : StackFrame();
        frame.line = line;
        return isNew ? entry->second = stacks.intern(frame) : entry->second;
    }

private:
    StackId of(std::size_t place) {
        std::vector<std::size_t> missing;
        std::optional<std::size_t> next = place;
        // Marking each on the way up ends a cycle of parents.
        for (; next && !stacks_[*next]; next = placeOf(nodes_[*next].parent))
            stacks_[missing.emplace_back(*next)] = StackId::None;
        Trace& trace = builder_.trace();
        for (StackId stack = next ? *stacks_[*next] : StackId::None; !missing.empty(); missing.pop_back()) {
            const V8Profile::Node& node = nodes_[missing.back()];
            const StringId name =
                node.function != StringId::Empty ? node.function
                : node.file == StringId::Empty
                    ? builder_.intern("(anonymous)")
                    : builder_.intern(fmt::format("(anonymous {}:{})", fileName(trace.strings[node.file]), node.line));
            if (trace.strings[name] != "(root)")
                stack = trace.stacks.intern({.function = name, .file = node.file, .line = node.line, .caller = stack});
            if (node.line > 0) trace.info.symbols.try_emplace(name, Symbol{node.file, node.line});
            stacks_[missing.back()] = stack;
        }
        return *stacks_[place];
    }

    /// A file gives only how many samples each line had, so they are dealt out evenly over time.
    std::uint32_t nextLine(std::size_t place) {
        constexpr std::size_t kMostLines = 1000;
        const auto& ticks = nodes_[place].ticks;
        std::vector<double>& given = given_[place];
        given.resize(std::min(ticks.size(), kMostLines));
        std::pair<double, std::size_t> next{HUGE_VAL, SIZE_MAX};
        for (std::size_t index = 0; index < given.size(); ++index) {
            if (ticks[index].second > 0)
                next = std::min(next, {(given[index] + 0.5) / static_cast<double>(ticks[index].second), index});
        }
        if (next.second == SIZE_MAX) return 0;
        ++given[next.second];
        return ticks[next.second].first;
    }

    TraceBuilder& builder_;
    std::vector<V8Profile::Node>& nodes_;
    BigMap<std::int64_t, std::size_t> places_;
    std::vector<std::optional<StackId>> stacks_;
    std::vector<std::vector<double>> given_;
    BigMap<std::pair<StackId, std::uint32_t>, StackId> onLine_;
};

}  // namespace

void V8Profile::Node::describe(TraceBuilder& builder, std::string_view key, std::string_view value) {
    if (key == "functionName") function = builder.intern(value);
    if (key == "url") file = builder.intern(pathOfUrl(value));
    if (key == "lineNumber") line = parseWhole<std::uint32_t>(value).value_or(UINT32_MAX) + 1;
}

void V8Profile::addGap(std::int64_t micros) {
    constexpr std::int64_t kMost = kTimeLimit / 1000;
    gaps_.push(micros = std::clamp(micros, -kMost, kMost));
    now_ = addTimes(now_, 1000 * micros);
    if (now_ == kBadTime) return;
    span_ = {std::min(span_.start, now_), std::max(span_.end, now_)};
    mostLate_ = std::max(mostLate_, span_.end - now_);
}

void V8Profile::finish(TraceBuilder& builder, TrackId thread, const std::stop_token& stop) {
    Trace& trace = builder.trace();
    NodeStacks stacks(builder, nodes);
    for (std::size_t place = 0; place < nodes.size(); ++place) {
        if (nodes[place].bytes == 0) continue;
        addSample(builder, thread,
                  builder.sampleSet({.name = "inuse_space", .unit = SampleUnit::Bytes, .hasTimes = false}),
                  {.stack = stacks.ofSample(place, 0), .weight = nodes[place].bytes});
    }
    const std::size_t count = std::min(nodeIds.size(), gaps_.size());
    trace.problems.report(problem::kBadValue, std::nullopt, "a sample with no time", nodeIds.size() - count);

    // A sample's length is known once none can come between it and the next. Idle ones have no stack.
    std::optional<Sample> last;
    std::optional<SampleSetId> set;
    const auto follow = [&](Nanos time, StackId stack) {
        if (last && last->stack != StackId::None) {
            if (!set) set = builder.sampleSet(SampleSet::running());
            addSample(builder, thread, *set, {last->time, last->stack, std::max<Nanos>(time - last->time, 1)});
        }
        last = {time, stack};
    };
    using Waiting = std::tuple<Nanos, std::size_t, StackId>;
    std::priority_queue<Waiting, BigVector<Waiting>, std::greater<>> waiting;
    const auto release = [&](Nanos until) {
        for (; !waiting.empty() && get<Nanos>(waiting.top()) <= until; waiting.pop())
            follow(get<Nanos>(waiting.top()), get<StackId>(waiting.top()));
    };
    const StringId idle = builder.intern("(idle)");
    Nanos time = start;
    for (std::size_t index = 0; index < count; ++index) {
        throwIfStopped(stop);
        time = addTimes(time, 1000 * gaps_.take());
        const std::optional<std::size_t> place = stacks.placeOf(nodeIds.take());
        const auto line = static_cast<std::uint32_t>(std::max<std::int64_t>(lines.take(), 0));
        if (!place)
            trace.problems.report(problem::kBadValue, std::nullopt, "a sample of a node that is not in the profile");
        if (!checkTime(builder, time)) continue;
        builder.cover(time, time);
        const StackId stack = place && nodes[*place].function != idle ? stacks.ofSample(*place, line) : StackId::None;
        if (mostLate_ == 0) follow(time, stack);
        else waiting.emplace(time, index, stack);
        release(time - std::min(mostLate_, kTimeLimit));
    }
    release(kTimeLimit);
    const Nanos usual = count > 1 ? span_.length() / static_cast<Nanos>(count - 1) : 0;
    if (last) follow(last->time + std::min({usual, kTimeLimit, end.value_or(kTimeLimit) - last->time}), {});
}

}  // namespace zs
