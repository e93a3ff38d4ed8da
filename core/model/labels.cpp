#include "core/model/labels.h"

#include <fmt/core.h>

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
    const StringId label = trace.note(note).label;
    return label == StringId::Empty ? trace.name(site) : trace.strings[label];
}

std::string sourceLocation(const Trace& trace, StringId file, std::uint32_t line) {
    if (file == StringId::Empty || line == 0) return std::string(trace.strings[file]);
    return fmt::format("{}:{}", trace.strings[file], line);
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
