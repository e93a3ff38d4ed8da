#include <array>
#include <cmath>

#include "core/analysis/busy.h"
#include "core/analysis/text_match.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/panels/filter_controls.h"
#include "ui/panels/links.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/list_table.h"

namespace zs::ui {
namespace {

struct LoadQuery {
    Filter filter;
    std::string words;
    bool operator==(const LoadQuery&) const = default;
};

struct Loads {
    TimeRange range;
    std::vector<TrackLoad> tracks;  ///< Busiest first.
};

Loads computeLoads(const Trace& trace, const LoadQuery& query, const std::stop_token& stop) {
    constexpr std::size_t kMostGaps = 50;
    const WordFilter words(query.words);
    const auto& [range, hidden] = query.filter;
    const TimeRange known = trace.known();
    Loads loads{{std::clamp(range.start, known.start, known.end), std::clamp(range.end, known.start, known.end)}};
    for (std::uint32_t id = 0; id < trace.tracks.size(); ++id) {
        if (hidden.contains(TrackId{id}) || (!words.empty() && !words(trackTitle(trace, TrackId{id})))) continue;
        if (auto load = loadOf(trace, TrackId{id}, loads.range, kMostGaps, stop))
            loads.tracks.push_back(std::move(*load));
    }
    std::ranges::stable_sort(loads.tracks, std::greater(), &TrackLoad::busy);
    return loads;
}

class BusyPanel final : public Panel {
public:
    void choose(TrackId track) {
        words_.clear();
        chosen_ = track;
        revealsChosen_ = true;
    }

    void draw(Context& context) override {
        textField("Filter tracks", words_, px(170));
        drawFilter(context.session);
        const auto& loads = context.compute(loads_, {context.session.filter(), words_}, computeLoads);
        if (!loads) return placeholder(loads_.errorOr("Counting…"));
        ImGui::SameLine();
        textRight("Busy is in a zone, or on a core for a thread with no zones", color::kMuted);
        if (loads->tracks.empty()) return placeholder("There are no tracks with zones here.");

        const auto found =
            std::ranges::find_if(loads->tracks, [&](const TrackLoad& load) { return load.track == chosen_; });
        const auto row = static_cast<std::size_t>(found == loads->tracks.end() ? 0 : found - loads->tracks.begin());
        if (loads_.current() && std::exchange(revealsChosen_, false)) tracks_.reveal(row);
        const ImVec2 room = ImGui::GetContentRegionAvail();
        beginRegion(
            "loads",
            {std::round(room.x - std::min(px(context.options.absoluteTimes ? 340 : 260), room.x / 2.5F)), room.y},
            false, false);
        drawTracks(context, *loads, row);
        ImGui::EndChild();
        ImGui::SameLine();
        drawGaps(context.session, loads->tracks[row]);
    }

private:
    void drawTracks(Context& context, const Loads& loads, std::size_t chosen) {
        constexpr std::array<ListColumn, 5> kColumns{{{"Track"},
                                                      {"Busy", 70, true},
                                                      {"Busy for", 70, true},
                                                      {"Longest gap", 84, true},
                                                      {"On a core", 70, true}}};
        const bool hasRuns = context.trace.hasSchedules;
        const auto share = [&](Nanos time) { return formatPercent(time, loads.range.length()); };
        const auto clicked = tracks_.draw(
            "tracks", 0,
            {.columns = std::span(kColumns).first(hasRuns ? 5 : 4),
             .rows = loads.tracks.size(),
             .drawRow =
                 [&](std::size_t row) {
                     const TrackLoad& load = loads.tracks[row];
                     ListTable::textCell(trackTitle(context.trace, load.track));
                     ListTable::nextCell();
                     drawShareBar(static_cast<float>(load.busy) /
                                  static_cast<float>(std::max<Nanos>(loads.range.length(), 1)));
                     textRight(share(load.busy));
                     ListTable::figureCell(formatDuration(load.busy));
                     ListTable::figureCell(load.gaps.empty() ? "–" : formatDuration(load.gaps.front().length()));
                     if (hasRuns) ListTable::figureCell(load.running ? share(*load.running) : "–");
                 },
             .isSelected = [&](std::size_t row) { return row == chosen; }});
        if (!clicked) return;
        chosen_ = loads.tracks[*clicked].track;
        context.session.scrollTo(loads.tracks[*clicked].track);
    }

    void drawGaps(Session& session, const TrackLoad& load) {
        constexpr std::array<ListColumn, 2> kColumns{{{"Idle from"}, {"For", 70, true}}};
        const auto clicked =
            gaps_.draw("gaps", 0, {.columns = kColumns, .rows = load.gaps.size(), .drawRow = [&](std::size_t row) {
                                       ListTable::textCell(session.timeText(load.gaps[row].start), color::kMuted);
                                       ListTable::figureCell(formatDuration(load.gaps[row].length()));
                                   }});
        if (!clicked) return;
        // Either would change the range, and with it this list.
        if (session.selection.scope != RangeScope::Measured) session.selection.measured = load.gaps[*clicked];
        if (session.selection.scope != RangeScope::Visible) session.camera.frame(load.gaps[*clicked], 0.3);
        session.scrollTo(load.track);
    }

    std::string words_;
    bool revealsChosen_ = false;
    Computed<LoadQuery, Loads> loads_;
    std::optional<TrackId> chosen_;
    ListTable tracks_;
    ListTable gaps_;
};

}  // namespace

extern const PanelKind kBusyPanel{
    "busy", "Busy", icon::kTable, Dock::Drawer, makePanel<BusyPanel>, {.sumsZones = true}};

void showBusy(const Context& context, TrackId track) {
    if (context.session.selection.hidden.contains(track)) context.session.selection.clearFilter();
    context.panels.open<BusyPanel>("busy").choose(track);
}

}  // namespace zs::ui
