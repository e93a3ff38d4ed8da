#include "ui/timeline/frame_bars.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "core/analysis/overview.h"
#include "core/base/units.h"
#include "ui/panels/links.h"
#include "ui/timeline/decorations.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/probe.h"

namespace zs::ui {
namespace {

/// `load` is the frame's time as a multiple of the target.
ImU32 barColor(double load) {
    return load > 2     ? color::kError
           : load > 1   ? color::kLate
           : load > 0.5 ? color::kRunning
                        : mix(color::kAccent, color::kCanvas, 50);
}

/// A quarter more than the median of a few frames.
Nanos usualTime(const FrameSet& set) {
    std::vector<Nanos> times;
    for (ZoneIndex frame = 0; frame < set.frames.size(); frame += set.frames.size() / 64 + 1)
        times.push_back(set.timeOf(frame).length());
    std::ranges::sort(times);
    const Nanos median = times[(times.size() - 1) / 2];
    return median + median / 4 + 1;
}

/// Linear up to twice the target, and then a logarithm, so that the worst frame still stands out among bad ones.
float barHeight(double load) {
    return static_cast<float>(load <= 2 ? load / 4 : std::min(1.0, 0.5 + std::log2(load / 2) / 8));
}

}  // namespace

void FrameBars::drawControls(Session& session, const Rect& rect) {
    FrameSets& sets = session.frameSets;
    ImGui::SetCursorScreenPos({rect.min.x + px(6), rect.min.y + px(2)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(7), px(3) / 2});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(3), px(2)});
    ImGui::BeginGroup();
    if (beginDropDown("Frame set", sets.chosen()->title(tr), rect.width() - px(12), px(260))) {
        for (std::size_t index = 0; index < sets.entries.size(); ++index) {
            const FrameSet& set = *sets.entries[index].set;
            if (!link(static_cast<int>(index), set.title(tr), formatCount(set.frames.size()),
                      index == sets.chosenIndex))
                continue;
            sets.chosenIndex = index;
            sets.entries[index].visible = true;
        }
        ImGui::EndCombo();
    }
    if (button(icon::kPrevious, "", tr("Previous frame (P)"))) sets.step(session.camera, false);
    ImGui::SameLine();
    if (button(icon::kNext, "", tr("Next frame (N)"))) sets.step(session.camera, true);
    ImGui::SameLine();
    ImGui::BeginDisabled(!sets.chosen()->worst());
    if (button("", tr("Worst"), tr("The longest frame, start-up and the last one aside (X)")))
        sets.goToWorst(session.camera);
    ImGui::EndDisabled();
    ImGui::EndGroup();
    ImGui::PopStyleVar(2);
}

const std::vector<Nanos>* FrameBars::zoneTimes(const Context& context) {
    const Session& session = context.session;
    if (!session.zonesInBars) return nullptr;
    const auto& times = context.derive(zoneTimes_, {session.frameSets.shareChosen(), session.zonesInBars},
                                       [](const Trace& trace, const InBars& key, const std::stop_token& stop) {
                                           return timeInFrames(trace, *key.first, *key.second, stop);
                                       });
    return zoneTimes_.current() || context.trace.isGrowing ? times.get() : nullptr;
}

void FrameBars::draw(Context& context, Rect rect) {
    drawControls(context.session, rect.cutLeft(px(130)));
    const FrameSet& set = *context.session.frameSets.chosen();
    const bool showedAll = count_ >= shownFrames_;
    const bool showedEnd = first_ + count_ >= shownFrames_;
    if (std::exchange(shown_, set.name) != set.name || showedAll) count_ = std::max<double>(count_, set.frames.size());
    else if (showedEnd) first_ += static_cast<double>(set.frames.size()) - shownFrames_;
    shownFrames_ = set.frames.size();
    interactiveArea("frame bars", rect);
    const std::vector<Nanos>* const times = zoneTimes(context);
    handleInput(context, set, rect, times);

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    // Steps that take seconds have no rate of frames to keep, so they are held against the usual one.
    const Nanos usual = set.facts.empty() ? context.options.frameTarget() : usualTime(set);
    const auto xOf = [&](ZoneIndex frame) {
        return std::round(rect.min.x + rect.width() * static_cast<float>((frame - first_) / count_));
    };
    const auto yOf = [&](double load) {
        return std::round(rect.max.y - std::max(1.0F, (rect.height() - px(2)) * barHeight(load)));
    };
    const TimeRange view = context.session.camera.window().range();
    const ZoneIndex firstInView = set.frames.lane().firstEndingFrom(view.start + 1);
    const ZoneIndex endOfView = set.frames.lane().firstStartingFrom(view.end);
    draw.PushClipRect(rect.min, rect.max, true);
    fill(draw, rect, color::kCanvas);
    for (const double load : {0.5, 1.0, 2.0})
        fill(draw, {{rect.min.x, yOf(load)}, {rect.max.x, yOf(load) + 1}},
             load == 1 ? color::kControlHover : color::kGrid);
    for (ZoneIndex first = framesAt(set, rect, rect.min.x).first; first < set.frames.size() && xOf(first) < rect.max.x;
         first += framesPerBar_) {
        const ZoneIndex last = std::min(first + framesPerBar_, set.frames.size());
        const ZoneIndex longest = last - first == 1 ? first : set.longestOf(first, last);
        const auto target = static_cast<double>(set.deadlineOf(longest).value_or(usual));
        const double load = static_cast<double>(set.timeOf(longest).length()) / target;
        const ImU32 tint = longest >= set.firstWhole && longest < set.endOfWhole ? barColor(load) : color::kLine;
        const float gap = xOf(last) - xOf(first) > 3 ? 1 : 0;
        fill(draw, {{xOf(first), yOf(load)}, {xOf(last) - gap, rect.max.y}},
             mix(tint, color::kCanvas, last > firstInView && first < endOfView && times == nullptr ? 20 : 130));
        if (times != nullptr && longest < times->size() && (*times)[longest] > 0) {
            const Rect part{{xOf(first), yOf(std::min(load, static_cast<double>((*times)[longest]) / target))},
                            {xOf(last) - gap, rect.max.y}};
            fill(draw, part, color::kLit);
            Probe::record("zone time", part);
        }
        // A tick marks the frames that have a picture.
        if (set.frames.key(longest) != 0 && gap > 0)
            fill(draw, {{xOf(first), rect.max.y - px(2)}, {xOf(last) - gap, rect.max.y}}, color::kText);
    }
    if (firstInView < endOfView && (firstInView > 0 || endOfView < set.frames.size())) {
        draw.AddRect({xOf(firstInView) - 1, rect.min.y},
                     {std::max(xOf(endOfView), xOf(firstInView) + px(3)), rect.max.y}, color::kAccent, px(2));
    }
    draw.PopClipRect();
}

std::pair<ZoneIndex, ZoneIndex> FrameBars::framesAt(const FrameSet& set, const Rect& rect, float x) const {
    const double frame = std::clamp(first_ + (x - rect.min.x) / rect.width() * count_, 0.0, set.frames.size() - 1.0);
    const ZoneIndex first = static_cast<ZoneIndex>(frame) / framesPerBar_ * framesPerBar_;
    return {first, std::min(first + framesPerBar_, set.frames.size())};
}

void FrameBars::handleInput(Context& context, const FrameSet& set, const Rect& rect, const std::vector<Nanos>* times) {
    const ImGuiIO& io = ImGui::GetIO();
    const double fewest = std::max(1.0F, rect.width() / px(24));
    const double most = std::max<double>(set.frames.size(), fewest);
    const bool hovered = ImGui::IsItemHovered();
    const double count = std::clamp(count_ * std::pow(0.7, hovered ? io.MouseWheel : 0), fewest, most);
    if (hovered) first_ += (count_ - count) * (io.MousePos.x - rect.min.x) / rect.width() - io.MouseWheelH * count / 16;
    count_ = count;
    first_ = std::clamp(first_, 0.0, most - count_);
    framesPerBar_ = std::bit_ceil(static_cast<ZoneIndex>(std::ceil(count_ * px(2) / std::max(rect.width(), 1.0F))));
    if (!hovered && !ImGui::IsItemActive()) return;

    const auto [first, last] = framesAt(set, rect, io.MousePos.x);
    const ZoneIndex longest = set.longestOf(first, last);
    Camera& camera = context.session.camera;
    if (ImGui::IsItemActivated()) {
        camera.frame(set.timeOf(longest));
        if (ImGui::IsMouseDown(ImGuiMouseButton_Right) || context.panels.shows("explain"))
            explain(context, {.frames = context.session.frameSets.shareChosen(), .frame = longest});
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3))) {
        const auto [from, to] = framesAt(set, rect, io.MouseClickedPos[0].x);
        const TimeRange range{set.timeOf(std::min(first, from)).start, set.timeOf(std::max(last, to) - 1).end};
        camera.frame(range, 0.02);
        camera.arrive();
    }
    tooltip([&, frames = last - first] {
        drawFrameTooltip(context.trace, set, longest);
        if (times != nullptr && longest < times->size())
            figure(tr("Found zones"), durationText((*times)[longest]),
                   formatPercent((*times)[longest], set.timeOf(longest).length()));
        text(tr("Right-click: why was this slow?"), color::kFaint);
        if (frames > 1) text(tr("The longest of {}; the wheel zooms in", tr.counted(frames, "frame")), color::kFaint);
    });
}

}  // namespace zs::ui
