#include <array>
#include <cmath>

#include "core/analysis/busy.h"
#include "core/analysis/text_match.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/panels/panel.h"
#include "ui/panels/range_limit.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/list_table.h"

namespace zs::ui {
namespace {

struct LoadQuery {
    TimeRange range;
    std::set<TrackId> hidden;
    std::string filter;
    bool operator==(const LoadQuery&) const = default;
};

struct Loads {
    TimeRange range;
    std::vector<TrackLoad> tracks;  ///< Busiest first.
};

Loads computeLoads(const Trace& trace, const LoadQuery& query, const std::stop_token& stop) {
    constexpr std::size_t kMostGaps = 50;
    const WordFilter filter(query.filter);
    const TimeRange known = trace.known();
    Loads loads{
        {std::clamp(query.range.start, known.start, known.end), std::clamp(query.range.end, known.start, known.end)}};
    for (std::uint32_t id = 0; id < trace.tracks.size(); ++id) {
        if (query.hidden.contains(TrackId{id}) || (!filter.empty() && !filter(trackTitle(trace, TrackId{id}))))
            continue;
        if (auto load = loadOf(trace, TrackId{id}, loads.range, kMostGaps, stop))
            loads.tracks.push_back(std::move(*load));
    }
    std::ranges::stable_sort(loads.tracks, std::greater(), &TrackLoad::busy);
    return loads;
}

class BusyPanel final : public Panel {
public:
    void draw(Context& context) override {
        if (context.session.requests.loadOf) {
            filter_.clear();
            if (range_.scope == RangeScope::Area) range_.scope = RangeScope::Whole;
        }
        textField("Filter tracks", filter_, px(170));
        ImGui::SameLine();
        const TimeRange range = range_.draw(context.session);
        const auto& loads =
            loads_.get(context.jobs, {range, range_.hiddenTracks(context.session), filter_},
                       [trace = context.session.trace](const LoadQuery& query, const std::stop_token& stop) {
                           return computeLoads(*trace, query, stop);
                       });
        if (!loads) return placeholder(loads_.errorOr("Counting…"));
        ImGui::SameLine();
        textRight("Busy is in a zone, or on a core for a thread with no zones", color::kMuted);
        if (loads->tracks.empty()) return placeholder("There are no tracks with zones here.");

        const bool isAsked = loads_.current() && context.session.requests.loadOf;
        if (isAsked) chosen_ = std::exchange(context.session.requests.loadOf, std::nullopt);
        const auto found =
            std::ranges::find_if(loads->tracks, [&](const TrackLoad& load) { return load.track == chosen_; });
        const auto row = static_cast<std::size_t>(found == loads->tracks.end() ? 0 : found - loads->tracks.begin());
        if (isAsked) tracks_.reveal(row);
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
        context.session.requests.scrollTo = {.track = loads.tracks[*clicked].track};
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
        if (range_.scope != RangeScope::Measured) session.measured = load.gaps[*clicked];
        if (range_.scope != RangeScope::Visible) session.camera.frame(load.gaps[*clicked], 0.3);
        session.requests.scrollTo = {.track = load.track};
    }

    std::string filter_;
    RangeLimit range_{.offersArea = true};
    Computed<LoadQuery, Loads> loads_;
    std::optional<TrackId> chosen_;
    ListTable tracks_;
    ListTable gaps_;
};

}  // namespace

std::unique_ptr<Panel> makeBusyPanel() { return std::make_unique<BusyPanel>(); }

}  // namespace zs::ui
