#include "core/builder/trace_builder.h"

#include <absl/cleanup/cleanup.h>
#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <tuple>

#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace zs {
namespace {

using IdentKey = std::tuple<std::int64_t, StringId, bool>;

IdentKey keyOf(const Ident& ident) { return {ident.number, ident.text, ident.isText}; }

/// Text to look for among the known strings. Those keep a part of their hash, so a growing table reads no text.
struct HashedText {
    struct Known {
        std::uint32_t hash;
        StringId id;
    };
    struct Hash {
        using is_transparent = void;
        std::size_t operator()(const auto& key) const { return std::rotl(key.hash * 0x9E3779B97F4A7C15, 32); }
    };
    struct Equal {
        using is_transparent = void;
        bool operator()(Known a, Known b) const { return a.id == b.id; }
        bool operator()(Known a, const HashedText& b) const { return a.hash == b.hash && (**table)[a.id] == b.text; }
        const StringTable* const* table;
    };

    explicit HashedText(std::string_view own) : text(own), hash(static_cast<std::uint32_t>(hashText(own))) {}
    std::string_view text;
    std::uint32_t hash;
};

template <class Map, class Make>
typename Map::mapped_type findOrMake(Map& map, const typename Map::key_type& key, Make make) {
    const auto [entry, isNew] = map.try_emplace(key);
    if (isNew) entry->second = make();
    return entry->second;
}

}  // namespace

struct TraceBuilder::Names {
    explicit Names(const StringTable& own) : table(&own), strings(0, HashedText::Hash(), HashedText::Equal{&table}) {}

    StringId add(StringTable& own, const HashedText& text) {
        limit::require(limit::kTextBytes, text.text.size());
        const StringId id = own.add(text.text);
        strings.insert({text.hash, id});
        return id;
    }

    /// Kernel events and debug annotations give the same few texts again and again, so the last ones are at hand.
    [[gnu::always_inline]] std::optional<StringId> find(const HashedText& wanted) {
        Recent& last = recent[wanted.hash % recent.size()];
        if (last.hash == wanted.hash && last.text == wanted.text) return last.id;
        const auto known = strings.find(wanted);
        if (known == strings.end()) return std::nullopt;
        last = {(*table)[known->id], wanted.hash, known->id};
        return known->id;
    }

    struct Recent {
        std::string_view text;
        std::uint32_t hash = 0;
        StringId id{};
    };

    const StringTable* table;
    std::array<Recent, 2048> recent;
    absl::flat_hash_set<HashedText::Known, HashedText::Hash, HashedText::Equal, HashAllocator<HashedText::Known>>
        strings;
    BigMap<std::tuple<StringId, StringId, StringId, std::uint32_t, std::uint32_t, SiteKind>, SiteId> sites;
    BigMap<std::tuple<SiteId, StringId, std::uint32_t, StackId, TrackId, Nanos, Nanos>, NoteId> notes;
    StringId newestNoted{};
};

struct TraceBuilder::Lookups {
    absl::flat_hash_map<IdentKey, ProcessId> processes;
    absl::flat_hash_map<std::pair<ProcessId, IdentKey>, TrackId> threads;
    absl::flat_hash_map<std::pair<ProcessId, StringId>, TrackId> asyncTracks;
    absl::flat_hash_map<std::pair<ProcessId, StringId>, CounterId> counters;
};

TraceBuilder::TraceBuilder() : names_(std::make_unique<Names>(trace_.strings)), lookups_(std::make_unique<Lookups>()) {
    names_->strings.insert({HashedText({}).hash, StringId::Empty});
    trace_.sites.push({});
    note({});
}

TraceBuilder::~TraceBuilder() = default;

StringId TraceBuilder::intern(std::string_view text) {
    const HashedText wanted(text);
    const std::optional<StringId> known = names_->find(wanted);
    return known ? *known : names_->add(trace_.strings, wanted);
}

StringId TraceBuilder::internBytes(std::string_view bytes, std::uint64_t offset) {
    const HashedText wanted(bytes);
    if (const std::optional<StringId> known = names_->find(wanted)) return *known;
    std::string text(bytes);
    if (!repairUtf8(text)) return names_->add(trace_.strings, wanted);
    trace_.problems.report(problem::kInvalidUtf8, offset);
    return intern(text);
}

SiteId TraceBuilder::addNamedSite(StringId name) {
    if (raw(name) >= siteOfName_.size()) siteOfName_.resize(raw(name) + 1);
    return siteOfName_[raw(name)] = static_cast<SiteId>(trace_.sites.push({.name = name}));
}

SiteId TraceBuilder::site(const Site& site) {
    return findOrMake(names_->sites, {site.name, site.function, site.file, site.line, site.color.bits(), site.kind},
                      [&] { return static_cast<SiteId>(trace_.sites.push(site)); });
}

NoteId TraceBuilder::note(const ZoneNote& note) {
    // Many texts are used only once. One that has just been added has no note yet, and is listed at its next use.
    if (raw(note.text) + 1 == trace_.strings.size() && std::exchange(names_->newestNoted, note.text) != note.text)
        return static_cast<NoteId>(trace_.notes.push(note));
    return findOrMake(
        names_->notes,
        {note.label, note.text, note.color.bits(), note.stack, note.thread, note.issued.start, note.issued.end},
        [&] { return static_cast<NoteId>(trace_.notes.push(note)); });
}

ProcessId TraceBuilder::process(const Ident& pid) {
    return findOrMake(lookups_->processes, keyOf(pid), [&] { return addProcess({.pid = pid}); });
}

ProcessId TraceBuilder::addProcess(const Process& process) {
    limit::require(limit::kProcesses, trace_.processes.size() + 1);
    trace_.processes.push_back(process);
    return static_cast<ProcessId>(trace_.processes.size() - 1);
}

StrandId TraceBuilder::addStrand() {
    staged_.emplace_back();
    return static_cast<StrandId>(staged_.size() - 1);
}

TrackId TraceBuilder::addTrack(TrackKind kind, ProcessId process, StringId name) {
    limit::require(limit::kTracks, trace_.tracks.size() + 1);
    trace_.tracks.push_back({.kind = kind, .process = process, .name = name});
    lanes_.emplace_back();
    strandsOf_.push_back({ownStrands_.emplace_back(addStrand())});
    return static_cast<TrackId>(trace_.tracks.size() - 1);
}

TrackId TraceBuilder::thread(ProcessId process, const Ident& tid) {
    return findOrMake(lookups_->threads, {process, keyOf(tid)}, [&] {
        const TrackId id = addTrack(TrackKind::Thread, process);
        trace_.tracks.back().tid = tid;
        return id;
    });
}

TrackId TraceBuilder::asyncTrack(ProcessId process, StringId name) {
    return findOrMake(lookups_->asyncTracks, {process, name},
                      [&] { return addTrack(TrackKind::Async, process, name); });
}

CounterId TraceBuilder::counter(ProcessId process, StringId name) {
    return findOrMake(lookups_->counters, {process, name},
                      [&] { return addCounter({.process = process, .name = name}); });
}

SampleSetId TraceBuilder::sampleSet(const SampleSet& set) {
    std::vector<SampleSet>& sets = trace_.sampleSets;
    const auto place = static_cast<std::size_t>(std::ranges::find(sets, set) - sets.begin());
    limit::require(limit::kSampleSets, place + 1);
    if (place == sets.size()) sets.push_back(set);
    return static_cast<SampleSetId>(place);
}

CounterId TraceBuilder::addCounter(Counter counter) {
    limit::require(limit::kCounters, trace_.counters.size() + 1);
    trace_.counters.push_back(std::move(counter));
    counterPoints_.emplace_back();
    return static_cast<CounterId>(trace_.counters.size() - 1);
}

void TraceBuilder::addLanes(TrackId track, std::vector<Lane> lanes) {
    // A sample's zone is an estimate, and may reach past the true end of the trace.
    if (!lanes.empty() && trace_.track(track).kind != TrackKind::Sampled)
        cover(lanes[0].zone(0).start, lanes[0].zone(lanes[0].size() - 1).end());
    std::ranges::move(lanes, std::back_inserter(lanes_[raw(track)]));
}

void TraceBuilder::stage(StrandId strand, const StagedEvent& event) {
    using enum StagedEvent::Kind;
    StagedTrack& staged = staged_[raw(strand)];
    cover(event.time, event.time + event.duration);
    (event.kind == Begin || event.kind == End ? staged.edges : staged.wholes).append(event);
    if (event.kind == End && event.facts.site != SiteId::None) staged.hasNamedEnds = true;
    if (event.cpuTime >= 0 && (event.kind == Whole || event.kind == End)) trace_.hasCpuTimes = true;
}

void TraceBuilder::addAsyncEdge(const AsyncEdge& edge) {
    cover(edge.time, edge.time);
    asyncEdges_.push_back(edge);
}

void TraceBuilder::addMessage(const Message& message) {
    cover(message.time, message.time);
    trace_.messages.push(message);
}

void TraceBuilder::addCounterPoint(CounterId counter, SeriesPoint point) {
    cover(point.time, point.time);
    counterPoints_[raw(counter)].push_back(point);
}

Trace TraceBuilder::finish(const std::stop_token& stop) {
    addDerivedZones(stop);
    names_.reset();
    lookups_.reset();
    trace_.stacks.finish();
    return build(stop, nullptr);
}

void TraceBuilder::swapNames(TraceBuilder& other) {
    std::swap(trace_.strings, other.trace_.strings);
    std::swap(trace_.sites, other.trace_.sites);
    std::swap(trace_.notes, other.trace_.notes);
    std::swap(trace_.stacks, other.trace_.stacks);
    std::swap(siteOfName_, other.siteOfName_);
    std::swap(names_->table, other.names_->table);
    std::swap(names_, other.names_);
}

Trace TraceBuilder::snapshot(const std::function<void(TraceBuilder&)>& fill, GrowingNameIndex* index) {
    TraceBuilder other;
    Trace& trace = other.trace_;
    *trace.zoneBytes = trace_.zoneBytes->fork();
    other.sharedBytes_ = trace.zoneBytes->size();
    trace.info = trace_.info;
    trace.problems = trace_.problems;
    for (const auto& [name, table] : trace.tables.all()) table->fork(*trace_.tables.all().at(name));
    {
        swapNames(other);
        const absl::Cleanup takeBack = [&] { swapNames(other); };
        fill(other);
        other.addDerivedZones({});
    }
    trace.strings = trace_.strings.fork();
    trace.notes = trace_.notes.fork();
    trace.sites = trace_.sites.copy();  // they are filled in when their names arrive
    trace.stacks = trace_.stacks.snapshot();
    return other.build({}, index);
}

}  // namespace zs
