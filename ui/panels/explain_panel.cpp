#include <fmt/core.h>

#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "core/report/tables.h"
#include "ui/panels/findings.h"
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
        case Cause::Blocked:
        case Cause::OffCpu: return color::kSample;
        case Cause::Lock: return color::kError;
        case Cause::Outside:
        case Cause::Rest: return color::kFaint;
        default: return part.site == SiteId::None ? color::kWarning : readable(nameColor(trace, part.site));
    }
}

/// A title and its time, the evidence, and a bar. Returns whether it was clicked.
bool drawPart(const Trace& trace, const Explanation& result, const ExcessPart& part, Nanos largest, int id,
              bool selected) {
    const report::Wording words(trace, tr, timeStyle.unit);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    // What is clicked lies under the text, whose height is known only once it is drawn.
    draw.ChannelsSplit(2);
    draw.ChannelsSetCurrent(1);
    const std::string title = words.title(result, part);
    const std::string time = result.obstacle == Obstacle::None ? changeText(part.excess) : durationText(part.excess);
    const float timeWidth = textWidth(time, Face::Bold);
    const float room = width - timeWidth - px(10);
    drawText(draw, corner, title, part.excess > 0 ? color::kText : color::kMuted, Face::Regular, room);
    drawText(draw, {corner.x + width - timeWidth, corner.y}, time, part.excess > 0 ? color::kText : color::kGood,
             Face::Bold);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::Dummy({width, textHeight()});
    // The small parts keep to one line.
    const std::string detail = words.detail(part);
    const bool isBrief = !selected && std::abs(part.excess) < largest / 5;
    if (isBrief && !detail.empty()) text(detail, color::kMuted, Face::Small);
    else if (!detail.empty()) paragraph(detail, color::kMuted, Face::Small);
    ImGui::PopStyleVar();
    const float bottom = ImGui::GetCursorScreenPos().y;
    const float share = static_cast<float>(std::abs(part.excess)) / static_cast<float>(std::max<Nanos>(largest, 1));
    fill(draw, Rect::at({corner.x, bottom + px(3)}, {std::max(px(2), width * share), px(3)}),
         part.excess > 0 ? causeColor(trace, part) : color::kGood, px(1));

    draw.ChannelsSetCurrent(0);
    ImGui::SetCursorScreenPos(corner);
    ImGui::PushID(id);
    const bool pressed = ImGui::Selectable("##part", selected, 0, {width, bottom - corner.y + px(8)});
    ImGui::PopID();
    draw.ChannelsMerge();
    if (textWidth(title) > room) hint(title);
    return pressed;
}

/// Those of a path, each once; none if it stays on one.
std::vector<TrackId> tracksOf(const std::vector<Stint>& path, TrackId subject) {
    std::set<TrackId> tracks{subject};
    for (const Stint& leg : path) tracks.insert(leg.track);
    return tracks.size() > 1 ? std::vector(tracks.begin(), tracks.end()) : std::vector<TrackId>();
}

using Known = std::shared_ptr<const Conventions>;

Explanation explanationOf(const Trace& trace, const std::pair<ExplainSubject, Known>& key,
                          const std::stop_token& stop) {
    const ExplainSubject& subject = key.first;
    Explainer explainer(trace, *key.second, stop);
    return subject.zone ? explainer.explain(*subject.zone) : explainer.explain(*subject.frames, subject.frame);
}

std::vector<Outlier> outliersIn(const Trace& trace, const std::pair<Filter, Known>& key, const std::stop_token& stop) {
    constexpr std::size_t kMostListed = 200;
    Inquiry inquiry{trace, *key.second, stop};
    return findOutliers(inquiry, kMostListed, key.first.range, key.first.hidden.all());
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
                           : ImVec2(room.x, std::round(std::min(room.y * 0.55F, px(460)))),
                    Region::Scrolls);
        if (subject_.zone || subject_.frames) drawExplanation(context);
        else
            paragraph(tr("Why was this slow? Click a zone, a frame's bar or an outlier to compare it with typical ones "
                         "of its name."),
                      color::kMuted);
        ImGui::EndChild();
        if (isWide) ImGui::SameLine(0, px(16));
        beginRegion("outlier region", ImGui::GetContentRegionAvail());
        drawHitches(context);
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
        const std::shared_ptr<const FrameSet> set = sets.shareChosen();
        const TimeRange view = session.camera.target().range();
        const std::array frames{set->worst(), set->frames.at(view.start + view.length() / 2)};
        for (std::size_t index = 0; index < frames.size(); ++index) {
            const std::optional<ZoneIndex> frame = frames[index];
            if (index > 0) ImGui::SameLine();
            ImGui::BeginDisabled(!frame);
            if (button(icon::kFrames, index == 0 ? tr("The worst frame") : tr("The frame in view")) && frame) {
                show(session, {.frames = set, .frame = *frame});
                session.camera.frame(set->timeOf(*frame));
            }
            ImGui::EndDisabled();
        }
        ImGui::Spacing();
    }

    void drawExplanation(Context& context) {
        const auto& result = context.compute(result_, {subject_, context.session.conventions}, explanationOf);
        if (!result) return paragraph(result_.errorOr(tr("Comparing…")), color::kMuted);
        if (link(
                -1,
                !subject_.zone && result_.current() ? subject_.frames->frameTitle(subject_.frame, tr) : result->subject,
                durationText(result->time.length())))
            goTo(context.session, result->track, subject_.zone, result->time);
        drawComparison(context.trace, *result);
        drawPathSwitch(context.session, result);
        ImGui::Spacing();
        Nanos largest = 0;
        for (const ExcessPart& part : result->parts) largest = std::max(largest, std::abs(part.excess));
        for (std::size_t index = 0; index < result->parts.size(); ++index) {
            const ExcessPart& part = result->parts[index];
            if (!drawPart(context.trace, *result, part, largest, static_cast<int>(index), part_ == index)) continue;
            part_ = index;
            goTo(context.session, part.track, part.zone, part.time);
        }
        const std::string advice = report::Wording(context.trace, tr).advice(*result);
        if (!advice.empty()) paragraph(advice, color::kMuted);
    }

    static void drawComparison(const Trace& trace, const Explanation& result) {
        const report::Wording words(trace, tr, timeStyle.unit);
        std::string text = words.whyNot(result);
        if (const Nanos excess = result.excess(); result.obstacle == Obstacle::None) {
            paragraph(excess < 0 ? tr("{} faster than usual", durationText(-excess))
                                 : tr("{} slower than usual", durationText(excess)),
                      result.isSlow ? color::kWarning
                      : excess > 0  ? color::kText
                                    : color::kGood,
                      Face::Bold);
            text = tr("The median of the other {} is {}.{}", formatCount(result.peers), durationText(result.typical),
                      result.isFrame ? tr(" Followed on {}.", trackName(trace, result.track)) : "");
        }
        for (const std::string& more : {words.deadline(result), words.caveat(result)}) {
            if (!more.empty()) appendItem(text, " ", more);
        }
        paragraph(text, result.parts.empty() && result.obstacle != Obstacle::None ? color::kWarning : color::kMuted);
    }

    static void drawPathSwitch(Session& session, const std::shared_ptr<const Explanation>& result) {
        const std::vector<TrackId> tracks = tracksOf(result->path, result->track);
        session.path = tracks.empty() ? nullptr : std::shared_ptr<const std::vector<Stint>>(result, &result->path);
        bool isolates = session.outline.isIsolating();
        if (!tracks.empty())
            checkbox(tr("Only the critical path's threads"), isolates,
                     tr("The line on the timeline follows the thread that the others were waiting for"));
        session.outline.isolate(isolates ? tracks : std::vector<TrackId>());
    }

    void drawHitches(Context& context) {
        constexpr std::size_t kMostLines = 4;
        const Session& session = context.session;
        const std::shared_ptr<const FrameSet> frames = session.frameSets.shareChosen();
        const auto& hitches =
            context.compute(hitches_, {session.filter(), session.conventions, frames ? frames->title() : ""},
                            [frames](const Trace& trace, const auto& key, const std::stop_token& stop) {
                                const Filter& filter = std::get<Filter>(key);
                                Explainer explainer(trace, *std::get<Known>(key), stop);
                                return findHitches(explainer, frames, filter.range, filter.hidden.all());
                            });
        if (!hitches || hitches->groups.empty()) return;
        const report::Section section = report::hitchSection(context.trace, *hitches, tr, timeStyle.unit);
        heading(section.title);
        for (std::size_t row = 0; row < std::min(section.table.rows, isShortWindow() ? 2 : kMostLines); ++row) {
            const report::Lead lead = section.leadOf(row);
            const bool isSubject = subject_ == ExplainSubject{lead.zone, lead.frames, lead.frame};
            if (link(static_cast<int>(row), labelOf(section, row), briefOf(section, row), isSubject))
                followLead(context, lead, true);
        }
    }

    void goTo(Session& session, TrackId track, std::optional<ZoneId> zone, TimeRange time) {
        if (zone) session.select(*zone);
        else if (track != TrackId::None) session.scrollTo(track);
        selection_ = session.selection.zone;
        const bool isWholeZone = zone && session.trace->zone(*zone).range() == time;
        session.selection.measured = isWholeZone ? std::nullopt : std::optional(time);
        session.camera.frame(time);
    }

    void drawOutliers(Context& context) {
        const Trace& trace = context.trace;
        const Filter filter = context.session.filter();
        heading(filter.isOn() ? tr("Outliers, filtered") : tr("Outliers"));
        const auto& outliers = context.compute(outliers_, {filter, context.session.conventions}, outliersIn);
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
    Computed<std::pair<ExplainSubject, Known>, Explanation> result_;
    Computed<std::tuple<Filter, Known, std::string>, Hitches> hitches_;
    Computed<std::pair<Filter, Known>, std::vector<Outlier>> outliers_;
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
