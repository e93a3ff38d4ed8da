#include "ui/panels/zone/spot_details.h"

#include "ui/panels/links.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {

void drawSpotDetails(Context& context, const SpotFacts& facts) {
    constexpr std::size_t kMostFrames = 100;
    Session& session = context.session;
    paragraph(facts.title, facts.tint, Face::Bold);
    if (!facts.subtitle.empty()) text(facts.subtitle, color::kMuted);
    const std::optional<TimeRange> time = session.spotTime();
    if (time && button(icon::kZoom, tr("Zoom to"), tr("Zoom to it (F)"))) session.camera.frame(*time);
    if (time) ImGui::SameLine();
    if (button(icon::kCopy, tr("Copy"))) ImGui::SetClipboardText(facts.asText().c_str());
    ImGui::Spacing();

    int id = 0;
    for (const SpotFacts::Line& line : facts.lines) {
        if (!line.link) {
            figure(line.label, line.value, line.remark);
            continue;
        }
        figure(line.label, "");
        ImGui::SameLine(0, 0);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
        if (textLink(id++, line.value)) session.follow(*line.link);
        ImGui::PopStyleVar();
        if (line.way != SpotFacts::Way::Aside && facts.along(line.way == SpotFacts::Way::On) == line.link)
            hint(line.way == SpotFacts::Way::On ? tr("Go there (K)") : tr("Go there (J)"));
        ImGui::SameLine();
        text(line.remark, color::kMuted);
    }
    if (facts.stack == StackId::None) return;
    heading(tr("Call stack"));
    drawStackLinks(context, facts.stack, kMostFrames);
}

}  // namespace zs::ui
