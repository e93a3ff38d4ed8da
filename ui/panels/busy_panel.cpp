#include <cmath>

#include "core/report/tables.h"
#include "ui/panels/filter_controls.h"
#include "ui/panels/links.h"
#include "ui/panels/sorted_rows.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

struct Loads {
    [[nodiscard]] report::ResultTable table(const Trace& trace) const {
        report::ResultTable own = report::loadTable(trace, tracks, range);
        own.column("track").key = "name";  // for the filter
        return own;
    }

    TimeRange range;
    std::vector<TrackLoad> tracks;
};

Loads computeLoads(const Trace& trace, const Filter& filter, const std::stop_token& stop) {
    constexpr std::size_t kMostGaps = 50;
    const TimeRange known = trace.known();
    Loads loads{
        {std::clamp(filter.range.start, known.start, known.end), std::clamp(filter.range.end, known.start, known.end)}};
    for (std::uint32_t id = 0; id < trace.tracks.size(); ++id) {
        if (filter.hidden.contains(TrackId{id})) continue;
        if (auto load = loadOf(trace, TrackId{id}, loads.range, kMostGaps, stop))
            loads.tracks.push_back(std::move(*load));
    }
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
        textField(tr("Filter tracks"), words_, px(170));
        drawFilter(context.session);
        const auto& loads = context.compute(loads_, context.session.filter(), computeLoads);
        const auto* sorted = loads ? sorted_.get(context, loads, words_) : nullptr;
        if (sorted == nullptr) return placeholder(loads_.errorOr(tr("Counting…")));
        ImGui::SameLine();
        textRight(tr("Busy is in a zone, or on a core for a thread with no zones"), color::kMuted);
        if (sorted->rows.empty()) return placeholder(tr("There are no tracks with zones here."));

        const std::vector<TrackLoad>& tracks = sorted->data->tracks;
        const auto found =
            std::ranges::find_if(sorted->rows, [&](std::size_t each) { return tracks[each].track == chosen_; });
        const std::size_t row = found == sorted->rows.end() ? sorted->rows.front() : *found;
        if (found != sorted->rows.end() && std::exchange(revealsChosen_, false))
            tracks_.reveal(found - sorted->rows.begin());
        const ImVec2 room = ImGui::GetContentRegionAvail();
        const bool isUpright = room.x < px(520);
        beginRegion(
            "loads",
            isUpright
                ? ImVec2(room.x, std::round(room.y / 2))
                : ImVec2(std::round(room.x - std::min(px(context.options.absoluteTimes ? 340 : 260), room.x / 2.5F)),
                         room.y));
        const ListColumn share{.key = "busy", .width = 70, .fullBar = 100};
        const std::vector<ListColumn> columns{{"name"}, share, {"busy_ns", 70}, {"max_gap_ns", 84}, {"running", 70}};
        const auto isChosen = [&](std::size_t each) { return each == row; };
        const auto clicked = tracks_.draw(
            "tracks", 0, {sorted->data->table(context.trace), columns, isChosen, {}, sorted->rows, &sorted_.order});
        if (clicked) context.session.scrollTo(chosen_.emplace(tracks[*clicked].track));
        ImGui::EndChild();
        if (!isUpright) ImGui::SameLine();
        drawGaps(context.session, tracks[row]);
    }

private:
    void drawGaps(Session& session, const TrackLoad& load) {
        const auto clicked =
            gaps_.draw("gaps", 0, {report::gapTable(load.gaps), {mutedColumn("ts_ns"), {"dur_ns", 70}}});
        if (!clicked) return;
        // Either would change the range, and with it this list.
        if (session.selection.scope != RangeScope::Measured) session.selection.measured = load.gaps[*clicked];
        if (session.selection.scope != RangeScope::Visible) session.camera.frame(load.gaps[*clicked], 0.3);
        session.scrollTo(load.track);
    }

    std::string words_;
    bool revealsChosen_ = false;
    Computed<Filter, Loads> loads_;
    SortedRows<Loads> sorted_{{"busy", true}};
    std::optional<TrackId> chosen_;
    ListTable tracks_;
    ListTable gaps_;
};

}  // namespace

extern const PanelKind kBusyPanel =
    kindOf<BusyPanel>("busy", translatable("Busy"), icon::kBusy, Dock::Drawer, {.sumsZones = true});

void showBusy(const Context& context, TrackId track) {
    if (context.session.selection.hidden.contains(track)) context.session.selection.clearFilter();
    context.panels.open<BusyPanel>("busy").choose(track);
}

}  // namespace zs::ui
