#include <algorithm>
#include <cmath>

#include "ui/shell/screens.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/probe.h"
#include "ui/zone_look.h"

namespace zs::ui {

void drawTraceView(Workspace& workspace, Rect rest) {
    Context context = workspace.context();
    const ImGuiIO& io = ImGui::GetIO();
    context.panels.update(ImGui::GetTime() - io.MouseClickedTime[0] < io.MouseDoubleClickTime || io.MouseDown[0]);
    workspace.view->docks.draw(context, rest);
    if (rest.height() < 1) return;
    ImGui::SetCursorScreenPos(rest.min);
    beginRegion("timeline region", rest.size());
    if (context.trace.empty()) {
        const std::vector<Problem> problems = context.trace.problems.list();
        placeholder(problems.empty() ? tr("This is a valid trace, but it has no events.")
                                     : tr("Nothing in this trace can be shown."));
        for (const Problem& problem : problems) textCentered(problemText(problem), color::kWarning);
    } else if (!hasTimeline(context.trace)) {
        placeholder(tr("This profile has no times, and so no timeline. Analyse has its flame graph."));
    } else {
        workspace.view->timeline.draw(context, rest);
    }
    ImGui::EndChild();
}

}  // namespace zs::ui
