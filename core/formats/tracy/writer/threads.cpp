// Zones, messages and samples.
#include "core/formats/tracy/writer/sections.h"

namespace zs::tracy::writer {
namespace {

/// Depth first: `begin(zone, children)`, and after the children `end(zone)`. The depth has no bound, so it does not
/// recurse.
template <class Begin, class End>
void forEachZoneUnder(const Trace& trace, std::optional<LaneId> lane, Begin begin, End end) {
    std::vector<std::pair<ZoneRun, Zone>> open;
    for (ZoneRun left{lane.value_or(LaneId{}), 0, lane ? trace.lane(*lane).size() : 0};
         left.first < left.last || !open.empty();) {
        if (left.first < left.last) {
            const ZoneId id{left.lane, left.first++};
            open.emplace_back(left, trace.zone(id));
            left = trace.childrenOf(id);
            begin(open.back().second, left.last - left.first);
        } else {
            end(open.back().second);
            left = open.back().first;
            open.pop_back();
        }
    }
}

std::int16_t countedSite(Catalog& catalog, Catalog::Counts& counts, const Zone& zone, std::uint64_t children) {
    const std::int16_t site = catalog.site(zone.facts.site);
    if (catalog.isCounted) return site;
    ++counts.zones;
    ++counts.zonesOfSite[site];
    if (children > 0) ++counts.parents;
    return site;
}

std::optional<Nanos> endOf(const Zone& zone) { return zone.unfinished ? std::nullopt : std::optional(zone.end()); }

void writeSamples(Catalog& catalog, Output& out, const SampleList* waits, BigVector<Sample> all = {}) {
    if (waits != nullptr) {
        BigVector<Sample> first;
        std::ranges::copy(waits->samples, std::back_inserter(first));
        all.insert(all.begin(), first.begin(), first.end());
    }
    stableSortBy(all, &Sample::time);
    out.u64(all.size());
    Nanos reference = 0;
    for (const Sample& sample : all) {
        out.delta(reference, sample.time);
        out.u24(catalog.stack(sample.stack));
    }
}

}  // namespace

void writeMessages(Catalog& catalog, Output& out) {
    const Table<Message>& messages = catalog.trace.messages;
    out.u64(messages.size());
    Nanos reference = 0;
    for (std::size_t index = 0; index < messages.size(); ++index) {
        const Message message = messages[index];
        out.u64(index + 1);
        out.delta(reference, message.time);
        catalog.putReference(out, message.text);
        out.u32(message.color ? 0xFF000000 | bgrOf(message.color) : UINT32_MAX);
        out.u24(catalog.stack(message.stack));
    }
}

void writeThreads(Catalog& catalog, Output& out) {
    const Trace& trace = catalog.trace;
    out.u64(catalog.cpu.zones);
    out.u64(catalog.cpu.parents);
    out.u64(catalog.threads.size());
    for (const Catalog::Thread& thread : catalog.threads) {
        const Track& track = trace.track(thread.track);
        out.u64(thread.tid);
        out.u64(thread.zoneCount);
        out.u64(0);  // samples in the kernel
        out.u8(track.isFiber ? 1 : 0);
        out.u32(thread.lane ? trace.lane(*thread.lane).size() : 0);
        Nanos reference = 0;
        const auto begin = [&](const Zone& zone, std::uint64_t children) {
            out.put(countedSite(catalog, catalog.cpu, zone, children));
            out.delta(reference, zone.start);
            out.u32(catalog.extra(zone.facts));
            out.u32(children);
        };
        forEachZoneUnder(trace, thread.lane, begin, [&](const Zone& zone) { out.delta(reference, endOf(zone)); });
        if (!thread.isFirst) {
            out.zeros(3 * sizeof(std::uint64_t));
            continue;
        }
        out.u64(track.messages.size());
        for (const MessageIndex index : track.messages) out.u64(index + std::uint64_t{1});
        writeSamples(catalog, out, trace.timedSamples(track, true));
        writeSamples(catalog, out, trace.timedSamples(track, true), catalog.samples.of(track));
    }
}

void writeGpuContexts(Catalog& catalog, Output& out) {
    const Trace& trace = catalog.trace;
    out.u64(catalog.gpu.zones);
    out.u64(catalog.gpu.parents);
    out.u64(catalog.gpuContexts.size());
    for (const Catalog::Thread& context : catalog.gpuContexts) {
        out.u64(0);  // any thread may use it
        out.u8(1);  // calibrated
        out.u64(context.zoneCount);
        out.put(1.0F);  // nanoseconds a tick
        out.u8(0);  // its API
        out.u24(catalog.string(context.name));
        out.u64(0);  // where its timer wraps
        out.u64(1);  // stacks of zones
        out.u64(0);  // the thread of that one
        out.u64(trace.lane(context.lane.value()).size());
        Nanos cpuReference = 0;
        Nanos gpuReference = 0;
        const auto issuedOf = [&](const Zone& zone) {
            return zone.facts.note == NoteId::None ? zone.range() : trace.note(zone.facts.note).issued;
        };
        const auto begin = [&](const Zone& zone, std::uint64_t children) {
            out.delta(cpuReference, issuedOf(zone).start);
            out.delta(gpuReference, zone.start);
            out.put(countedSite(catalog, catalog.gpu, zone, children));
            out.u24(catalog.stack(trace.note(zone.facts.note).stack));
            out.u16(catalog.placeOf(trace.note(zone.facts.note).thread));
            out.u64(children);
        };
        forEachZoneUnder(trace, context.lane, begin, [&](const Zone& zone) {
            out.delta(cpuReference, issuedOf(zone).end);
            out.delta(gpuReference, endOf(zone));
        });
    }
}

}  // namespace zs::tracy::writer
