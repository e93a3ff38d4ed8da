#include "core/base/units.h"
#include "ui/panels/panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

namespace zs::ui {
namespace {

class MarksPanel final : public Panel {
public:
    void draw(Context& context) override {
        Session& session = context.session;
        if (button(icon::kMark, "Add a mark", "On the measured range, the selection, or the middle of the view (M)"))
            session.addMark();
        if (session.marks.empty())
            return placeholder("Marks and their notes come back when this file is opened again.");
        const std::optional<std::size_t> named = std::exchange(session.requests.nameMark, std::nullopt);
        std::optional<std::size_t> removed;
        for (std::size_t index = 0; index < session.marks.size(); ++index) {
            Bookmark& mark = session.marks[index];
            ImGui::PushID(static_cast<int>(index));
            if (button(icon::kZoom, "", "Go to the mark")) session.goTo(mark);
            ImGui::SameLine();
            textField("Name", mark.name, px(170), named == index ? Focus::SelectAll : Focus::Keep);
            ImGui::SameLine();
            textField("Note", mark.note, ImGui::GetContentRegionAvail().x - px(260));
            ImGui::SameLine();
            if (button(icon::kClose, "", "Delete the mark", Look::Flat)) removed = index;
            ImGui::SameLine();
            textRight(session.timeText(mark.time.start) +
                          (mark.time.length() > 0 ? ", for " + formatDuration(mark.time.length()) : ""),
                      color::kMuted);
            ImGui::PopID();
        }
        if (removed) session.marks.erase(session.marks.begin() + static_cast<std::ptrdiff_t>(*removed));
    }
};

}  // namespace

std::unique_ptr<Panel> makeMarksPanel() { return std::make_unique<MarksPanel>(); }

}  // namespace zs::ui
