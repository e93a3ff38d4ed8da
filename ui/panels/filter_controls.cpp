#include "ui/panels/filter_controls.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/panels/flip.h"
#include "ui/widgets/controls.h"

namespace zs::ui {

namespace {

constexpr std::array kScopeNames{translatable("Whole trace"), translatable("Visible range"),
                                 translatable("Measured range"), translatable("Selected area")};

}  // namespace

void drawRangeFilter(Selection& selection) {
    // The choice outlasts the measurement, because each new one begins by clearing the last.
    const bool waiting = selection.scope == RangeScope::Measured && !selection.measured;
    if (!beginDropDown("Time range", waiting ? tr("Shift-drag a range") : tr(kScopeNames[raw(selection.scope)]),
                       px(140)))
        return;
    for (const RangeScope scope : {RangeScope::Whole, RangeScope::Visible, RangeScope::Measured}) {
        if (link(raw(scope), tr(kScopeNames[raw(scope)]), {}, scope == selection.scope)) selection.scope = scope;
    }
    ImGui::EndCombo();
}

void drawThreadFilter(Session& session, const std::function<std::uint64_t(const Track&, TrackId)>& countOf) {
    const Trace& trace = *session.trace;
    HiddenTracks& shared = session.selection.hidden;
    // There may be many thousands, so they are gone through only while the list is open or some are hidden.
    const auto listTracks = [&] {
        std::vector<TrackId> listed;
        for (std::uint32_t index = 0; index < trace.tracks.size(); ++index) {
            if (countOf(trace.tracks[index], TrackId{index}) > 0) listed.push_back(TrackId{index});
        }
        return listed;
    };
    std::vector<TrackId> tracks = shared.empty() ? std::vector<TrackId>() : listTracks();
    const auto shown = std::ranges::count_if(tracks, [&](TrackId id) { return !shared.contains(id); });
    const std::string label =
        shown == std::ssize(tracks) ? tr("All threads") : tr("{} of {}", shown, tr.counted(tracks.size(), "thread"));
    if (!beginDropDown("Threads", label, std::max(px(124), textWidth(label) + px(36)), px(440))) return;
    tracks = listTracks();
    std::set<TrackId> hidden = shared.all();
    if (button("", tr("All"))) hidden.clear();
    ImGui::SameLine();
    // Also the tracks that this list lacks, so that a thread that is ticked next is the only one in every panel.
    if (button("", tr("None"))) {
        for (std::uint32_t index = 0; index < trace.tracks.size(); ++index) hidden.insert(TrackId{index});
    }
    const auto isOther = [&](TrackId id) { return trace.track(id).kind != TrackKind::Thread; };
    if (std::ranges::any_of(tracks, isOther)) {
        ImGui::SameLine();
        if (button("", tr("No async tracks")))
            std::ranges::copy_if(tracks, std::inserter(hidden, hidden.end()), isOther);
    }
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(tracks.size())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const TrackId track = tracks[index];
            bool on = !hidden.contains(track);
            if (checkbox(index, trackTitle(trace, track), on)) flip(hidden, track);
            ImGui::SameLine();
            ImGui::AlignTextToFramePadding();
            textRight(formatCount(countOf(trace.track(track), track)), color::kMuted);
        }
    }
    ImGui::EndCombo();
    if (hidden != shared.all()) shared = HiddenTracks(std::move(hidden));
}

void drawFilter(Session& session) {
    sameLineIfFits(px(272));
    drawThreadFilter(session, [](const Track& track, TrackId) -> std::uint64_t {
        if (track.kind == TrackKind::Sampled) return 0;  // its thread stands for it
        return track.zoneCount > 0     ? track.zoneCount
               : track.samples.empty() ? track.schedule.size()
                                       : track.samples[0].samples.size();
    });
    if (!session.trace->hasTimes()) return;
    sameLineIfFits(px(140));
    drawRangeFilter(session.selection);
}

std::string filterText(const Session& session) {
    const Filter filter = session.filter();
    const std::size_t tracks = session.trace->tracks.size();
    std::string words = filter.range == kAllTime ? "" : tr(kScopeNames[raw(session.selection.scope)]);
    if (!filter.hidden.empty())
        appendItem(words, ", ",
                   tr("{} of {}", formatCount(tracks - filter.hidden.all().size()), tr.counted(tracks, "track")));
    return words;
}

}  // namespace zs::ui
