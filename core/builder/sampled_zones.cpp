#include "core/builder/sampled_zones.h"

#include <algorithm>

#include "core/base/error.h"

namespace zs {
namespace {

/// How long each set's samples stand for where their weights do not say: the usual gap between two.
Nanos usualGap(const Trace& trace, SampleSetId set) {
    const bool weighsTime = trace.sampleSet(set).unit == SampleUnit::Nanoseconds;
    BigVector<Nanos> gaps;
    Nanos stated = 1;
    for (const Track& track : trace.tracks) {
        const SampleList* const list = track.samplesIn(set);
        for (std::size_t index = 0; list != nullptr && index < list->samples.size(); ++index) {
            const std::int64_t weight = list->samples[index].weight;
            if (weighsTime && weight != 0) stated = weight;
            else if (index > 0) gaps.push_back(list->samples[index].time - list->samples[index - 1].time);
        }
    }
    const auto middle = gaps.begin() + std::ssize(gaps) / 2;
    std::ranges::nth_element(gaps, middle);
    return gaps.empty() ? stated : std::clamp<Nanos>(*middle, 1, 1'000'000'000);
}

void fillInWeights(Table<Sample>& samples, Nanos gap) {
    Table<Sample> weighed;
    for (const auto& [time, stack, weight, cpu] : samples) weighed.push({time, stack, weight != 0 ? weight : gap, cpu});
    samples = std::move(weighed);
}

/// A live capture learns where a function is only after it has had samples.
void locateSampledSites(Trace& trace) {
    for (std::size_t id = 0; id < trace.sites.size() && !trace.info.symbols.empty(); ++id) {
        Site& site = trace.sites[id];
        const auto found =
            site.isSampled() && site.line == 0 ? trace.info.symbols.find(site.name) : trace.info.symbols.end();
        if (found == trace.info.symbols.end()) continue;
        site.file = found->second.file;
        site.line = found->second.line;
    }
}

}  // namespace

void SampledSites::describe(TraceBuilder& builder, StackId stack) {
    const CallStacks& stacks = builder.trace().stacks;
    if (frames_.size() < stacks.size()) frames_.resize(stacks.size());
    std::vector<StackId> missing;
    for (; stack != StackId::None && frames_[raw(stack)].depth == 0; stack = stacks[stack].caller)
        missing.push_back(stack);
    for (; !missing.empty(); missing.pop_back()) {
        const StackFrame frame = stacks[missing.back()];
        const SiteId site = builder.site(
            Site{.name = frame.function, .kind = frame.inKernel ? SiteKind::SampledKernel : SiteKind::Sampled});
        frames_[raw(missing.back())] = {site, frame.caller, frames_[raw(frame.caller)].depth + 1};
    }
}

void SampledZones::closeDownTo(std::size_t depth, Nanos time) {
    for (; open_.size() > depth; open_.pop_back()) {
        zones_.innermost().duration = time - zones_.innermost().start;
        zones_.close();
    }
}

void SampledZones::add(TraceBuilder& builder, SampledSites& sites, Nanos time, StackId stack, Nanos period) {
    sites.describe(builder, stack);
    // After a long silence the thread was not running.
    if (time - last_ > 2 * period_) closeDownTo(0, last_ + period_);
    for (; stack != StackId::None; stack = sites[stack].caller) {
        if (const std::size_t depth = sites[stack].depth; depth <= open_.size() && open_[depth - 1].stack == stack)
            break;
        entered_.push_back(stack);
    }
    // Another line of the same function goes on with its zone.
    std::size_t kept = sites[stack].depth;
    for (; !entered_.empty() && kept < open_.size() && open_[kept].site == sites[entered_.back()].site;
         entered_.pop_back())
        open_[kept++].stack = entered_.back();
    closeDownTo(kept, time);
    for (; !entered_.empty(); entered_.pop_back())
        zones_.open(time, {.site = open_.emplace_back(Open{entered_.back(), sites[entered_.back()].site}).site});
    last_ = time;
    period_ = std::clamp<Nanos>(period, 0, kTimeLimit / 4);
}

void SampledZones::finish(TraceBuilder& builder, TrackId thread) {
    Trace& trace = builder.trace();
    const TrackId track = builder.addTrack(TrackKind::Sampled, trace.track(thread).process, trace.track(thread).name);
    trace.tracks[raw(thread)].twin = track;
    trace.tracks[raw(track)].twin = thread;
    closeDownTo(0, last_ + period_);
    std::vector<Lane> lanes;
    zones_.finish(lanes);
    for (Lane& lane : lanes) lane.moveTo(track);
    builder.addLanes(track, std::move(lanes));
}

void addSampledZones(TraceBuilder& builder, const std::stop_token& stop) {
    Trace& trace = builder.trace();
    for (Track& track : trace.tracks) {
        for (SampleList& list : track.samples) list.samples.settle();
    }
    std::vector<Nanos> gaps(trace.sampleSets.size());
    const auto gapOf = [&](SampleSetId set) {
        return gaps[raw(set)] != 0 ? gaps[raw(set)] : gaps[raw(set)] = usualGap(trace, set);
    };
    const auto weighsTime = [&](SampleSetId set) { return trace.sampleSet(set).unit == SampleUnit::Nanoseconds; };
    SampledSites sites;
    for (std::size_t thread = 0, count = trace.tracks.size(); thread < count; ++thread) {
        if (trace.tracks[thread].twin != TrackId::None) continue;
        for (SampleList& list : trace.tracks[thread].samples) {
            if (weighsTime(list.set) && trace.sampleSet(list.set).hasTimes &&
                std::ranges::count(list.samples, 0, &Sample::weight) > 0)
                fillInWeights(list.samples, gapOf(list.set));
        }
        const SampleList* const list = trace.timedSamples(trace.tracks[thread]);
        if (list == nullptr) continue;
        SampledZones zones(builder.blocks());
        for (const Sample& sample : list->samples) {
            throwIfStopped(stop);
            zones.add(builder, sites, sample.time, sample.stack,
                      weighsTime(list->set) ? sample.weight : gapOf(list->set));
        }
        zones.finish(builder, static_cast<TrackId>(thread));
    }
    locateSampledSites(trace);
}

}  // namespace zs
