#include "ui/zone_look.h"

#include <fmt/core.h>

#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

void drawFirstArgs(const Trace& trace, ArgsId id) {
    constexpr std::size_t kMost = 8;
    const std::vector<Arg> args = trace.args.list(id);
    if (!args.empty()) ImGui::Separator();
    for (const Arg& arg : std::span(args).first(std::min(args.size(), kMost)))
        figure(shortKey(trace.strings[arg.key]), arg.value.toString(trace.strings));
    if (args.size() > kMost) text(fmt::format("and {} more", args.size() - kMost), color::kFaint);
}

}  // namespace

ImU32 nameColor(const Trace& trace, SiteId site) {
    return paletteColor(std::hash<std::string_view>()(trace.name(site)));
}

ImU32 trackColor(TrackId track) { return paletteColor(raw(track)); }

ImU32 messageColor(const Message& message) { return message.color ? readable(rgb(message.color.rgb())) : color::kText; }

void drawZoneTimes(const Trace& trace, ZoneId id) {
    const Zone zone = trace.zone(id);
    if (zone.unfinished) return figure("Time", "never ended", "at least " + formatDuration(zone.duration));
    const auto part = [&](std::string_view label, Nanos time) {
        figure(label, formatDuration(time),
               zone.duration == 0 ? "" : formatPercent(static_cast<double>(time), static_cast<double>(zone.duration)));
    };
    figure("Time", formatDuration(zone.duration));
    part("Self", zone.selfTime());
    if (const auto running = trace.runningTime(id)) part("Running", *running);
}

void drawZoneTooltip(const Session& session, ZoneId id) {
    const Trace& trace = *session.trace;
    const Zone zone = trace.zone(id);
    const Site& site = trace.site(zone.facts.site);
    paragraph(zoneLabel(trace, zone.facts.site, zone.facts.note), color::kText, Face::Bold);
    if (zone.facts.category != StringId::Empty) text(trace.strings[zone.facts.category], color::kMuted);
    if (site.file != StringId::Empty) text(sourceLocation(trace, site.file, site.line), color::kMuted);
    drawZoneTimes(trace, id);
    figure("Start", session.timeText(zone.start));
    if (const StringId note = trace.note(zone.facts.note).text; note != StringId::Empty)
        paragraph(trace.strings[note], color::kAccent);
    drawFirstArgs(trace, zone.facts.args);
}

void drawMessageTooltip(const Session& session, const Message& message) {
    paragraph(session.trace->strings[message.text], messageColor(message), Face::Bold);
    figure("At", session.timeText(message.time));
    drawFirstArgs(*session.trace, message.args);
}

std::string zoneAsText(const Session& session, ZoneId id) {
    const Trace& trace = *session.trace;
    const Zone zone = trace.zone(id);
    std::string out = fmt::format("{}\ntrack: {}\nstart: {}\n", zoneLabel(trace, zone.facts.site, zone.facts.note),
                                  trackTitle(trace, trace.lane(id.lane).track()), session.timeText(zone.start));
    if (zone.unfinished) out += "time: never ended\n";
    else out += fmt::format("time: {}\nself: {}\n", formatInstant(zone.duration), formatInstant(zone.selfTime()));
    if (const auto running = trace.runningTime(id)) out += fmt::format("running: {}\n", formatInstant(*running));
    for (const Arg& arg : trace.args.list(zone.facts.args))
        out += fmt::format("{}: {}\n", shortKey(trace.strings[arg.key]), arg.value.toString(trace.strings));
    return out;
}

}  // namespace zs::ui
