#include <fmt/format.h>

#include "core/base/units.h"
#include "ui/panels/panel.h"
#include "ui/widgets/controls.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

class ProblemsPanel final : public Panel {
public:
    void draw(Context& context) override {
        if (context.trace.problems.empty())
            return placeholder(tr("Nothing in this file was damaged, unfinished or ignored."));
        if (!ImGui::BeginTable("problems", 2, ImGuiTableFlags_BordersInnerH)) return;
        ImGui::TableSetupColumn("count", ImGuiTableColumnFlags_WidthFixed, px(70));
        ImGui::TableSetupColumn("problem", ImGuiTableColumnFlags_WidthStretch);
        for (const Problem& problem : context.trace.problems.list()) {
            ImGui::TableNextColumn();
            textRight(formatCount(problem.count), color::kWarning);
            ImGui::TableNextColumn();
            paragraph(problemText(problem));
            if (problem.offsets.empty()) continue;
            text(tr("At byte {}{}", fmt::to_string(fmt::join(problem.offsets, ", ")),
                    problem.offsets.size() == Problems::kMaxOffsets ? ", …" : ""),
                 color::kMuted, Face::Small);
        }
        ImGui::EndTable();
    }
};

}  // namespace

extern const PanelKind kProblemsPanel =
    kindOf<ProblemsPanel>("problems", translatable("Problems"), icon::kWarning, Dock::Drawer);

}  // namespace zs::ui
