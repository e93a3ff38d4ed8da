#include "core/formats/system/markers.h"

#include <bit>
#include <cmath>

#include "core/base/hash.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

namespace zs::system {
namespace {

using Kind = Event::Kind;

/// The forms are in Android's libcutils/trace-dev.inc. False if `text` is none of them.
bool parseAtrace(std::string_view text, TraceBuilder& builder, Event& event) {
    const std::string_view phase = takeUntil(text, '|');
    const auto pid = parseWhole<std::int64_t>(takeUntil(text, '|'));
    if (phase.size() != 1 || (!pid && phase != "E")) return false;
    event.subject = pid.value_or(0);
    const auto intern = [&](std::string_view part) { return builder.internBytes(part, event.offset); };
    const auto named = [&](Kind kind, std::string_view name) {
        event.kind = kind;
        event.name = intern(name);
        return true;
    };
    // A name may hold a bar, so a cookie is found from the end.
    const auto withCookie = [&](Kind kind, bool hasName) {
        const std::size_t bar = text.rfind('|');
        const std::string_view digits = text.substr(bar + 1);
        const auto cookie = digits.starts_with('-') ? parseWhole<std::int64_t>(digits)
                                                    : std::optional<std::int64_t>(parseWhole<std::uint64_t>(digits));
        event.value = cookie.value_or(0);
        return cookie && (!hasName || bar != std::string_view::npos) && named(kind, hasName ? text.substr(0, bar) : "");
    };
    if (phase == "N" || phase == "G" || phase == "H") event.detail = intern(takeUntil(text, '|'));
    switch (phase[0]) {
        case 'B': return named(Kind::Begin, text);
        case 'E': event.kind = Kind::End; return true;
        case 'I': return named(Kind::Instant, text);
        case 'N': return named(Kind::AsyncInstant, text);
        case 'S':
        case 'G': return withCookie(Kind::AsyncBegin, true);
        case 'F': return withCookie(Kind::AsyncEnd, true);
        case 'H': return withCookie(Kind::AsyncEnd, false);
        case 'C': {
            // Chrome adds its categories after the value.
            const char* start = text.data();
            for (takeUntil(text, '|'); !text.empty();) {
                const std::string_view name(start, text.data() - 1);
                const std::string_view digits = takeUntil(text, '|');
                const auto whole = parseWhole<std::int64_t>(digits);
                const auto value =
                    whole ? builder.trace().problems.counterValue(*whole, event.offset) : parseReal(digits);
                event.value = std::bit_cast<std::int64_t>(value.value_or(0));
                if (value && std::isfinite(*value)) return named(Kind::Counter, name);
            }
            return false;
        }
        default: return false;
    }
}

}  // namespace

void parseMarker(std::string_view text, TraceBuilder& builder, Event& event) {
    while (text.ends_with('\n') || text.ends_with('\0')) text.remove_suffix(1);
    if (parseAtrace(text, builder, event)) return;
    if (text.size() > 1 && text[1] == '|')
        builder.trace().problems.report(problem::kBadValue, event.offset, "a damaged atrace marker, kept as a message");
    event.kind = Kind::Text;
    event.subject = 0;
    event.name = builder.internBytes(text, event.offset);
}

void Markers::stage(Task& task, StagedEvent::Kind kind, const Event& event, const ZoneFacts& facts) {
    if (!task.markers) builder_.attach(task.markers.emplace(builder_.addStrand()), task.track);
    kind == StagedEvent::Kind::Begin ? task.ties.begin(event.time) : task.ties.end(event.time);
    builder_.stage(*task.markers, {.kind = kind, .time = event.time, .facts = facts, .offset = event.offset});
}

ProcessId Markers::processOf(const Event& event, const Task& task) {
    return event.subject > 0 ? tasks_.process(event.subject) : builder_.trace().track(task.track).process;
}

void Markers::marker(const Event& event) {
    // Other markers may be written on behalf of another process.
    const bool namesOwnProcess =
        event.subject > 0 && event.tid > 0 && (event.kind == Kind::Begin || event.kind == Kind::Instant);
    Task& task =
        tasks_[namesOwnProcess ? tasks_.thread(event.tid, event.subject, Source::Marker) : tasks_.thread(event.tid)];
    const auto message = [&](TrackId track, MessageKind kind) {
        builder_.addMessage({.time = event.time,
                             .thread = track,
                             .text = event.name,
                             .kind = kind,
                             .tie = track == task.track && task.markers ? task.ties.at(event.time) : Tie()});
    };
    switch (event.kind) {
        case Kind::Begin:
            ++task.openMarkers;
            return stage(task, StagedEvent::Kind::Begin, event, {.site = builder_.site(event.name)});
        case Kind::End:
            task.openMarkers -= task.openMarkers > 0 ? 1 : 0;
            return stage(task, StagedEvent::Kind::End, event);
        case Kind::Instant: return message(task.track, MessageKind::Instant);
        case Kind::AsyncInstant:
            return message(builder_.asyncTrack(processOf(event, task), event.detail), MessageKind::Instant);
        case Kind::Counter:
            return builder_.addCounterPoint(builder_.counter(processOf(event, task), event.name),
                                            {event.time, std::bit_cast<double>(event.value)});
        case Kind::AsyncBegin:
        case Kind::AsyncEnd: {
            AsyncEdge edge{.time = event.time,
                           .offset = event.offset,
                           .process = processOf(event, task),
                           .trackName = event.detail,
                           .isBegin = event.kind == Kind::AsyncBegin};
            edge.key = hashNumbers({raw(edge.process), raw(event.detail), static_cast<std::uint64_t>(event.value)});
            // Perfetto takes a second begin with the same name and cookie for a repeat of the first.
            if (const std::uint64_t cookie = hashNumbers({edge.key, raw(event.name)});
                event.detail == StringId::Empty) {
                if (!edge.isBegin) openCookies_.erase(cookie);
                else if (!openCookies_.insert(cookie).second)
                    return builder_.trace().problems.report(problem::kBadValue, event.offset,
                                                            "a second begin of an open async zone");
            }
            if (edge.isBegin || event.name != StringId::Empty) edge.facts.site = builder_.site(event.name);
            if (edge.isBegin) {
                const Arg cookie{builder_.intern("cookie"), ArgValue::ofInt(event.value)};
                edge.facts.args = builder_.trace().args.add({&cookie, 1});
                edge.facts.note = builder_.note({.thread = task.track});
            }
            return builder_.addAsyncEdge(edge);
        }
        default: return message(task.track, MessageKind::Text);
    }
}

FlowPoint Markers::binderZone(Task& task, const Event& event, std::string_view name, bool lasts, ArgsId args) {
    const ZoneFacts facts{
        .site = builder_.site(builder_.intern(name)), .category = builder_.intern("binder"), .args = args};
    stage(task, StagedEvent::Kind::Begin, event, facts);
    if (lasts) task.openBinderZones.push_back(event.kind == Kind::BinderCall);
    else stage(task, StagedEvent::Kind::End, event);
    return {.time = event.time,
            .offset = event.offset,
            .track = task.track,
            .site = facts.site,
            .binding = FlowPoint::Binding::Own};
}

void Markers::endBinderZone(Task& task, const Event& event, ArgsId args) {
    // With no begin, an end would close one of the program's own zones.
    if (task.openBinderZones.empty()) return builder_.trace().problems.report(problem::kStrayEnd, event.offset);
    task.openBinderZones.pop_back();
    stage(task, StagedEvent::Kind::End, event, {.args = args});
}

void Markers::binder(const Event& event) {
    Task& task = tasks_[tasks_.thread(event.tid)];
    if (event.kind == Kind::BinderCode) return binderCode(event, task);
    task.sent = event.kind == Kind::BinderOneWay || event.kind == Kind::BinderReply ? Task::Sent::WithoutZone
                                                                                    : Task::Sent::Nothing;
    if (event.kind == Kind::BinderReceived) return binderReceived(event, task);
    Transaction sent{.kind = event.kind, .args = static_cast<ArgsId>(event.value)};
    const bool waits = event.kind == Kind::BinderCall;
    if (event.kind == Kind::BinderReply) endBinderZone(task, event, sent.args);
    else
        sent.origin =
            binderZone(task, event, waits ? "binder transaction" : "binder transaction async", waits, sent.args);
    transactions_.insert_or_assign(event.subject, sent);
}

/// The numbers are those of Linux's android/binder.h. A call that fails gets no reply to end it.
void Markers::binderCode(const Event& event, Task& task) {
    switch (event.value) {
        case 0x40406300:  // BC_TRANSACTION
        case 0x40486311:  // BC_TRANSACTION_SG
            task.sent = Task::Sent::WithoutZone;
            return;
        case 0x40406301:  // BC_REPLY
        case 0x40486312:  // BC_REPLY_SG
            task.sent = Task::Sent::Reply;
            return;
        case 0x7206:  // BR_TRANSACTION_COMPLETE
        case 0x7213:  // BR_ONEWAY_SPAM_SUSPECT
            task.sent = Task::Sent::Nothing;
            return;
        case 0x7205:  // BR_DEAD_REPLY
        case 0x7211:  // BR_FAILED_REPLY
        case 0x7212:  // BR_FROZEN_REPLY
        case 0x7214: {  // BR_TRANSACTION_PENDING_FROZEN
            const Task::Sent sent = std::exchange(task.sent, Task::Sent::Nothing);
            if (!task.openBinderZones.empty() &&
                sent == (task.openBinderZones.back() ? Task::Sent::Nothing : Task::Sent::Reply))
                endBinderZone(task, event, ArgsId::None);
            return;
        }
        default: return;
    }
}

void Markers::binderReceived(const Event& event, Task& task) {
    const auto entry = transactions_.extract(event.subject);
    if (!entry) return builder_.trace().problems.report(problem::kUnboundFlow, event.offset);
    Transaction sent = entry.mapped();
    if (sent.kind == Kind::BinderReply) return endBinderZone(task, event, ArgsId::None);
    FlowPoint target = sent.kind == Kind::BinderCall ? binderZone(task, event, "binder reply", true, ArgsId::None)
                                                     : binderZone(task, event, "binder async rcv", false, sent.args);
    target.role = FlowPoint::Role::Last;
    target.key = sent.origin.key = hashText("binder", ++flowCount_);
    builder_.addFlowPoint(sent.origin);
    builder_.addFlowPoint(target);
}

}  // namespace zs::system
