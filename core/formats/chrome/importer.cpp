#include "core/formats/chrome/importer.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/hash.h"
#include "core/base/numbers.h"
#include "core/formats/chrome/colors.h"
#include "core/formats/chrome/problems.h"
#include "core/formats/chrome/summaries.h"
#include "core/formats/common/events.h"
#include "core/formats/json/json_text.h"
#include "core/model/tables/system.h"
#include "core/model/tables/wide_instants.h"

namespace zs::chrome {
namespace {

std::string describePhase(char phase) {
    switch (phase) {
        case 'N':
        case 'O':
        case 'D': return "object events (N, O, D)";
        case 'P': return "sample events (P) with no stack of their own";
        case 'V':
        case 'v': return "memory dumps (V, v)";
        case 'c': return "clock sync events (c)";
        case '(':
        case ')': return "context events";
        case '=': return "id links (=)";
        default:
            return phase > ' ' && phase <= '~' && phase != '?' ? fmt::format("events of phase {}", phase)
                                                               : "events of an unknown phase";
    }
}

bool isShown(char phase) {
    switch (phase) {
        case 'X':
        case 'B':
        case 'E':
        case 'i':
        case 'I':
        case 'R':
        case 'n':
        case 'C':
        case 'b':
        case 'e':
        case 'S':
        case 'F':
        case 'T':
        case 'p':
        case 's':
        case 't':
        case 'f': return true;
        default: return false;
    }
}

/// Writers spell one id in several ways. Perfetto takes a flow's id in quotes for hexadecimal, even without `0x`.
std::uint64_t hashId(std::string_view id, bool isHex, std::uint64_t seed) {
    const bool hasPrefix = id.starts_with("0x") || id.starts_with("0X");
    const auto number = parseWhole<std::uint64_t>(id.substr(hasPrefix ? 2 : 0), isHex || hasPrefix ? 16 : 10);
    return number ? hashNumbers({seed, *number}) : hashText(id, seed);
}

}  // namespace

void Importer::import(const Batch& batch) {
    if (batch.events.empty()) return;
    batch_ = &batch;
    strings_.assign(batch.textCount(), StringId::Empty);
    keys_.assign(batch.pathCount(), StringId::Empty);
    threads_.fill({});
    colorPath_.reset();
    for (std::size_t index = 1; index < batch.pathCount(); ++index) {
        const Batch::Path& path = batch.path(static_cast<PathId>(index));
        if (path.parent == PathId::Args && textOf(path.key) == "color") colorPath_ = static_cast<PathId>(index);
    }
    for (const Event& event : batch.events) importEvent(event);
}

void Importer::importEvent(const Event& event) {
    using enum StagedEvent::Kind;
    if (!event.has(Event::Phase)) {
        if (event.has(Event::AnyKey)) problems().report(kInvalidEvent, event.offset, "no \"ph\"");
        return;
    }
    const bool isTimed = (event.present & (Event::Time | Event::BadTime)) != 0;
    sawEvent_ = sawEvent_ || event.phase == 'M' ||
                (isTimed &&
                 (isShown(event.phase) || std::string_view("NODPVvc()=").find(event.phase) != std::string_view::npos));
    if (event.repairs != 0) reportRepairs(event);
    if (event.has(Event::LongPhase))
        problems().report(problem::kBadValue, event.offset, "a \"ph\" of several letters, of which the first was used");
    if (event.phase == 'M') return metadata(event);
    if ((event.phase == 'P' || event.phase == 'I') && event.has(Event::Time) &&
        Profiles::takes(event.phase, textOf(event.name)))
        return profiles_.add(*batch_, event, threadOf(event));
    if (!isShown(event.phase) && (event.phase != 'P' || stackOf(event) == StackId::None))
        return problems().report(problem::kUnsupported, event.offset, describePhase(event.phase));
    if (!event.has(Event::Time)) {
        return problems().report(kInvalidEvent, event.offset,
                                 event.has(Event::BadTime)
                                     ? "\"ts\" is not a number of microseconds within 126 years (is it in nanoseconds?)"
                                     : "no \"ts\"");
    }
    switch (event.phase) {
        case 'X':
            if (event.has(Event::BadDuration) || event.time + event.duration > kTimeLimit) {
                return problems().report(kInvalidEvent, event.offset,
                                         "\"dur\" is not a number of microseconds within 126 years");
            }
            return zone(event, event.has(Event::Duration) && event.duration >= 0 ? Whole : Unfinished);
        case 'B': return zone(event, Begin);
        case 'E': return zone(event, End);
        case 'C': return counter(event);
        case 'P': return sample(event);
        case 'b':
        case 'S': return asyncEdge(event, true);
        case 'e':
        case 'F': return asyncEdge(event, false);
        case 'T': return textOf(event.category) == "thread_state" ? threadState(event) : asyncStep(event);
        case 'p': return asyncStep(event);
        case 's': return flow(event, FlowPoint::Role::Start);
        case 't': return flow(event, FlowPoint::Role::Step);
        case 'f': return flow(event, FlowPoint::Role::End);
        default: return message(event, stringOf(event.name));
    }
}

void Importer::reportRepairs(const Event& event) {
    if ((event.repairs & BadEscape) != 0) problems().report(problem::kBadEscape, event.offset);
    if ((event.repairs & InvalidUtf8) != 0) problems().report(problem::kInvalidUtf8, event.offset);
    if ((event.repairs & DecimalComma) != 0) problems().report(problem::kDecimalComma, event.offset);
}

void Importer::zone(const Event& event, StagedEvent::Kind kind) {
    using enum StagedEvent::Kind;
    const TrackId thread = threadOf(event);
    TrackId track = thread;
    ZoneFacts facts = factsOf(event, kind == End, TrackId::None);
    if (event.argCount > 0 || event.category != TextId::Empty) setSummaryApart(event, track, facts);
    if (kind == Unfinished) problems().report(problem::kUnfinishedZone, event.offset);
    // `bp` on a zone is Zonescope's own mark: its place in the file matters, as that of a B event does.
    lastInstant_.reset();
    const bool isMarked = event.has(Event::BindsEnclosing);
    begun_.takesFlows = kind == Begin || (kind != End && (isMarked || track != thread));
    if (begun_.takesFlows) noteBegin(thread, track, event.time, facts.site);
    if (kind == Whole && isMarked && event.duration == 0) {
        builder_.stage(track,
                       {.kind = Begin, .time = event.time, .cpuTime = 0, .facts = facts, .offset = event.offset});
        builder_.stage(track, {.kind = End,
                               .time = event.time,
                               .cpuTime = event.threadDuration,
                               .facts = {.site = facts.site},
                               .offset = event.offset});
    } else {
        builder_.stage(track, {.kind = kind,
                               .time = event.time,
                               .duration = kind == Whole ? event.duration : 0,
                               .cpuTime = kind == Whole ? event.threadDuration : event.threadTime,
                               .facts = facts,
                               .offset = event.offset});
    }
    if (kind != End) builder_.addThreadTime(track, {event.time, event.threadTime});
    if (event.bindId != TextId::Empty)
        boundFlow(event, track, facts.site, kind == End ? FlowPoint::Binding::Enclosing : FlowPoint::Binding::Own);
}

inline void Importer::setSummaryApart(const Event& event, TrackId& track, ZoneFacts& facts) {
    // clang ends its trace with the total of each name, and PyTorch has a zone for the recording itself.
    const bool isTotal = event.argCount == 2 && textOf(event.name).starts_with("Total ") &&
                         findArg(event, "count") != nullptr && findArg(event, "avg ms") != nullptr;
    if (isTotal ||
        (event.pid.isText && textOf(event.category) == "Trace" && textOf(event.name).starts_with("PyTorch Profiler")))
        facts.site = builder_.site(Site{.name = stringOf(event.name), .kind = SiteKind::Summary});
    const std::string_view title = streamSummaryTitle(textOf(event.category));
    if (title.empty() || facts.site == SiteId::None) return;
    facts.site = builder_.site(Site{.name = stringOf(event.name), .kind = SiteKind::Gpu});
    const auto [entry, isNew] = summaryTracks_.try_emplace({track, facts.category});
    if (isNew) {
        entry->second = builder_.addTrack(TrackKind::Custom, processOf(event), builder_.intern(title));
        builder_.trace().tracks.back().parent = track;
    }
    track = entry->second;
}

void Importer::noteBegin(TrackId thread, TrackId track, Nanos time, SiteId site) {
    if (time != begun_.time || track != begun_.track || begun_.sites.size() == UINT8_MAX) begun_.sites.clear();
    begun_.thread = thread;
    begun_.track = track;
    begun_.time = time;
    begun_.sites.push_back(site);
}

void Importer::sample(const Event& event) {
    builder_.cover(event.time, event.time);
    const TrackId thread = threadOf(event);
    builder_.trace()
        .tracks[raw(thread)]
        .listFor(builder_.sampleSet(SampleSet::running()))
        .samples.push({event.time, stackOf(event)});
}

void Importer::asyncEdge(const Event& event, bool isBegin) {
    const ZoneFacts facts = factsOf(event, !isBegin, isBegin ? threadOf(event) : TrackId::None);
    builder_.addAsyncEdge({.time = event.time,
                           .key = idKey(event, false),
                           .offset = event.offset,
                           .facts = facts,
                           .process = processOf(event),
                           .isBegin = isBegin,
                           .nests = event.phase == 'b' || event.phase == 'e'});
}

void Importer::message(const Event& event, StringId text) {
    const TrackId track = threadOf(event);
    builder_.addMessage({.time = event.time,
                         .args = argsOf(event),
                         .thread = track,
                         .text = text,
                         .color = colorOf(event),
                         .stack = stackOf(event),
                         .category = stringOf(event.category),
                         .kind = MessageKind::Instant});
    if (event.reach == 'g' || event.reach == 'p')
        builder_.trace().tables[kWideInstants].push({event.time, track, text, event.reach == 'g'});
    begun_.takesFlows = false;
    lastInstant_ = {track, event.time};
    if (event.bindId != TextId::Empty) boundFlow(event, track, SiteId::None, FlowPoint::Binding::Instant);
}

void Importer::asyncStep(const Event& event) {
    const BatchArg* step = findArg(event, "step");
    if (step == nullptr) return message(event, stringOf(event.name));
    message(event, builder_.intern(
                       fmt::format("{}: {}", textOf(event.name), valueOf(*step).toString(builder_.trace().strings))));
}

void Importer::threadState(const Event& event) {
    const auto wholeArg = [&](std::string_view key) -> std::optional<std::int64_t> {
        const BatchArg* arg = findArg(event, key);
        return arg != nullptr && (arg->type == ArgType::Int || arg->type == ArgType::Bool) ? std::optional(arg->bits)
                                                                                           : std::nullopt;
    };
    const BatchArg* function = findArg(event, "blocked_function");
    states_.add({.time = {event.time, std::min(event.time + std::max<Nanos>(event.duration, 0), kTimeLimit)},
                 .offset = event.offset,
                 .pid = event.pid.number,
                 .tid = event.tid.number,
                 .state = stringOf(event.name),
                 .blockedIn = function != nullptr && function->type == ArgType::Text
                                  ? stringOf(static_cast<TextId>(function->bits))
                                  : StringId::Empty,
                 .cpu = wholeArg("cpu"),
                 .waitsForIo = wholeArg("io_wait")});
}

void Importer::describeRecording(const Batch& members) {
    batch_ = &members;
    strings_.assign(members.textCount(), StringId::Empty);
    for (const BatchArg& member : members.args) {
        const ArgValue value = valueOf(member);
        const bool isWhole = value.type == ArgType::Int || value.type == ArgType::Bool;
        builder_.trace().tables[kMetadata].push(
            {builder_.intern("json_metadata." + std::string(shortKey(members.pathText(member.path)))),
             isWhole ? std::optional(static_cast<std::int64_t>(value.bits)) : std::nullopt,
             isWhole ? StringId::Empty : builder_.intern(value.toString(builder_.trace().strings))});
    }
}

void Importer::counter(const Event& event) {
    if (event.argCount == 0) problems().report(problem::kBadValue, event.offset, "a counter event with no series");
    std::string name(textOf(event.name));
    if (event.id != TextId::Empty) name += fmt::format(" [{}]", textOf(event.id));
    for (const BatchArg& arg : batch_->argsOf(event)) {
        const auto value = arg.type == ArgType::Text ? parseReal(textOf(static_cast<TextId>(arg.bits)))
                           : arg.type == ArgType::Int
                               ? problems().counterValue(static_cast<std::int64_t>(arg.bits), event.offset)
                               : valueOf(arg).number();
        if (arg.type == ArgType::Unsigned && arg.bits % 2048 != 0)
            problems().report(problem::kRoundedValue, event.offset);
        if (!value || !std::isfinite(*value)) {
            problems().report(problem::kBadValue, event.offset, "a counter value that is not a finite number");
            continue;
        }
        const std::string_view series = shortKey(builder_.trace().strings[keyOf(arg.path)]);
        const StringId title = builder_.intern(series == name ? name : fmt::format("{} {}", name, series));
        builder_.addCounterPoint(builder_.counter(processOf(event), title), {event.time, *value});
    }
}

void Importer::flow(const Event& event, FlowPoint::Role role) {
    const bool toNext = role == FlowPoint::Role::End && !event.has(Event::BindsEnclosing);
    const std::string_view category = textOf(event.category);
    FlowPoint point{.key = idKey(event, true),
                    .time = event.time,
                    .offset = event.offset,
                    .track = threadOf(event),
                    .role = role,
                    .binding = toNext ? FlowPoint::Binding::Next : FlowPoint::Binding::Enclosing,
                    .isLink = category == kBackwardLink || category == kOwnLink,
                    // PyTorch writes an end for each call to the GPU's runtime, also for those that start no work.
                    .mayBeAlone = role == FlowPoint::Role::End && category == "ac2g",
                    .messagesBefore = builder_.messageCount(),
                    .label = builder_.site(Site{
                        .name = stringOf(event.name), .function = stringOf(event.category), .kind = SiteKind::Label})};
    if (!toNext && lastInstant_ == std::pair(point.track, point.time)) point.binding = FlowPoint::Binding::Instant;
    // Straight after a zone's begin, it belongs to that zone and not to a child that begins at the same time.
    if (!toNext && begun_.takesFlows && begun_.thread == point.track && begun_.time == point.time) {
        point.track = begun_.track;
        point.binding = FlowPoint::Binding::Own;
        point.site = begun_.sites.back();
        point.namesakes = static_cast<std::uint8_t>(std::ranges::count(begun_.sites, point.site) - 1);
    }
    builder_.addFlowPoint(point);
}

void Importer::boundFlow(const Event& event, TrackId track, SiteId site, FlowPoint::Binding binding) {
    using enum FlowPoint::Role;
    const bool in = event.has(Event::FlowIn);
    const bool out = event.has(Event::FlowOut);
    if (!in && !out) return;
    builder_.addFlowPoint({.key = hashId(textOf(event.bindId), event.bindIdIsQuoted, UINT64_MAX),
                           .time = event.time,
                           .offset = event.offset,
                           .track = track,
                           .site = site,
                           .role = in && out ? Step
                                   : in      ? End
                                             : Start,
                           .binding = binding,
                           .messagesBefore = binding == FlowPoint::Binding::Instant ? builder_.messageCount() : 0});
}

void Importer::metadata(const Event& event) {
    Trace& trace = builder_.trace();
    const auto textArg = [&](std::string_view key) {
        const BatchArg* arg = findArg(event, key);
        if (arg == nullptr)
            problems().report(problem::kBadValue, event.offset, fmt::format("metadata with no args.{}", key));
        return arg == nullptr ? StringId::Empty : builder_.intern(valueOf(*arg).toString(trace.strings));
    };
    const auto sortIndex = [&] { return parseScaledDecimal(trace.strings[textArg("sort_index")], 0).value_or(0); };
    const auto process = [&]() -> Process& { return trace.processes[raw(processOf(event))]; };
    const auto thread = [&]() -> Track& { return trace.tracks[raw(threadOf(event))]; };

    // Any other metadata describes the recording, and is no event that a user could miss.
    const std::string_view name = textOf(event.name);
    if (name == "process_parent" && textArg("pid") != StringId::Empty) {
        const ProcessId parent = builder_.process(zs::identOf(builder_, trace.strings[textArg("pid")]));
        if (parent != processOf(event)) process().parent = parent;
    }
    if (name == "process_name") process().name = textArg("name");
    else if (name == "process_labels") process().labels = textArg("labels");
    else if (name == "process_sort_index") process().sortIndex = sortIndex();
    else if (name == "thread_sort_index") thread().sortIndex = sortIndex();
    else if (name == "thread_name" && event.has(Event::Tid)) thread().name = textArg("name");
    else if (name == "thread_name") namesWithoutTid_.emplace_back(identOf(event.pid), textArg("name"));
}

void Importer::finish(const std::stop_token& stop) {
    states_.finish(stop);
    stackFrames_.finish();
    profiles_.finish();
    // uftrace names a thread with its id in `pid`, whichever process it belongs to.
    const std::map<Ident, StringId> names(namesWithoutTid_.rbegin(), namesWithoutTid_.rend());
    for (Track& track : builder_.trace().tracks) {
        const auto name = names.find(track.tid);
        if (track.name == StringId::Empty && name != names.end()) track.name = name->second;
    }
}

StringId Importer::stringOf(TextId id) {
    StringId& string = strings_[raw(id)];
    if (string == StringId::Empty && id != TextId::Empty) string = builder_.intern(textOf(id));
    return string;
}

StringId Importer::keyOf(PathId id) {
    StringId& key = keys_[raw(id)];
    if (key == StringId::Empty) key = builder_.intern(batch_->pathText(id));
    return key;
}

Ident Importer::identOf(const BatchIdent& ident) {
    return {.number = ident.number, .text = stringOf(ident.text), .isText = ident.isText};
}

TrackId Importer::threadOf(const Event& event) {
    KnownThread& known =
        threads_[(static_cast<std::uint64_t>(event.tid.number) + raw(event.tid.text)) % threads_.size()];
    if (known.track == TrackId::None || known.tid != event.tid || known.pid != event.pid) {
        const ProcessId process = processOf(event);
        known = {event.pid, event.tid, builder_.thread(process, identOf(event.tid))};
    }
    return known.track;
}

ArgValue Importer::valueOf(const BatchArg& arg) {
    return arg.type == ArgType::Text ? ArgValue::ofText(stringOf(static_cast<TextId>(arg.bits)))
                                     : ArgValue{arg.type, arg.bits};
}

ArgsId Importer::argsOf(const Event& event) {
    const bool countsInstructions = event.instructions != TextId::Empty || event.instructionsInside != TextId::Empty;
    if (event.argCount == 0 && !countsInstructions) return ArgsId::None;
    args_.resize(event.argCount);
    Arg* out = args_.data();
    for (const BatchArg& arg : batch_->argsOf(event)) *out++ = {keyOf(arg.path), valueOf(arg)};
    if (countsInstructions) {
        for (const auto& [key, text] :
             {std::pair(event.phase == 'E' ? kInstructionsAtEnd : kInstructionsAtBegin, event.instructions),
              {kInstructionsInside, event.instructionsInside}}) {
            if (const auto count = parseWhole<std::int64_t>(textOf(text)))
                args_.push_back({builder_.intern(key), ArgValue::ofInt(*count)});
        }
    }
    return builder_.trace().args.add(args_);
}

ZoneFacts Importer::factsOf(const Event& event, bool isEnd, TrackId origin) {
    ZoneFacts facts;
    if (!isEnd || event.name != TextId::Empty) facts.site = builder_.site(stringOf(event.name));
    facts.category = stringOf(event.category);
    facts.args = argsOf(event);
    if (colorPath_ || event.colorName != TextId::Empty || event.stackFrame != TextId::Empty ||
        event.stack != TextId::Empty || origin != TrackId::None) {
        facts.note = builder_.note({.color = colorOf(event), .stack = stackOf(event), .thread = origin});
    }
    return facts;
}

Color Importer::colorOf(const Event& event) {
    for (const BatchArg& arg : batch_->argsOf(event)) {
        if (arg.path != colorPath_ || arg.type != ArgType::Text) continue;
        const std::string_view text = textOf(static_cast<TextId>(arg.bits));
        if (const auto color = Color::parse(text); color && text.starts_with('#')) return *color;
    }
    if (event.colorName == TextId::Empty) return {};
    const std::optional<Color> color = colorNamed(textOf(event.colorName));
    if (!color) problems().report(problem::kBadValue, event.offset, "a \"cname\" that names no colour");
    return color.value_or(Color());
}

StackId Importer::stackOf(const Event& event) {
    if (event.stack != TextId::Empty) return stackFrames_.stackOfList(batch_->text(event.stack).written);
    return event.stackFrame == TextId::Empty ? StackId::None : stackFrames_.stackOf(textOf(event.stackFrame));
}

const BatchArg* Importer::findArg(const Event& event, std::string_view key) const {
    for (const BatchArg& arg : batch_->argsOf(event)) {
        const Batch::Path& path = batch_->path(arg.path);
        if (path.parent == PathId::Args && textOf(path.key) == key) return &arg;
    }
    return nullptr;
}

std::uint64_t Importer::idKey(const Event& event, bool isFlow) {
    std::uint64_t key = event.has(Event::LocalId) ? std::uint64_t{raw(processOf(event))} + 1 : 0;
    for (const TextId part : {event.category, event.scope, isFlow ? event.name : TextId::Empty})
        key = hashText(textOf(part), key);
    return hashId(textOf(event.id), isFlow && event.idIsQuoted, key);
}

}  // namespace zs::chrome
