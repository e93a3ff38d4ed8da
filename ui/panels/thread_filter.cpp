#include "ui/panels/thread_filter.h"

#include <fmt/core.h>

#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/panels/flip.h"
#include "ui/widgets/controls.h"

namespace zs::ui {

void drawThreadFilter(const Trace& trace, std::set<TrackId>& hidden,
                      const std::function<std::uint64_t(TrackId)>& countOf) {
    std::vector<TrackId> tracks;
    for (std::uint32_t index = 0; index < trace.tracks.size(); ++index) {
        if (countOf(TrackId{index}) > 0) tracks.push_back(TrackId{index});
    }
    const auto shown =
        static_cast<std::size_t>(std::ranges::count_if(tracks, [&](TrackId id) { return !hidden.contains(id); }));
    if (!beginDropDown("Threads",
                       shown == tracks.size() ? "All threads"
                                              : fmt::format("{} of {}", shown, formatCount(tracks.size(), "thread")),
                       px(124), px(440)))
        return;
    if (button("", "All")) hidden.clear();
    ImGui::SameLine();
    if (button("", "None")) hidden.insert(tracks.begin(), tracks.end());
    const auto isOther = [&](TrackId id) { return trace.track(id).kind != TrackKind::Thread; };
    if (std::ranges::any_of(tracks, isOther)) {
        ImGui::SameLine();
        if (button("", "No async tracks")) std::ranges::copy_if(tracks, std::inserter(hidden, hidden.end()), isOther);
    }
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(tracks.size())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const TrackId track = tracks[index];
            bool on = !hidden.contains(track);
            if (checkbox(index, trackTitle(trace, track), on)) flip(hidden, track);
            ImGui::SameLine();
            ImGui::AlignTextToFramePadding();
            textRight(formatCount(countOf(track)), color::kMuted);
        }
    }
    ImGui::EndCombo();
}

}  // namespace zs::ui
