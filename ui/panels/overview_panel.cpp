

#include "core/analysis/overview.h"
#include "core/analysis/samples.h"
#include "core/analysis/work.h"
#include "core/model/labels.h"
#include "ui/panels/links.h"
#include "ui/panels/panels.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

constexpr std::size_t kFewLines = 3;
constexpr std::size_t kSomeLines = 5;

struct Digest {
    Standouts zones;
    std::vector<SampledFunction> functions;
    std::int64_t sampledWeight = 0;
    std::vector<TrackId> busiest;
};

Digest digestOf(const Trace& trace, bool /*key*/, const std::stop_token& stop) {
    Digest digest{findStandouts(trace, kSomeLines, stop)};
    if (const std::optional<SampleSetId> set = trace.hasTimes() ? trace.mainSamples() : std::nullopt) {
        digest.functions = sampledFunctions(trace, *set, kAllTime, stop);
        for (const SampledFunction& function : digest.functions) digest.sampledWeight += function.selfWeight;
        digest.functions.resize(std::min(digest.functions.size(), trace.zoneCount > 0 ? kFewLines : kSomeLines));
    }
    const std::vector<double> work = workByTrack(trace);
    for (std::uint32_t id = 0; id < work.size(); ++id) {
        if (work[id] > 0 && (trace.tracks[id].kind == TrackKind::Thread || trace.tracks[id].kind == TrackKind::Gpu))
            digest.busiest.push_back(TrackId{id});
    }
    std::ranges::stable_sort(digest.busiest, std::greater(), [&](TrackId id) { return work[raw(id)]; });
    digest.busiest.resize(digest.busiest.size() < 2 ? 0 : std::min(digest.busiest.size(), kSomeLines));
    // Among themselves, by the figure that is shown.
    std::ranges::stable_sort(digest.busiest, std::greater(), [&](TrackId id) {
        return std::pair(trace.track(id).schedule.runningTime(kAllTime), trace.track(id).zoneCount);
    });
    return digest;
}

std::string timesTheMedian(Nanos time, Nanos median) {
    const double ratio = static_cast<double>(time) / static_cast<double>(std::max<Nanos>(median, 1));
    return fmt::format("{} · {:.{}f}×", durationText(time), ratio, ratio < 10 ? 1 : 0);
}

class OverviewPanel final : public Panel {
public:
    void draw(Context& context) override {
        id_ = 0;
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(8), px(5)});
        drawSubject(context);
        if (context.session.frameSets.chosen() != nullptr) drawFrames(context);
        if (const auto& digest = context.compute(digest_, true, digestOf)) {
            drawSteps(context, digest->zones.steps);
            drawCostliest(context, *digest);
            drawBusiest(context, digest->busiest);
        } else {
            paragraph(digest_.errorOr(tr("Counting…")), color::kMuted);
        }
        drawFaults(context);
        drawWaysOn(context);
        ImGui::PopStyleVar();
    }

private:
    void drawSubject(Context& context) {
        const Trace& trace = context.trace;
        text(context.session.title, color::kText, Face::Bold);
        bool isFirst = true;
        const auto add = [&](std::uint64_t count, const std::string& counted) {
            if (count == 0) return;
            if (!std::exchange(isFirst, false)) sameLineIfFits(textWidth(counted) + px(4), px(14));
            text(counted, color::kMuted);
        };
        add(trace.hasTimes() ? 1 : 0, durationText(context.session.bulk.time.length()));
        add(trace.zoneCount, tr.counted(trace.zoneCount, "zone"));
        add(trace.threadCount(), tr.counted(trace.threadCount(), "thread"));
        add(trace.processCount() > 1 ? 1 : 0, tr.counted(trace.processCount(), "process"));
        add(trace.cpus.size(), tr.counted(trace.cpus.size(), "core"));
        add(trace.hasTimes() ? trace.sampleCount() : 0, tr.counted(trace.sampleCount(), "sample"));
        add(trace.counters.size(), tr.counted(trace.counters.size(), "counter"));
        add(trace.messages.size(), tr.counted(trace.messages.size(), "message"));

        if (const auto& crash = trace.crash()) {
            text(icon::kWarning, color::kError);
            ImGui::SameLine();
            if (link(id_++, tr("The program crashed"), trace.strings[crash->reason])) context.panels.open("info");
        }
    }

    void drawFrames(Context& context) {
        const FrameSets& sets = context.session.frameSets;
        const std::shared_ptr<const FrameSet>& set = sets.entries[sets.chosenIndex].set;
        const auto& times = frameTimes_.get(
            context.workers, set, [](const std::shared_ptr<const FrameSet>& own, const std::stop_token& /*stop*/) {
                return frameTimes(*own);
            });
        if (!times || times->size() < 2) return;
        heading(tr("Longest frames"));
        const std::size_t hitches = times->size() - times->countBelow(2 * times->median() + 1);
        paragraph(tr("Median {}; {} of {} took over twice that", durationText(times->median()), formatCount(hitches),
                     formatCount(times->size())),
                  color::kMuted);
        for (const ZoneIndex frame : longestFrames(*set, kFewLines)) {
            const TimeRange time = set->frames.range(frame);
            if (drawWhy()) {
                context.session.camera.frame(time);
                explain(context, {.frames = set, .frame = frame});
            }
            if (link(id_++, set->frameTitle(frame, tr), timesTheMedian(time.length(), times->median())))
                context.session.camera.frame(time);
        }
    }

    void drawSteps(Context& context, const Standouts::Steps& steps) {
        if (steps.longest.empty()) return;
        heading(tr("Longest steps"));
        paragraph(tr("Median {}, of {}", durationText(steps.median), tr.counted(steps.count, "step")), color::kMuted);
        for (const ZoneId id : std::span(steps.longest).first(std::min(steps.longest.size(), kFewLines))) {
            if (link(id_++, context.trace.nameOf(id), timesTheMedian(context.trace.zone(id).duration, steps.median)))
                context.session.goTo(id);
        }
    }

    /// At the start of a line.
    bool drawWhy() {
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
        const bool pressed = textLink(id_++, tr("Why?"));
        ImGui::PopStyleVar();
        ImGui::SameLine();
        return pressed;
    }

    void drawCostliest(Context& context, const Digest& digest) {
        const Trace& trace = context.trace;
        if (!digest.zones.costliest.empty()) heading(tr("Most self time"));
        for (const SiteFigures& zone : digest.zones.costliest) {
            swatch(nameColor(trace, zone.site));
            if (!link(id_++, functionText(context, trace.site(zone.site).name),
                      durationText(zone.self) + " · " + formatPercent(zone.self, digest.zones.selfTime)))
                continue;
            if (trace.hasTimes()) findSite(context, zone.site);
            else showCalls(context, trace.site(zone.site).name, trace.callTotals());
        }
        if (!digest.functions.empty()) heading(tr("Most sampled"));
        for (const SampledFunction& function : digest.functions) {
            if (link(id_++, functionText(context, function.frame.function),
                     formatPercent(function.selfWeight, digest.sampledWeight)))
                showCalls(context, function.frame.function, trace.mainSamples());
        }
    }

    void drawBusiest(Context& context, std::span<const TrackId> tracks) {
        const Trace& trace = context.trace;
        if (!tracks.empty()) heading(tr("Busiest threads"));
        for (const TrackId id : tracks) {
            const Track& track = trace.track(id);
            const std::optional<Nanos> running = track.schedule.runningTime(kAllTime);
            if (link(id_++,
                     trace.processCount() > 1 && trackName(trace, id) != processName(trace, track.process)
                         ? trackName(trace, id) + " · " + processName(trace, track.process)
                         : trackName(trace, id),
                     running               ? tr("{} on the cores", durationText(*running))
                     : track.zoneCount > 0 ? tr.counted(track.zoneCount, "zone")
                                           : ""))
                context.session.scrollTarget = {.heading = context.session.outline.nodeOf(id)};
        }
    }

    void drawFaults(Context& context) {
        std::vector<Problem> faults = context.trace.problems.list();
        // A recording that is stopped leaves zones open and flows loose, and that is no fault.
        std::erase_if(faults, [](const Problem& each) {
            return each.kind == problem::kUnsupported.key || each.kind == problem::kUnfinishedZone.key ||
                   each.kind == problem::kUnboundFlow.key || each.kind == problem::kStrayEnd.key;
        });
        if (!faults.empty()) heading(tr("Problems"));
        for (const Problem& fault : std::span(faults).first(std::min(faults.size(), kFewLines))) {
            text(icon::kWarning, color::kWarning);
            ImGui::SameLine();
            if (link(id_++, problemText(fault), formatCount(fault.count))) context.panels.open("problems");
        }
    }

    static void drawWaysOn(Context& context) {
        heading(tr("Look further"));
        bool isFirst = true;
        for (const char* key : {"statistics", "flame", "messages", "sql"}) {
            const PanelKind& kind = *findPanelKind(key);
            if (kind.key == "messages" && context.trace.messages.empty()) continue;
            if (!std::exchange(isFirst, false)) sameLineIfFits(buttonWidth("", tr(kind.title)));
            if (button("", tr(kind.title), kind.traits.shortcut.text())) context.panels.open(key);
        }
    }

    int id_ = 0;
    Computed<bool, Digest> digest_;
    Computed<std::shared_ptr<const FrameSet>, Distribution> frameTimes_;
};

}  // namespace

extern const PanelKind kOverviewPanel =
    kindOf<OverviewPanel>("overview", translatable("Overview"), icon::kOverview, Dock::Side);

}  // namespace zs::ui
