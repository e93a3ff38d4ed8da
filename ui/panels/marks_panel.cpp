#include "ui/panels/panels.h"
#include "ui/widgets/controls.h"

namespace zs::ui {
namespace {

class MarksPanel final : public Panel {
public:
    /// On the measured range, the selection, or else the middle of the view.
    void add(Session& session) {
        const Trace& trace = *session.trace;
        const Selection& selection = session.selection;
        const TimeRange view = session.camera.target().range();
        const Nanos moment =
            selection.message ? trace.messages[*selection.message].time : view.start + view.length() / 2;
        std::vector<Bookmark>& marks = session.marks;
        Bookmark mark{.time = {moment, moment}, .name = tr("Mark {}", marks.size() + 1)};
        if (const std::optional<TimeRange> range = selection.range()) {
            mark.time = *range;
        } else if (selection.zone) {
            const Zone zone = trace.zone(*selection.zone);
            mark = {zone.range(), std::string(trace.name(zone.facts.site).substr(0, 200))};
        }
        const auto startOf = [](const Bookmark& each) { return each.time.start; };
        const auto place = marks.insert(std::ranges::upper_bound(marks, mark.time.start, {}, startOf), mark);
        unnamed_ = place - marks.begin();
    }

    void draw(Context& context) override {
        Session& session = context.session;
        if (button(icon::kMark, tr("Add a mark"),
                   tr("On the measured range, the selection, or the middle of the view (M)")))
            add(session);
        if (session.marks.empty())
            return placeholder(tr("Marks and their notes come back when this file is opened again."));
        const std::optional<std::size_t> named = std::exchange(unnamed_, std::nullopt);
        std::optional<std::size_t> removed;
        for (std::size_t index = 0; index < session.marks.size(); ++index) {
            Bookmark& mark = session.marks[index];
            ImGui::PushID(static_cast<int>(index));
            if (button(icon::kZoom, "", tr("Go to the mark"))) session.goTo(mark);
            ImGui::SameLine();
            textField(tr("Name"), mark.name, px(170), named == index ? Focus::SelectAll : Focus::Keep);
            sameLineIfFits(px(320));
            textField(tr("Note"), mark.note, ImGui::GetContentRegionAvail().x - px(260));
            ImGui::SameLine();
            if (button(icon::kClose, "", tr("Delete the mark"), Look::Flat)) removed = index;
            ImGui::SameLine();
            textRight(timeText(mark.time.start) +
                          (mark.time.length() > 0 ? ", " + tr("for {}", durationText(mark.time.length())) : ""),
                      color::kMuted);
            ImGui::PopID();
        }
        if (removed) session.marks.erase(session.marks.begin() + static_cast<std::ptrdiff_t>(*removed));
    }

private:
    std::optional<std::size_t> unnamed_;  // the new mark, whose name takes the keyboard
};

void addMark(Context& context) { context.panels.open<MarksPanel>("marks").add(context.session); }

}  // namespace

extern const PanelKind kMarksPanel =
    kindOf<MarksPanel>("marks", translatable("Marks"), icon::kMark, Dock::Drawer,
                       {.commands = {{translatable("Add a mark"), plain('M'), addMark}}});

}  // namespace zs::ui
