#include "core/formats/perfetto/track_events.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/hash.h"

namespace zs::perfetto {
namespace {

using Binding = FlowPoint::Binding;
using Role = FlowPoint::Role;

/// A CPU time that is not a usable number of nanoseconds is unknown.
Nanos cpuTimeOf(double nanos) { return nanos >= 0 && nanos < kTimeLimit ? std::llround(nanos) : kUnknownTime; }

}  // namespace

void TrackEvents::read(std::string_view bytes) {
    args_.clear();
    flows_.clear();
    for (Extras& extras : extras_) {
        extras.tracks.clear();
        extras.values.clear();
    }
    Event event;
    forEachField(bytes, [&](const Field& field) { readField(field, event); });
    if (event.lacksBase && !context_.time)
        return context_.report(kMissingState, "events whose time counts from them were skipped");
    if (event.micros && !context_.time)
        context_.time =
            context_.convert(Clocks::kMonotonic, std::min<std::uint64_t>(*event.micros, INT64_MAX / 1000) * 1000);
    const std::optional<Nanos>& time = context_.requiredTime();
    if (!time) return;
    event.time = *time;
    if (event.legacy.empty()) return add(event, nullptr);
    const Legacy legacy = fieldsOf<pb::LegacyEvent::TidOverride>(event.legacy);
    if (legacy[pb::LegacyEvent::NameIid] && event.name == StringId::Empty)
        event.name = context_.string(Interned::EventName, legacy[pb::LegacyEvent::NameIid].number);
    if (legacy[pb::LegacyEvent::Phase]) event.phase = static_cast<char>(legacy[pb::LegacyEvent::Phase].number);
    add(event, &legacy);
}

void TrackEvents::readField(const Field& field, Event& event) {
    constexpr std::string_view kPhaseOfType{"\0BEi#=", 6};
    Sequence& sequence = *context_.sequence;
    const auto flow = [&](Role role) { return [this, role](std::uint64_t id) { flows_.emplace_back(id, role); }; };
    switch (field.id) {
        case pb::TrackEvent::TimestampDeltaUs:
            event.lacksBase = !sequence.hasBase;
            event.micros = sequence.micros += field.number;
            return;
        case pb::TrackEvent::ThreadTimeDeltaUs:
            if (sequence.hasBase)
                event.cpuTime = cpuTimeOf(1000 * static_cast<double>(sequence.threadMicros += field.number));
            return;
        case pb::TrackEvent::ThreadInstructionCountDelta:
            if (sequence.hasBase) event.instructions = sequence.instructions += field.number;
            return;
        case pb::TrackEvent::ThreadInstructionCountAbsolute: event.instructions = field.integer(); return;
        case pb::TrackEvent::CategoryIids:
            return forEachVarint(
                field, [&](std::uint64_t id) { addCategory(event, context_.string(Interned::Category, id)); });
        case pb::TrackEvent::DebugAnnotations: return args_.addAnnotation(field.bytes);
        case pb::TrackEvent::TaskExecution:
            return args_.addSourceLocation(
                EventArgs::LocationOf::Task,
                context_.location(fieldOf<pb::TaskExecution::PostedFromIid>(field.bytes).number));
        case pb::TrackEvent::LegacyEvent: event.legacy = field.bytes; return;
        case pb::TrackEvent::Type:
            event.phase = field.number < kPhaseOfType.size() ? kPhaseOfType[field.number] : '?';
            return;
        case pb::TrackEvent::NameIid: event.name = context_.string(Interned::EventName, field.number); return;
        case pb::TrackEvent::TrackUuid: event.trackUuid = field.number; return;
        case pb::TrackEvent::ExtraCounterValues:
            return forEachVarint(field, [&](std::uint64_t value) {
                extras_[0].values.push_back(
                    context_.trace.problems.counterValue(static_cast<std::int64_t>(value), context_.offset));
            });
        case pb::TrackEvent::TimestampAbsoluteUs: event.micros = field.number; return;
        case pb::TrackEvent::ThreadTimeAbsoluteUs:
            event.cpuTime = cpuTimeOf(1000 * static_cast<double>(field.integer()));
            return;
        case pb::TrackEvent::LogMessage: event.log = field.bytes; return;
        case pb::TrackEvent::Categories: return addCategory(event, context_.intern(field.bytes));
        case pb::TrackEvent::Name: event.name = context_.intern(field.bytes); return;
        case pb::TrackEvent::CounterValue:
            event.value = context_.trace.problems.counterValue(field.integer(), context_.offset);
            return;
        case pb::TrackEvent::ExtraCounterTrackUuids:
        case pb::TrackEvent::ExtraDoubleCounterTrackUuids:
            return forEachVarint(field, [&](std::uint64_t uuid) {
                extras_[field.id == pb::TrackEvent::ExtraCounterTrackUuids ? 0 : 1].tracks.push_back(uuid);
            });
        case pb::TrackEvent::SourceLocation:
        case pb::TrackEvent::SourceLocationIid:
            event.source = field.isBytes ? context_.locationIn(field.bytes) : context_.location(field.number);
            return args_.addSourceLocation(EventArgs::LocationOf::Source, event.source);
        case pb::TrackEvent::FlowIdsOld: return forEachVarint(field, flow(Role::Step));
        case pb::TrackEvent::TerminatingFlowIdsOld: return forEachVarint(field, flow(Role::Last));
        case pb::TrackEvent::DoubleCounterValue: event.value = field.real(); return;
        case pb::TrackEvent::ExtraDoubleCounterValues:
            return forEachFixed(field,
                                [&](std::uint64_t bits) { extras_[1].values.push_back(std::bit_cast<double>(bits)); });
        case pb::TrackEvent::FlowIds: return forEachFixed(field, flow(Role::Step));
        case pb::TrackEvent::TerminatingFlowIds: return forEachFixed(field, flow(Role::Last));
        default: return context_.ignore(FieldOwner::TrackEvent, field.id);
    }
}

void TrackEvents::addCategory(Event& event, StringId category) {
    const StringTable& strings = context_.trace.strings;
    event.category =
        event.category == StringId::Empty
            ? category
            : context_.intern(fmt::format("{},{}", strings[event.category].substr(0, 1000), strings[category]));
}

FileTrack& TrackEvents::trackOf(const Event& event, const Legacy* legacy) {
    const Sequence& sequence = *context_.sequence;
    const std::uint64_t uuid = event.trackUuid.value_or(sequence.track.value_or(0));
    // Track 0 is the trace's own for the SDK's events, and the sequence's thread for those with Chrome's phases.
    const bool hasPhase = legacy != nullptr && (*legacy)[pb::LegacyEvent::Phase];
    FileTrack& named = uuid == 0 && sequence.thread != nullptr && (!event.trackUuid || hasPhase) ? *sequence.thread
                                                                                                 : tracks_.byUuid(uuid);
    if (legacy == nullptr) return named;
    const Field pid = (*legacy)[pb::LegacyEvent::PidOverride];
    const Field tid = (*legacy)[pb::LegacyEvent::TidOverride];
    FileTrack* track = &named;
    if (uuid == 0 && (pid || (tid && sequence.thread != nullptr))) {
        const std::int64_t process = pid ? pid.int32() : sequence.thread->pid;
        track = &tracks_.byThread(process, tid.int32() > 0 ? tid.int32() : process);
        if (!pid && track->writerPid == 0) {
            track->writerPid = sequence.thread->writerPid;
            track->isSandboxed = sequence.thread->isSandboxed;
        }
    }
    constexpr std::uint64_t kGlobal = 1;
    constexpr std::uint64_t kProcess = 2;
    const std::uint64_t scope =
        event.phase == 'i' || event.phase == 'I' ? (*legacy)[pb::LegacyEvent::InstantEventScope].number : 0;
    if (scope == kGlobal) return tracks_.global();
    return scope == kProcess && track->role == FileTrack::Role::Thread ? tracks_.byProcess(*track) : *track;
}

const FileTrack& TrackEvents::originOf(const Event& event) const {
    const bool hasOwner = event.track->role != FileTrack::Role::Custom || event.track->parent != nullptr;
    return hasOwner || context_.sequence->thread == nullptr ? *event.track : *context_.sequence->thread;
}

void TrackEvents::addPoint(FileTrack& track, Event& event, double value) {
    if (track.isIncremental) value = context_.sequence->counterSums[track.index] += value;
    if (!std::isfinite(value) || std::abs(value) > 1e280)
        return context_.report(problem::kBadValue, "a counter value that is not a finite number");
    if (track.isThreadTime && &track != event.track) {
        event.cpuTime = cpuTimeOf(value * track.multiplier);
        return;
    }
    if (const double count = value * track.multiplier; track.isInstructionCount && std::abs(count) < kTimeLimit)
        event.instructions = std::llround(count);
    track.noteEvent(event.time);
    track.points.push_back({event.time, value});
}

void TrackEvents::addExtras(Event& event, const Extras& extras, std::span<const std::uint64_t> usual) {
    const std::span<const std::uint64_t> uuids = extras.tracks.empty() ? usual : extras.tracks;
    if (extras.values.size() > uuids.size())
        return context_.report(problem::kBadValue, "extra counter values with no track");
    for (std::size_t index = 0; index < extras.values.size(); ++index)
        addPoint(tracks_.byUuid(uuids[index]), event, extras.values[index]);
}

void TrackEvents::add(Event& event, const Legacy* legacy) {
    FileTrack& track = trackOf(event, legacy);
    event.track = &track;
    if (event.name != StringId::Empty && (track.firstEventName == StringId::Empty || event.time < track.active.start))
        track.firstEventName = event.name;
    track.noteEvent(event.time);
    context_.builder.cover(event.time, event.time);
    addExtras(event, extras_[0], context_.sequence->extraCounters);
    addExtras(event, extras_[1], context_.sequence->extraRealCounters);

    if (event.instructions)
        args_.add(event.phase == 'E' ? kInstructionsAtEnd : kInstructionsAtBegin, *event.instructions);
    if (legacy != nullptr && (*legacy)[pb::LegacyEvent::ThreadInstructionDelta])
        args_.add(kInstructionsInside, (*legacy)[pb::LegacyEvent::ThreadInstructionDelta].integer());

    const std::size_t flowsWithIds = flows_.size();
    if (legacy != nullptr && (*legacy)[pb::LegacyEvent::FlowDirection].number != 0) {
        const std::uint64_t direction = (*legacy)[pb::LegacyEvent::FlowDirection].number;
        flows_.emplace_back(hashText("bind_id", (*legacy)[pb::LegacyEvent::BindId].number), direction == 1 ? Role::End
                                                                                            : direction == 2
                                                                                                ? Role::Start
                                                                                                : Role::Step);
    }
    if (!event.log.empty()) addLog(event);
    const bool isInstant = std::ranges::count(std::array{'i', 'I', 'R', 'n', 'T', 'p'}, event.phase) > 0;
    if (isInstant && (event.log.empty() || event.name != StringId::Empty || !flows_.empty())) addInstant(event);
    for (std::size_t index = 0; index < flows_.size(); ++index) {
        addFlowPoint(event, flows_[index].first, flows_[index].second,
                     isInstant                                  ? Binding::Instant
                     : event.phase == 'B' || event.phase == 'X' ? Binding::Own
                                                                : Binding::Enclosing);
        flowPoints_.back().keyIsId = index < flowsWithIds;
    }
    if (isInstant) return;
    switch (event.phase) {
        case 'B': return addZone(event, StagedEvent::Kind::Begin);
        case 'E': return addZone(event, StagedEvent::Kind::End);
        case '=':
            if (!track.hasStates) return context_.report(problem::kBadValue, "a state on a track of another kind");
            if (!track.open.empty()) {
                track.ties.end(event.time);
                track.open.pop_back();
                context_.builder.stage(track.strand.value_or(StrandId{}),
                                       {.kind = StagedEvent::Kind::End, .time = event.time, .offset = context_.offset});
            }
            return event.name == StringId::Empty ? void() : addZone(event, StagedEvent::Kind::Begin);
        case '#': return addPoint(track, event, event.value.value_or(0));
        default:
            if (legacy != nullptr && event.phase != 0) return addLegacy(event, *legacy);
            if (event.log.empty()) context_.report(problem::kUnsupported, "track events of an unknown type");
    }
}

void TrackEvents::addLog(const Event& event) {
    const auto [none, location, body, priority] = fieldsOf<3>(event.log);
    const auto severity =
        priority.number < 2 ? Severity::Info
                            : static_cast<Severity>(std::min<std::uint64_t>(priority.number - 2, raw(Severity::Fatal)));
    if (location) args_.addSourceLocation(EventArgs::LocationOf::Log, context_.location(location.number));
    messages_.push_back({.time = event.time,
                         .args = context_.trace.args.add(args_.list()),
                         .thread = static_cast<TrackId>(event.track->index),
                         .text = context_.string(Interned::LogBody, body.number),
                         .category = event.category,
                         .kind = MessageKind::AndroidLog,
                         .severity = severity});
}

void TrackEvents::addMetadata(const Event& event) {
    const StringTable& strings = context_.trace.strings;
    const FileTrack& origin = originOf(event);
    if (args_.list().empty() || origin.role == FileTrack::Role::Custom) return;
    const auto value = [&] { return context_.intern(args_.list().front().value.toString(strings)); };
    if (strings[event.name] == "thread_name" && origin.role == FileTrack::Role::Thread)
        tracks_[origin.index].name = value();
    if (strings[event.name] == "process_name") tracks_.byProcess(origin).name = value();
}

void TrackEvents::addLegacy(const Event& event, const Legacy& legacy) {
    const StringTable& strings = context_.trace.strings;
    const std::uint64_t id =
        hashNumbers({raw(event.category), hashText(legacy[pb::LegacyEvent::IdScope].bytes),
                     legacy[pb::LegacyEvent::UnscopedId].number | legacy[pb::LegacyEvent::LocalId].number |
                         legacy[pb::LegacyEvent::GlobalId].number});
    switch (event.phase) {
        case 'X': {
            const std::int64_t micros = legacy[pb::LegacyEvent::DurationUs].integer();
            if (micros < 0 || micros > (kTimeLimit - event.time) / 1000)
                return context_.report(problem::kBadValue, "an event's duration");
            Event whole = event;
            whole.cpuTime =
                legacy[pb::LegacyEvent::ThreadDurationUs]
                    ? cpuTimeOf(1000 * static_cast<double>(legacy[pb::LegacyEvent::ThreadDurationUs].integer()))
                    : kUnknownTime;
            addZone(whole, StagedEvent::Kind::Whole, micros * 1000);
            if (event.track->strand) context_.builder.addThreadTime(*event.track->strand, {event.time, event.cpuTime});
            return;
        }
        case 'b':
        case 'S':
        case 'e':
        case 'F': {
            const bool begins = event.phase == 'b' || event.phase == 'S';
            asyncEdges_.emplace_back(AsyncEdge{.time = event.time,
                                               .key = id,
                                               .offset = context_.offset,
                                               .facts = factsOf(event, !begins),
                                               .process = static_cast<ProcessId>(originOf(event).index),
                                               .isBegin = begins,
                                               .nests = event.phase == 'b' || event.phase == 'e'},
                                     static_cast<bool>(legacy[pb::LegacyEvent::LocalId]));
            return;
        }
        case 's':
        case 't':
        case 'f':
            return addFlowPoint(event, hashNumbers({id, raw(event.name)}),
                                event.phase == 's'   ? Role::Start
                                : event.phase == 't' ? Role::Step
                                                     : Role::End,
                                event.phase == 'f' && legacy[pb::LegacyEvent::BindToEnclosing].number == 0
                                    ? Binding::Next
                                    : Binding::Enclosing);
        case 'C':
            for (const Arg& arg : args_.list()) {
                const std::optional<double> value =
                    arg.value.type == ArgType::Int ? context_.trace.problems.counterValue(
                                                         static_cast<std::int64_t>(arg.value.bits), context_.offset)
                                                   : arg.value.number();
                if (!value || !std::isfinite(*value))
                    context_.report(problem::kBadValue, "a counter value that is not a finite number");
                else
                    legacyPoints_.push_back(
                        {event.track,
                         context_.intern(fmt::format("{} {}", strings[event.name], shortKey(strings[arg.key]))),
                         {event.time, *value}});
            }
            return;
        case 'M': return addMetadata(event);
        default:
            return context_.report(problem::kUnsupported, event.phase > ' ' && event.phase <= '~'
                                                              ? fmt::format("legacy events of phase {}", event.phase)
                                                              : "legacy events of an unknown phase");
    }
}

SiteId TrackEvents::siteOf(const Event& event) {
    // Async ends are matched by site, and do not repeat the location.
    if (event.source.isEmpty || (event.phase != 'B' && event.phase != 'X')) return context_.builder.site(event.name);
    return context_.builder.site(Site{.name = event.name,
                                      .function = event.source.function.value_or(StringId::Empty),
                                      .file = event.source.file.value_or(StringId::Empty),
                                      .line = static_cast<std::uint32_t>(event.source.line.value_or(0))});
}

ZoneFacts TrackEvents::factsOf(const Event& event, bool isEnd) {
    return {.site = isEnd && event.name == StringId::Empty ? SiteId::None : siteOf(event),
            .category = event.category,
            .args = context_.trace.args.add(args_.list())};
}

void TrackEvents::addZone(const Event& event, StagedEvent::Kind kind, Nanos duration) {
    using enum StagedEvent::Kind;
    FileTrack& track = *event.track;
    if (!track.strand) track.strand = context_.builder.addStrand();
    ZoneFacts facts = factsOf(event, kind == End);
    if (kind == Begin) {
        track.ties.begin(event.time);
        track.open.push_back(facts.site);
    } else if (kind == End) {
        track.ties.end(event.time);
        // An end that has a name does not repeat the location of its begin.
        constexpr std::size_t kMostOpen = 256;
        const auto inner = std::span(track.open).last(std::min(track.open.size(), kMostOpen));
        const auto begin = std::find_if(inner.rbegin(), inner.rend(), [&](SiteId site) {
            return facts.site == SiteId::None || context_.trace.site(site).name == event.name;
        });
        if (begin != inner.rend()) {
            if (facts.site != SiteId::None) facts.site = *begin;
            track.open.erase(track.open.end() - 1 - (begin - inner.rbegin()));
        }
    } else {
        track.hasWholeZones = true;
    }
    if (kind == Begin) context_.builder.addThreadTime(*track.strand, {event.time, event.cpuTime});
    context_.builder.stage(*track.strand, {.kind = kind,
                                           .time = event.time,
                                           .duration = duration,
                                           .cpuTime = event.cpuTime,
                                           .facts = facts,
                                           .offset = context_.offset});
}

void TrackEvents::addInstant(const Event& event) {
    messages_.push_back({.time = event.time,
                         .args = context_.trace.args.add(args_.list()),
                         .thread = static_cast<TrackId>(event.track->index),
                         .text = event.name,
                         .category = event.category,
                         .kind = MessageKind::Instant,
                         .tie = event.track->ties.at(event.time)});
}

void TrackEvents::addFlowPoint(const Event& event, std::uint64_t key, Role role, Binding binding) {
    flowPoints_.push_back({.key = key,
                           .time = event.time,
                           .offset = context_.offset,
                           .track = static_cast<TrackId>(event.track->index),
                           .site = binding == Binding::Own ? siteOf(event) : SiteId::None,
                           .role = role,
                           .binding = binding,
                           .tie = event.track->ties.at(event.time),
                           .messagesBefore = event.phase == 'E' ? 0 : static_cast<MessageIndex>(messages_.size()),
                           .label = event.phase == 's' || event.phase == 't'
                                        ? context_.builder.site(Site{
                                              .name = event.name, .function = event.category, .kind = SiteKind::Label})
                                        : SiteId::None});
}

void TrackEvents::finish() {
    TraceBuilder& builder = context_.builder;
    const auto knowsTies = [&](TrackId index) {
        return tracks_[raw(index)].strand && !tracks_[raw(index)].hasWholeZones;
    };
    const MessageIndex earlierMessages = builder.messageCount();
    for (; !messages_.empty(); messages_.pop_front()) {
        Message& message = messages_.front();
        if (!knowsTies(message.thread)) message.tie = {};
        message.thread = tracks_.trackOf(tracks_[raw(message.thread)]);
        builder.addMessage(message);
    }
    for (; !flowPoints_.empty(); flowPoints_.pop_front()) {
        FlowPoint& point = flowPoints_.front();
        if (!knowsTies(point.track)) point.tie = {};
        point.track = tracks_.trackOf(tracks_[raw(point.track)]);
        if (point.messagesBefore > 0) point.messagesBefore += earlierMessages;
        builder.addFlowPoint(point);
    }
    for (auto& [edge, isLocal] : asyncEdges_) {
        const FileTrack& origin = tracks_[raw(edge.process)];
        edge.process = isLocal ? tracks_.processOf(origin) : context_.recording.tasks().noProcess();
        if (isLocal) edge.key = hashNumbers({edge.key, raw(edge.process)});
        if (edge.isBegin && origin.role == FileTrack::Role::Thread)
            edge.facts.note = builder.note({.thread = origin.track});
        builder.addAsyncEdge(edge);
    }
    for (const auto& [track, name, point] : legacyPoints_)
        builder.addCounterPoint(builder.counter(tracks_.processOf(*track), name), point);
}

}  // namespace zs::perfetto
