#include "core/model/labels.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/units.h"

namespace zs {
namespace {

std::string nameOr(const Trace& trace, StringId name, const Ident& ident, std::string_view noun) {
    if (name != StringId::Empty) return std::string(trace.strings[name]);
    if (!ident.isText) return fmt::format("{} {}", noun, ident.number);
    return std::string(ident.text == StringId::Empty ? noun : trace.strings[ident.text]);
}

}  // namespace

std::string identText(const Trace& trace, const Ident& ident) {
    return ident.isText ? std::string(trace.strings[ident.text]) : std::to_string(ident.number);
}

std::string processName(const Trace& trace, ProcessId id) {
    return nameOr(trace, trace.process(id).name, trace.process(id).pid, "Process");
}

std::string trackName(const Trace& trace, TrackId id) {
    const Track& track = trace.track(id);
    if (track.kind != TrackKind::Thread) return std::string(trace.strings[track.name]);
    return nameOr(trace, track.name, track.tid, "Thread");
}

std::string trackTitle(const Trace& trace, TrackId id) {
    const Track& track = trace.track(id);
    std::string title = trackName(trace, id);
    if (track.kind == TrackKind::Thread && track.name != StringId::Empty)
        title += fmt::format(" ({})", identText(trace, track.tid));
    return trace.processes.size() > 1 ? fmt::format("{} · {}", title, processName(trace, track.process)) : title;
}

std::string_view zoneLabel(const Trace& trace, SiteId site, NoteId note) {
    const SiteId label = trace.note(note).label;
    return trace.name(label == SiteId::None ? site : label);
}

std::string sourceLocation(const Trace& trace, StringId file, std::uint32_t line) {
    if (file == StringId::Empty || line == 0) return std::string(trace.strings[file]);
    return fmt::format("{}:{}", trace.strings[file], line);
}

std::string systemThreadTitle(const Trace& trace, SystemThreadId id) {
    const SystemThread& thread = trace.systemThreads[raw(id)];
    if (thread.track != TrackId::None) return trackName(trace, thread.track);
    const std::string name = nameOr(trace, thread.name, {.number = thread.tid}, "Thread");
    const bool namesProcess = !thread.own && thread.processName != thread.name && thread.processName != StringId::Empty;
    return namesProcess ? fmt::format("{} · {}", name, trace.strings[thread.processName]) : name;
}

std::string counterValueText(const Counter& counter, double value, TimeUnit unit) {
    switch (counter.unit) {
        case CounterUnit::Bytes: return formatBytes(value);
        case CounterUnit::Percent: return fmt::format("{:.4g}%", value);
        case CounterUnit::Watts: return fmt::format("{:.4g} W", value);
        case CounterUnit::Nanoseconds:
            return std::abs(value) < kTimeLimit ? formatDuration(std::llround(value), unit) : formatNumber(value);
        case CounterUnit::Kilohertz:
            return value < 1e6 ? fmt::format("{:.0f} MHz", value / 1e3) : fmt::format("{:.2f} GHz", value / 1e6);
        case CounterUnit::IdleState: return value < 0 ? "awake" : "idle state " + formatNumber(value);
        default: return formatNumber(value) + (counter.unitName.empty() ? "" : " " + counter.unitName);
    }
}

std::string argsText(const Trace& trace, ArgsId args) {
    std::string text;
    for (const Arg& arg : trace.args.list(args)) {
        text += fmt::format("{}{}={}", text.empty() ? "" : ", ", shortKey(trace.strings[arg.key]),
                            arg.value.toString(trace.strings));
    }
    return text;
}

}  // namespace zs
