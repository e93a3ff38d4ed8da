#include <fmt/core.h>

#include <array>
#include <cmath>

#include "core/base/units.h"
#include "core/model/labels.h"
#include "core/report/explanation.h"
#include "core/report/tables.h"
#include "ui/panels/links.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/list_table.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

ImU32 causeColor(const Trace& trace, const ExcessPart& part) {
    switch (part.cause) {
        case Cause::NoCore: return color::kReady;
        case Cause::Asleep:
        case Cause::OffCpu: return color::kSample;
        case Cause::Lock: return color::kError;
        case Cause::Outside:
        case Cause::Rest: return color::kFaint;
        default: return part.site == SiteId::None ? color::kWarning : readable(nameColor(trace, part.site));
    }
}

/// A title and its time, a line of detail, and a bar. Returns whether it was clicked.
bool drawPart(const Trace& trace, const Explanation& result, const ExcessPart& part, Nanos largest, int id,
              bool selected) {
    const std::string title = report::partTitle(trace, result, part, tr);
    const std::string detail = report::partDetail(trace, part, timeStyle.unit, tr);
    const std::size_t cut =
        textWidth(detail, Face::Small) > ImGui::GetContentRegionAvail().x ? detail.rfind("; ") : std::string::npos;
    const float lines = textHeight() + textHeight(Face::Small) * (detail.empty()             ? 0.0F
                                                                  : cut == std::string::npos ? 1.0F
                                                                                             : 2.0F);
    const Rect rect = Rect::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, lines + px(8)});
    ImGui::PushID(id);
    const bool pressed = ImGui::Selectable("##part", selected, 0, rect.size());
    ImGui::PopID();
    if (textWidth(title) > rect.width() - px(90) || textWidth(detail, Face::Small) > rect.width())
        hint(title + (detail.empty() ? "" : "\n" + detail));

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const std::string time = changeText(part.excess);
    const float timeWidth = textWidth(time, Face::Bold);
    drawText(draw, rect.min, title, part.excess > 0 ? color::kText : color::kMuted, Face::Regular,
             rect.width() - timeWidth - px(10));
    drawText(draw, {rect.max.x - timeWidth, rect.min.y}, time, part.excess > 0 ? color::kText : color::kGood,
             Face::Bold);
    drawText(draw, {rect.min.x, rect.min.y + textHeight()}, detail.substr(0, cut), color::kMuted, Face::Small,
             rect.width());
    if (cut != std::string::npos)
        drawText(draw, {rect.min.x, rect.min.y + lines - textHeight(Face::Small)}, detail.substr(cut + 2),
                 color::kMuted, Face::Small, rect.width());
    const float share = static_cast<float>(std::abs(part.excess)) / static_cast<float>(std::max<Nanos>(largest, 1));
    fill(draw, Rect::at({rect.min.x, rect.min.y + lines + px(3)}, {std::max(px(2), rect.width() * share), px(3)}),
         part.excess > 0 ? causeColor(trace, part) : color::kGood, px(1));
    return pressed;
}

Explanation explanationOf(const Trace& trace, const ExplainSubject& subject, const std::stop_token& stop) {
    return subject.zone ? explainZone(trace, *subject.zone, stop)
                        : explainFrame(trace, *subject.frames, subject.frame, stop);
}

std::vector<Outlier> outliersIn(const Trace& trace, const Filter& filter, const std::stop_token& stop) {
    constexpr std::size_t kMostListed = 200;
    return findOutliers(trace, kMostListed, filter.range, stop, filter.hidden.all());
}

class ExplainPanel final : public Panel {
public:
    void show(const Session& session, const ExplainSubject& subject) {
        follow(session);
        if (std::exchange(subject_, subject) != subject) part_.reset();
    }

    void draw(Context& context) override {
        follow(context.session);
        drawFrameButtons(context.session);
        // The list keeps its place, so that it does not move under the pointer.
        const ImVec2 room = ImGui::GetContentRegionAvail();
        const bool isWide = room.x > px(700);
        beginRegion("explanation",
                    isWide ? ImVec2(std::round(room.x / 2), room.y)
                           : ImVec2(room.x, std::round(std::min(room.y * 0.55F, px(310)))),
                    Region::Scrolls);
        if (subject_.zone || subject_.frames) drawExplanation(context);
        else
            paragraph(tr("Why was this slow? Click a zone, a frame's bar or an outlier to compare it with typical ones "
                         "of its "
                         "name."),
                      color::kMuted);
        ImGui::EndChild();
        if (isWide) ImGui::SameLine(0, px(16));
        beginRegion("outlier region", ImGui::GetContentRegionAvail());
        drawOutliers(context);
        ImGui::EndChild();
    }

private:
    /// The subject follows the selection, except where one of the parts' own links made it.
    void follow(const Session& session) {
        const ExplainSubject before = subject_;
        if (std::exchange(layout_, session.edition.layout) != session.edition.layout)
            subject_.zone = selection_ = std::nullopt;
        if (std::exchange(selection_, session.selection.zone) != session.selection.zone && selection_)
            subject_ = {.zone = selection_};
        if (subject_ != before) part_.reset();
    }

    void drawFrameButtons(Session& session) {
        const FrameSets& sets = session.frameSets;
        if (sets.chosen() == nullptr) return;
        const std::shared_ptr<const FrameSet>& set = sets.entries[sets.chosenIndex].set;
        const TimeRange view = session.camera.target().range();
        const std::array frames{set->worst(), set->frames.at(view.start + view.length() / 2)};
        for (std::size_t index = 0; index < frames.size(); ++index) {
            const std::optional<ZoneIndex> frame = frames[index];
            if (index > 0) ImGui::SameLine();
            ImGui::BeginDisabled(!frame);
            if (button(icon::kFrames, index == 0 ? tr("The worst frame") : tr("The frame in view")) && frame) {
                show(session, {.frames = set, .frame = *frame});
                session.camera.frame(set->frames.range(*frame));
            }
            ImGui::EndDisabled();
        }
        ImGui::Spacing();
    }

    void drawExplanation(Context& context) {
        const auto& result = context.compute(result_, subject_, explanationOf);
        if (!result) return paragraph(result_.errorOr(tr("Comparing…")), color::kMuted);
        if (link(-1,
                 subject_.frames && result_.current() ? subject_.frames->frameTitle(subject_.frame, tr)
                                                      : result->subject,
                 durationText(result->time.length())))
            goTo(context.session, *result, subject_.zone, result->time);
        if (result->obstacle != Obstacle::None) return paragraph(report::whyNotExplained(*result, tr), color::kWarning);
        const Nanos excess = result->excess();
        paragraph(excess < 0 ? tr("{} faster than usual", durationText(-excess))
                             : tr("{} slower than usual", durationText(excess)),
                  excess > 0 ? color::kWarning : color::kGood, Face::Bold);
        paragraph(tr("The median of the other {} is {}.{}", formatCount(result->peers), durationText(result->typical),
                     subject_.frames ? tr(" Followed on {}.", trackName(context.trace, result->track)) : ""),
                  color::kMuted);
        ImGui::Spacing();
        Nanos largest = 0;
        for (const ExcessPart& part : result->parts) largest = std::max(largest, std::abs(part.excess));
        for (std::size_t index = 0; index < result->parts.size(); ++index) {
            const ExcessPart& part = result->parts[index];
            if (!drawPart(context.trace, *result, part, largest, static_cast<int>(index), part_ == index)) continue;
            part_ = index;
            goTo(context.session, *result, part.zone, part.time);
        }
    }

    void goTo(Session& session, const Explanation& result, std::optional<ZoneId> zone, TimeRange time) {
        if (zone) session.select(*zone);
        else if (result.track != TrackId::None) session.scrollTo(result.track);
        selection_ = session.selection.zone;
        const bool isWholeZone = zone && session.trace->zone(*zone).range() == time;
        session.selection.measured = isWholeZone ? std::nullopt : std::optional(time);
        session.camera.frame(time);
    }

    void drawOutliers(Context& context) {
        const Trace& trace = context.trace;
        const Filter filter = context.session.filter();
        heading(filter.isOn() ? tr("Outliers, filtered") : tr("Outliers"));
        const auto& outliers = context.compute(outliers_, filter, outliersIn);
        if (!outliers) return text(outliers_.errorOr(tr("Looking…")), color::kMuted);
        if (outliers->empty())
            return paragraph(tr("None: no name with more than {} zones has one above its median.", kFewestPeers),
                             color::kMuted);
        const auto drawName = [&](std::size_t row) {
            drawSiteName(trace, trace.zone((*outliers)[row].zone).facts.site);
        };
        const ListColumn excess{
            .key = "excess_ns", .width = 80, .fullBar = static_cast<double>(outliers->front().excess)};
        report::ResultTable table = report::outlierTable(trace, *outliers);
        table.column("excess_ns").type = report::ColumnType::DurationChange;
        const auto isSubject = [&](std::size_t row) { return subject_.zone == (*outliers)[row].zone; };
        const auto clicked = table_.draw(
            "outliers", 0, {table, {{"name", 0, drawName}, excess, mutedColumn("median_ns", 66)}, isSubject});
        if (!clicked) return;
        context.session.goTo((*outliers)[*clicked].zone);
        show(context.session, {.zone = (*outliers)[*clicked].zone});
    }

    ExplainSubject subject_;
    std::optional<ZoneId> selection_;
    unsigned layout_ = 0;
    std::optional<std::size_t> part_;
    Computed<ExplainSubject, Explanation> result_;
    Computed<Filter, std::vector<Outlier>> outliers_;
    ListTable table_;
};

void explainSelection(Context& context) { explain(context, {.zone = context.session.selection.zone}); }

}  // namespace

extern const PanelKind kExplainPanel =
    kindOf<ExplainPanel>("explain", translatable("Explain"), icon::kExplain, Dock::Side,
                         {.leastHeight = 260,
                          .commands = {{translatable("Why was this slow?"), plain('Y'), explainSelection}},
                          .withoutTimes = translatable("There is no instance to explain")});

void explain(const Context& context, const ExplainSubject& subject) {
    context.panels.open<ExplainPanel>("explain").show(context.session, subject);
}

}  // namespace zs::ui
