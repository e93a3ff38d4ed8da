
#include "core/analysis/work.h"
#include "core/model/labels.h"
#include "ui/panels/findings.h"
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

std::vector<TrackId> busiestOf(const Trace& trace, bool /*key*/, const std::stop_token& /*stop*/) {
    std::vector<TrackId> busiest;
    const std::vector<double> work = workByTrack(trace);
    for (std::uint32_t id = 0; id < work.size(); ++id) {
        if (work[id] > 0 && (trace.tracks[id].kind == TrackKind::Thread || trace.tracks[id].kind == TrackKind::Gpu))
            busiest.push_back(TrackId{id});
    }
    std::ranges::stable_sort(busiest, std::greater(), [&](TrackId id) { return work[raw(id)]; });
    busiest.resize(busiest.size() < 2 ? 0 : std::min(busiest.size(), kSomeLines));
    // Among themselves, by the figure that is shown.
    std::ranges::stable_sort(busiest, std::greater(), [&](TrackId id) {
        return std::pair(trace.track(id).schedule.runningTime(kAllTime), trace.track(id).zoneCount);
    });
    return busiest;
}

class OverviewPanel final : public Panel {
public:
    void draw(Context& context) override {
        id_ = 0;
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(8), px(5)});
        drawSubject(context);
        const auto sections = findings_.sections(context);
        if (!sections) paragraph(findings_.errorOr(tr("Counting…")), color::kMuted);
        for (const report::Section& section : sections.value_or(std::vector<report::Section>()))
            drawSection(context, section, sections->size() > 3);
        if (const auto& busiest = context.compute(busiest_, true, busiestOf); busiest && sections)
            drawBusiest(context, *busiest);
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

    void drawSection(Context& context, const report::Section& section, bool isCrowded) {
        heading(section.title);
        // The rows of the hitches say what their summary would.
        const Hitches& hitches = findings_.findings().hitches;
        const bool isHitches = section.key == "hitches" && hitches.count > 0;
        if (isHitches)
            paragraph(tr("{}, by cause and cost", hitches.frames ? tr.counted(hitches.count, "slow frame")
                                                                 : tr.counted(hitches.count, "slow zone")),
                      color::kMuted);
        else if (!section.summary.empty()) paragraph(section.summary, color::kMuted);
        const bool isWide = section.key == "gpu_steps" || section.key == "pipeline";
        const std::size_t most = isWide                                                         ? 0
                                 : isHitches || (!isCrowded && section.key != "longest_frames") ? kSomeLines
                                                                                                : kFewLines;
        for (std::size_t row = 0; row < std::min(section.table.rows, most); ++row) {
            const report::Lead lead = section.leadOf(row);
            if (lead.hasExplanation && drawWhy()) followLead(context, lead, true);
            if (lead.site != SiteId::None) swatch(nameColor(context.trace, lead.site));
            if (link(id_++, labelOf(section, row), briefOf(section, row))) followLead(context, lead, false);
        }
        if (isWide && textLink(id_++, section.key == "pipeline" ? tr("Each node, and the latency") : tr("Each step")))
            showReport(context, section.key);
    }

    /// At the start of a line.
    bool drawWhy() {
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
        const bool pressed = textLink(id_++, tr("Why?"));
        ImGui::PopStyleVar();
        ImGui::SameLine();
        return pressed;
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
        const std::vector<Problem> faults = faultsOf(context.trace);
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
        for (const char* key : {"report", "statistics", "flame", "messages", "sql"}) {
            const PanelKind& kind = *findPanelKind(key);
            if (kind.key == "messages" && context.trace.messages.empty()) continue;
            if (!std::exchange(isFirst, false)) sameLineIfFits(buttonWidth("", tr(kind.title)));
            if (button("", tr(kind.title), kind.traits.shortcut.text())) context.panels.open(key);
        }
    }

    int id_ = 0;
    FindingsJob findings_{kSomeLines};
    Computed<bool, std::vector<TrackId>> busiest_;
};

}  // namespace

extern const PanelKind kOverviewPanel =
    kindOf<OverviewPanel>("overview", translatable("Overview"), icon::kOverview, Dock::Side);

}  // namespace zs::ui
