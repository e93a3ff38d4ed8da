#include <fmt/format.h>

#include "core/base/units.h"
#include "ui/panels/panel.h"
#include "ui/widgets/controls.h"

namespace zs::ui {
namespace {

class ProblemsPanel final : public Panel {
public:
    void draw(Context& context) override {
        if (context.trace.problems.empty())
            return placeholder("Nothing in this file was damaged, unfinished or ignored.");
        if (!ImGui::BeginTable("problems", 2, ImGuiTableFlags_BordersInnerH)) return;
        ImGui::TableSetupColumn("count", ImGuiTableColumnFlags_WidthFixed, px(70));
        ImGui::TableSetupColumn("problem", ImGuiTableColumnFlags_WidthStretch);
        for (const Problem& problem : context.trace.problems.list()) {
            ImGui::TableNextColumn();
            textRight(formatCount(problem.count), color::kWarning);
            ImGui::TableNextColumn();
            paragraph(problem.message);
            if (problem.offsets.empty()) continue;
            text(fmt::format("At byte {}{}", fmt::join(problem.offsets, ", "),
                             problem.offsets.size() == Problems::kMaxOffsets ? ", …" : ""),
                 color::kMuted, Face::Small);
        }
        ImGui::EndTable();
    }
};

}  // namespace

extern const PanelKind kProblemsPanel = kindOf<ProblemsPanel>("problems", "Problems", icon::kWarning, Dock::Drawer);

}  // namespace zs::ui
