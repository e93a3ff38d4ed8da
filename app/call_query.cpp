#include "app/call_query.h"

#include "core/base/error.h"
#include "core/base/text.h"

namespace zs::app {
namespace {

std::string namesOfSets(const Trace& trace) {
    std::string names;
    for (const SampleSet& set : trace.sampleSets) appendItem(names, ", ", printable(set.name));
    return names;
}

}  // namespace

void MeasureFlags::declare(Flags& flags) {
    flags.flag("--samples", samples_, "Use the stack samples instead of the zones");
    flags.option("--set", "NAME", set_, "Use this set of samples, such as waits");
    flags.flag("--wait-time", waitTime_, "The stacks in which threads left their cores, by how long they then waited");
    flags.option("--memory", "allocated|in-use", memory_, "The stacks of allocations, by their bytes");
    for (const char* other : {"--samples", "--set", "--wait-time"}) flags.exclusive("--memory", other);
    for (const char* other : {"--samples", "--set"}) flags.exclusive("--wait-time", other);
}

SampleSetId MeasureFlags::chosenSet(const Trace& trace) const {
    if (set_ ? trace.sampleSets.empty() : trace.sampleCount() == 0) throw Error("this trace has no stack samples");
    if (!set_) return trace.mainSamples().value_or(SampleSetId());
    const auto found = std::ranges::find(trace.sampleSets, *set_, &SampleSet::name);
    if (found == trace.sampleSets.end())
        throw Error("this trace has no such set of samples; it has " + namesOfSets(trace));
    return static_cast<SampleSetId>(found - trace.sampleSets.begin());
}

CallTreeQuery MeasureFlags::query(Console& console, const Trace& trace, const CallTreeQuery& usual) const {
    if (memory_) {
        if (memory_ != "allocated" && memory_ != "in-use") throw UsageError("--memory takes allocated or in-use");
        if (trace.allocationCount() == 0)
            throw Error("this trace records no single allocations; for a heap profile, use --set");
        return {.source = memory_ == "allocated" ? CallSource::Allocated : CallSource::InUse};
    }
    if (waitTime_) {
        const auto waits = std::ranges::find_if(trace.sampleSets, &SampleSet::areWaits);
        if (waits == trace.sampleSets.end() || !trace.hasSchedules)
            throw Error("this trace does not have both context switches and the stacks that were taken at them");
        return {.source = CallSource::WaitTime, .set = static_cast<SampleSetId>(waits - trace.sampleSets.begin())};
    }
    CallTreeQuery query =
        samples_ || set_ ? CallTreeQuery{.source = CallSource::Samples, .set = chosenSet(trace)} : usual;
    // The user chose no set, and could take the figures for time or for all that was sampled.
    if (query.isOfStacks() && !set_ &&
        (trace.sampleSet(query.set).unit != SampleUnit::Nanoseconds ||
         std::ranges::count(trace.sampleSets, false, &SampleSet::areWaits) > 1))
        console.err << "note: these are the samples of " << printable(trace.sampleSet(query.set).name)
                    << "; --set takes " << namesOfSets(trace) << '\n';
    return query;
}

StringId callNamed(const Trace& trace, const std::string& name) {
    if (const std::optional<StringId> found = findCallName(trace, name)) return *found;
    throw Error("no function or zone is named \"" + name + "\"");
}

}  // namespace zs::app
