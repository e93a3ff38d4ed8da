// The tables that list one kind of record as it is in the model.
#include <array>

#include "core/model/labels.h"
#include "core/sql/catalog.h"

namespace zs::sql {
namespace {

void addCounter(Catalog& catalog) {
    const std::vector<Counter>& counters = catalog.trace.counters;
    ListTable& table =
        catalog.list("counter", sizesOf(counters, [](const Counter& counter) { return counter.points.size(); }));
    table.id();
    table.holdsIdsOf("counter");
    table.integer("ts", [&](Place at) { return Value(counters[at.list].points[at.index].time); }, Access::Ordered);
    table.integer("track_id", [&](Place at) { return catalog.counterTrack(at.list); }, Access::Many);
    table.add("value", Type::Real, [&](Place at) {
        const double value = counters[at.list].points[at.index].value;
        return Value(counters[at.list].unit == CounterUnit::IdleState && value < 0 ? double{UINT32_MAX}
                                                                                   : value);  // as the kernel wrote it
    });
    table.integer("arg_set_id", [](Place) { return Value(); });
}

void addFlow(Catalog& catalog) {
    ListTable& table = catalog.list("flow", catalog.trace.flows.size());
    table.id();
    table.integer(
        "slice_out", [&](Place at) { return whole(catalog.slices.ofEnd(catalog.trace.flows[at.index].from)); },
        Access::Ordered);
    table.holdsIdsOf("slice");
    table.integer("slice_in", [&](Place at) { return whole(catalog.slices.ofEnd(catalog.trace.flows[at.index].to)); });
    table.holdsIdsOf("slice");
    table.integer("trace_id", [&](Place at) { return whole(catalog.trace.flows[at.index].id); });
    const std::uint64_t firstSet =
        catalog.addArgSets(catalog.trace.flows.size(), [&trace = catalog.trace](std::size_t index) {
            const SiteId label = trace.flows[index].label;
            return label == SiteId::None ? std::vector<NamedArg>()
                                         : std::vector<NamedArg>{{"cat", ArgValue::ofText(trace.site(label).function)},
                                                                 {"name", ArgValue::ofText(trace.site(label).name)}};
        });
    table.integer("arg_set_id", [&catalog, firstSet](Place at) {
        return catalog.trace.flows[at.index].label == SiteId::None ? Value() : whole(firstSet + at.index);
    });
}

void addMessages(Catalog& catalog) {
    const Trace& trace = catalog.trace;
    const auto of = recordsBy([&](Place at) { return trace.messages[at.index]; });
    const auto start = [&](ListTable& table) {
        table.id();
        table.integer("ts", of([](const Message& message) { return message.time; }), Access::Ordered);
        table.integer("utid", of([&](const Message& message) { return catalog.utid(message.thread); }));
    };
    ListTable& all = catalog.list("message", trace.messages.size());
    start(all);
    all.integer("track_id", of([](const Message& message) { return whole(raw(message.thread)); }));
    all.text("text", of([&](const Message& message) { return trace.strings[message.text]; }));
    all.text("category", of([&](const Message& message) { return catalog.text(message.category); }));
    all.text("severity",
             of([](const Message& message) { return std::string_view(kSeverityNames[raw(message.severity)]); }));
    all.text("color", of([](const Message& message) { return message.color ? Value(message.color.hex()) : Value(); }));
    all.text("stack", of([&](const Message& message) { return catalog.stack(message.stack); }));
    all.integer("arg_set_id", [&](Place at) {
        return trace.messages[at.index].args == ArgsId::None ? Value() : whole(catalog.slices.zoneCount() + at.index);
    });

    ListTable& logs = catalog.list("android_logs", trace.messages.size(),
                                   [&](Place at) { return trace.messages[at.index].kind == MessageKind::AndroidLog; });
    start(logs);
    logs.integer("prio", of([](const Message& message) { return whole(raw(message.severity) + 2); }));
    logs.text("tag", of([&](const Message& message) { return catalog.text(message.category); }));
    logs.text("msg", of([&](const Message& message) {
                  const std::string_view text = trace.strings[message.text];
                  const std::string prefix = std::string(trace.strings[message.category]) + ": ";
                  return text.substr(text.starts_with(prefix) ? prefix.size() : 0);
              }));
}

void addFrame(Catalog& catalog) {
    const std::vector<FrameSet>& sets = catalog.trace.frameSets;
    const auto of = recordsBy([&](Place at) { return sets[at.list].frames.range(static_cast<ZoneIndex>(at.index)); });
    ListTable& table = catalog.list("frame", sizesOf(sets, [](const FrameSet& set) { return set.frames.size(); }));
    table.id();
    table.integer("ts", of([](TimeRange time) { return time.start; }), Access::Ordered);
    table.integer("dur", of([](TimeRange time) { return time.length(); }));
    table.text("frame_set", [&](Place at) { return Value(sets[at.list].title()); });
    table.text("name", [&](Place at) { return Value(sets[at.list].frameTitle(static_cast<ZoneIndex>(at.index))); });
    table.integer("is_whole", [&](Place at) {
        return whole(sets[at.list].firstWhole <= at.index && at.index < sets[at.list].endOfWhole);
    });
}

void addLockEvent(Catalog& catalog) {
    static constexpr std::array<std::string_view, 4> kStates{"", "holding", "blocking", "waiting"};
    const std::vector<Lock>& locks = catalog.trace.locks;
    const auto users = std::make_shared<std::vector<std::pair<std::size_t, const LockUser*>>>();
    for (std::size_t lock = 0; lock < locks.size(); ++lock) {
        for (const LockUser& user : locks[lock].users) users->emplace_back(lock, &user);
    }
    const auto of = recordsBy(
        [users](Place at) { return (*users)[at.list].second->states.lane().zone(static_cast<ZoneIndex>(at.index)); });
    ListTable& table =
        catalog.list("lock_event", sizesOf(*users, [](const auto& user) { return user.second->states.size(); }));
    table.id();
    table.integer("ts", of([](const Zone& span) { return span.start; }), Access::Ordered);
    table.integer("dur", of([](const Zone& span) { return span.duration; }));
    table.integer(
        "utid", [&catalog, users](Place at) { return catalog.utid((*users)[at.list].second->thread); }, Access::Many);
    table.integer("lock_id", [users](Place at) { return whole((*users)[at.list].first); }, Access::Many);
    table.text("name",
               [&catalog, &locks, users](Place at) { return catalog.text(locks[(*users)[at.list].first].name); });
    table.text("state", of([](const Zone& span) { return kStates[raw(span.facts.site)]; }));
}

void addAllocation(Catalog& catalog) {
    const std::vector<MemoryPool>& pools = catalog.trace.memoryPools;
    const auto of = recordsBy([&](Place at) { return pools[at.list].allocations[at.index]; });
    ListTable& table =
        catalog.list("allocation", sizesOf(pools, [](const MemoryPool& pool) { return pool.allocations.size(); }));
    table.id();
    table.integer("ts", of([](const Allocation& block) { return block.time; }), Access::Ordered);
    table.integer("dur", of([](const Allocation& block) {
                      return block.freed == Allocation::kNeverFreed ? -1 : block.freed - block.time;
                  }));
    table.integer("size", of([](const Allocation& block) { return whole(block.size); }));
    table.integer("address", of([](const Allocation& block) { return whole(block.address); }));
    table.text("pool", [&](Place at) { return catalog.text(pools[at.list].name); });
    table.integer("utid", of([&](const Allocation& block) { return catalog.utid(block.thread); }));
    table.integer("free_utid", of([&](const Allocation& block) { return catalog.utid(block.freeThread); }));
    table.text("stack", of([&](const Allocation& block) { return catalog.stack(block.stack); }));
}

void addBoundsAndStats(Catalog& catalog) {
    ListTable& bounds = catalog.list("trace_bounds", std::size_t{1});
    bounds.integer("start_ts", [&](Place) { return Value(catalog.trace.bounds.start); });
    bounds.integer("end_ts", [&](Place) { return Value(catalog.trace.bounds.end); });

    const auto problems = std::make_shared<const std::vector<Problem>>(catalog.trace.problems.list());
    const auto of = recordsBy([problems](Place at) -> const Problem& { return (*problems)[at.index]; });
    ListTable& stats = catalog.list("_problem", problems->size());
    stats.text("name", of([](const Problem& entry) { return entry.kind; }));
    stats.integer("idx", [](Place) { return Value(); });
    stats.text("severity", of([](const Problem& entry) {
                   const auto is = [&](const ProblemKind& kind) { return entry.kind == kind.key; };
                   return std::string_view(is(problem::kLostEvents) || is(problem::kCutOff) ? "data_loss"
                                           : is(problem::kUnsupported) || is(problem::kUnfinishedZone) ||
                                                   is(problem::kStrayEnd) || is(problem::kUnboundFlow)
                                               ? "info"
                                               : "error");
               }));
    stats.text("source", [](Place) { return textOrNull("trace"); });
    stats.integer("value", of([](const Problem& entry) { return whole(entry.count); }));
    stats.text("description", of([](const Problem& entry) { return entry.message; }));
}

}  // namespace

void addEventTables(Catalog& catalog) {
    for (const auto add : {addCounter, addFlow, addMessages, addFrame, addLockEvent, addAllocation, addBoundsAndStats})
        add(catalog);
}

}  // namespace zs::sql
