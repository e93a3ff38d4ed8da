// sample_set, sample and call_chain.
#include "core/sql/catalog.h"

namespace zs::sql {
namespace {

/// The threads' lists of samples that count calls, or those that do not.
struct Lists {
    Lists(const Trace& trace, bool countCalls) {
        for (std::uint32_t id = 0; id < trace.tracks.size(); ++id) {
            for (const SampleList& list : trace.tracks[id].samples) {
                if (trace.sampleSet(list.set).countsCalls != countCalls) continue;
                threads.push_back(TrackId{id});
                lists.push_back(&list);
                sizes.push_back(list.samples.size());
            }
        }
    }

    std::vector<TrackId> threads;
    std::vector<const SampleList*> lists;
    std::vector<std::size_t> sizes;
};

void addSampleSet(Catalog& catalog) {
    const std::vector<SampleSet>& sets = catalog.trace.sampleSets;
    ListTable& table = catalog.list("sample_set", sets.size());
    table.id();
    table.text("name", [&](Place at) { return textOrNull(sets[at.index].name); });
    table.text("unit", [&](Place at) { return textOrNull(kSampleUnitNames[raw(sets[at.index].unit)]); });
    table.integer("has_times", [&](Place at) { return whole(sets[at.index].hasTimes); });
}

void addSample(Catalog& catalog) {
    const Trace& trace = catalog.trace;
    const auto all = std::make_shared<const Lists>(trace, false);
    const auto of = recordsBy([all](Place at) { return all->lists[at.list]->samples[at.index]; });
    const auto setOf = [all, &trace](Place at) -> const SampleSet& {
        return trace.sampleSet(all->lists[at.list]->set);
    };
    ListTable& table = catalog.list("sample", all->sizes);
    table.id();
    table.integer(
        "ts",
        [=](Place at) { return setOf(at).hasTimes ? Value(all->lists[at.list]->samples[at.index].time) : Value(); },
        std::ranges::all_of(catalog.trace.sampleSets, &SampleSet::hasTimes) ? Access::Ordered : Access::Scan);
    table.integer("utid", [all, &catalog](Place at) { return catalog.utid(all->threads[at.list]); }, Access::Many);
    table.text("function", of([&](Sample sample) { return catalog.text(trace.stacks[sample.stack].function); }));
    table.text("image", of([&](Sample sample) { return catalog.text(trace.stacks[sample.stack].image); }));
    table.text("stack", of([&](Sample sample) { return catalog.stack(sample.stack); }));
    table.integer("is_wait", [=](Place at) { return whole(setOf(at).areWaits); });
    table.integer("set_id", [all](Place at) { return whole(raw(all->lists[at.list]->set)); }, Access::Many);
    table.integer("weight", of([](Sample sample) { return sample.weight; }));
    table.integer("stack_id", of([](Sample sample) { return whole(raw(sample.stack)); }));
    table.integer("cpu", of([](Sample sample) { return whole(sample.cpu); }));
}

void addCallChain(Catalog& catalog) {
    const Trace& trace = catalog.trace;
    const auto all = std::make_shared<const Lists>(trace, true);
    const auto parents = std::make_shared<std::vector<Value>>();
    for (const SampleList* list : all->lists) {
        std::vector<std::size_t> callers;
        for (const CallTotals& chain : list->calls) {
            callers.resize(std::min<std::size_t>(callers.size(), chain.depth));
            parents->push_back(callers.empty() ? Value() : whole(callers.back()));
            callers.push_back(parents->size() - 1);
        }
    }
    const auto of = recordsBy([all](Place at) { return all->lists[at.list]->calls[at.index]; });
    ListTable& table = catalog.list("call_chain", all->sizes);
    table.id();
    table.integer("parent_id", [parents](Place at) { return (*parents)[at.row]; });
    table.integer("utid", [all, &catalog](Place at) { return catalog.utid(all->threads[at.list]); });
    table.integer("depth", of([](const CallTotals& chain) { return whole(chain.depth); }));
    table.text("name", of([&](const CallTotals& chain) { return trace.name(chain.site); }));
    table.integer("runs", of([](const CallTotals& chain) { return whole(chain.runs); }));
    table.integer("total_dur", of([](const CallTotals& chain) { return whole(chain.total); }));
    table.integer("self_dur", [all](Place at) { return whole(all->lists[at.list]->selfTime(at.index)); });
    table.integer("min_dur", of([](const CallTotals& chain) { return whole(chain.min); }));
    table.integer("max_dur", of([](const CallTotals& chain) { return whole(chain.max); }));
    table.integer("first_ts", of([](const CallTotals& chain) { return whole(chain.firstStart); }));
    table.integer("last_ts", of([](const CallTotals& chain) { return whole(chain.lastStart); }));
    table.integer("recursion", of([](const CallTotals& chain) { return whole(chain.recursion); }));
    table.text("refs", [all, &trace](Place at) {
        const SampleList& list = *all->lists[at.list];
        const CallTotals chain = list.calls[at.index];
        std::string names;
        for (std::uint32_t index = 0; index < chain.originCount; ++index)
            names.append(index == 0 ? "" : ";").append(trace.strings[list.origins[chain.firstOrigin + index]]);
        return chain.originCount == 0 ? Value() : Value(names);
    });
}

/// call_stack again, under Perfetto's names.
void addCallsites(Catalog& catalog) {
    const Column<StackLink>& links = catalog.trace.stacks.links();
    ListTable& table = catalog.list("stack_profile_callsite", links.size(), [](Place at) { return at.index > 0; });
    table.id();
    table.integer("depth", [&stacks = catalog.trace.stacks](Place at) {
        return whole(stacks.unwind(static_cast<StackId>(at.index)).size() - 1);
    });
    table.integer("parent_id", [&](Place at) {
        return links[at.index].caller == StackId::None ? Value() : whole(raw(links[at.index].caller));
    });
    table.integer("frame_id", [&](Place at) { return whole(raw(links[at.index].frame)); });
}

}  // namespace

void addSampleTables(Catalog& catalog) {
    for (const auto add : {addSampleSet, addSample, addCallChain, addCallsites}) add(catalog);
}

}  // namespace zs::sql
