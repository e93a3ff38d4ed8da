#include "ui/zone_look.h"

#include <fmt/core.h>

#include "core/analysis/stacks.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/widgets/layout.h"

namespace zs::ui {
namespace {

constexpr std::size_t kTooltipFrames = 20;

void drawFirstArgs(const Trace& trace, ArgsId id) {
    constexpr std::size_t kMost = 8;
    const std::vector<Arg> args = trace.args.list(id);
    if (!args.empty()) ImGui::Separator();
    for (const Arg& arg : std::span(args).first(std::min(args.size(), kMost)))
        figure(shortKey(trace.strings[arg.key]), arg.value.toString(trace.strings));
    if (args.size() > kMost) text(tr("and {} more", args.size() - kMost), color::kFaint);
}

}  // namespace

ImU32 nameColor(const Trace& trace, SiteId id) {
    const Site& site = trace.site(id);
    if (site.color) return ownColor(site.color);
    const ImU32 tint = paletteColor(hashText(trace.name(id)));
    if (site.kind == SiteKind::SampledKernel) return mix(color::kKernelSample, color::kCanvas, 110);
    return site.kind == SiteKind::Sampled ? mix(tint, color::kKernelSample, 150) : tint;
}

ImU32 ownColor(Color color) {
    const ImU32 own = mix(rgb(color.rgb()), rgb(0x384052), 48);
    // A middle tone goes a little darker, if its label can then be white as the others are.
    for (unsigned parts = 0; parts <= 56; parts += 8) {
        if (textColorOn(mix(own, IM_COL32_BLACK, parts)) == IM_COL32_WHITE) return mix(own, IM_COL32_BLACK, parts);
    }
    return own;
}

ImU32 trackColor(TrackId track) { return paletteColor(raw(track)); }

ImU32 messageColor(const Message& message) {
    if (message.color) return readable(rgb(message.color.rgb()));
    if (message.severity < Severity::Info) return color::kMuted;
    return message.severity == Severity::Info      ? color::kText
           : message.severity == Severity::Warning ? color::kWarning
                                                   : color::kError;
}

void drawSiteName(const Trace& trace, SiteId id, bool withPlace, std::string_view title) {
    const Site& site = trace.site(id);
    swatch(nameColor(trace, id));
    text(title.empty() ? trace.name(id) : title);
    if (!withPlace || site.file == StringId::Empty || site.file == site.name) return;
    ImGui::SameLine();
    text(fileName(sourceLocation(trace, site.file, site.line)), color::kFaint);
}

void drawZoneTimes(const Trace& trace, ZoneId id) {
    const Zone zone = trace.zone(id);
    if (zone.unfinished)
        return figure(tr("Time"), unfinishedText(trace), tr("at least {}", durationText(zone.duration)));
    const auto part = [&](std::string_view label, Nanos time) {
        figure(label, durationText(time), zone.duration == 0 ? "" : formatPercent(time, zone.duration));
    };
    figure(tr("Time"), durationText(zone.duration));
    part(tr("Self"), zone.selfTime());
    if (const auto running = trace.runningTime(id)) part(tr("Running"), *running);
}

void drawZoneTooltip(const Trace& trace, ZoneId id) {
    const Zone zone = trace.zone(id);
    const Site& site = trace.site(zone.facts.site);
    paragraph(zoneLabel(trace, zone.facts.site, zone.facts.note), color::kText, Face::Bold);
    if (zone.facts.category != StringId::Empty) text(trace.strings[zone.facts.category], color::kMuted);
    if (site.file != StringId::Empty) text(sourceLocation(trace, site.file, site.line), color::kMuted);
    const TrackId track = trace.lane(id.lane).track();
    if (trace.track(track).kind == TrackKind::Sampled) text(tr("Estimated from stack samples"), color::kSample);
    if (trace.isSummary(track)) text(tr("Repeats time that is shown elsewhere; not counted as work"), color::kSample);
    if (trace.isOutsidePart(zone.facts.site)) text(tr("The zones that were cut away here, added up"), color::kSample);
    drawZoneTimes(trace, id);
    if (trace.note(zone.facts.note).issued != TimeRange())
        figure(tr("Issued"), durationText(zone.start - trace.note(zone.facts.note).issued.start), tr("earlier"));
    figure(tr("Start"), timeText(zone.start));
    if (const StringId note = trace.note(zone.facts.note).text; note != StringId::Empty)
        paragraph(trace.strings[note], color::kAccent);
    drawFirstArgs(trace, zone.facts.args);
}

void drawMessageTooltip(const Context& context, const Message& message) {
    paragraph(context.trace.strings[message.text], messageColor(message), Face::Bold);
    figure(tr("At"), timeText(message.time));
    drawFirstArgs(context.trace, message.args);
    drawTooltipStack(context, withoutProfilerFrames(context.trace, message.stack));
}

std::string functionText(const Context& context, StringId function) {
    const std::string_view name = context.trace.strings[function];
    return context.options.shorten == ShortenMode::Disabled ? std::string(name) : normalizeName(name);
}

void drawCallStack(const Context& context, StackId stack, std::size_t limit) {
    const Trace& trace = context.trace;
    const std::vector<StackFrame> frames = trace.stacks.unwind(stack);
    for (const StackFrame& frame : std::span(frames).first(std::min(limit, frames.size()))) {
        text(functionText(context, frame.function), frame.inKernel ? color::kMuted : color::kText);
        ImGui::SameLine();
        text(fileName(frame.line != 0 ? sourceLocation(trace, frame.file, frame.line)
                                      : std::string(trace.strings[frame.image])),
             color::kFaint);
    }
    if (frames.size() > limit) text(tr("and {}", tr.counted(frames.size() - limit, "more frame")), color::kFaint);
}

void drawTooltipStack(const Context& context, StackId stack) {
    if (stack == StackId::None) return;
    ImGui::Separator();
    drawCallStack(context, stack, kTooltipFrames);
}

void drawStackTooltip(const Context& context, StackId stack) {
    if (stack != StackId::None)
        tooltip([&] { drawCallStack(context, withoutProfilerFrames(context.trace, stack), kTooltipFrames); });
}

std::string problemText(const Problem& problem) {
    const std::string_view message = problem.message;
    for (std::size_t end = message.size(); end != std::string_view::npos && end > 0;
         end = message.rfind(": ", end - 1)) {
        const std::string_view sentence = tr(message.substr(0, end));
        if (sentence != message.substr(0, end)) return std::string(sentence).append(message.substr(end));
    }
    return problem.message;
}

std::string sampleSetTitle(const SampleSet& set) {
    return set == SampleSet::running() ? tr("Samples") : set == SampleSet::waits() ? tr("Waits") : set.name;
}

std::string weightText(std::int64_t weight, SampleUnit unit) {
    return unit == SampleUnit::Nanoseconds ? durationText(weight)
           : unit == SampleUnit::Bytes     ? formatBytes(weight)
                                           : formatCount(static_cast<std::uint64_t>(weight));
}

std::string lifetimeText(const Allocation& allocation) {
    return allocation.freed == Allocation::kNeverFreed ? tr("never freed")
                                                       : durationText(allocation.freed - allocation.time);
}

std::string zoneAsText(const Trace& trace, ZoneId id) {
    const Zone zone = trace.zone(id);
    std::string out = fmt::format("{}\ntrack: {}\nstart: {}\n", zoneLabel(trace, zone.facts.site, zone.facts.note),
                                  trackTitle(trace, trace.lane(id.lane).track()), timeText(zone.start));
    if (zone.unfinished) out += "time: never ended\n";
    else out += fmt::format("time: {}\nself: {}\n", exactText(zone.duration), exactText(zone.selfTime()));
    if (const auto running = trace.runningTime(id)) out += fmt::format("running: {}\n", exactText(*running));
    for (const Arg& arg : trace.args.list(zone.facts.args))
        out += fmt::format("{}: {}\n", shortKey(trace.strings[arg.key]), arg.value.toString(trace.strings));
    return out;
}

}  // namespace zs::ui
