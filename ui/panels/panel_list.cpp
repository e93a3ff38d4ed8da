#include <algorithm>

#include "ui/panels/panel.h"

// In the order of the menu and the tabs. It is a macro so that one list both declares them and collects them.
// clang-format off
#define ZONESCOPE_PANELS \
    kOverviewPanel, \
    kZonePanel, \
    kFindPanel, \
    kStatisticsPanel, \
    kFlamePanel, \
    kTreePanel, \
    kSourcePanel, \
    kMessagesPanel, \
    kExplainPanel, \
    kReportPanel, \
    kTracksPanel, \
    kBusyPanel, \
    kMarksPanel, \
    kComparePanel, \
    kSqlPanel, \
    kMemoryPanel, \
    kInfoPanel, \
    kProblemsPanel, \
    kOptionsPanel
// clang-format on

namespace zs::ui {

extern const PanelKind ZONESCOPE_PANELS;

std::span<const PanelKind> panelKinds() {
    static const std::vector<PanelKind> kinds{ZONESCOPE_PANELS};
    return kinds;
}

const PanelKind* findPanelKind(std::string_view key) {
    const auto found = std::ranges::find(panelKinds(), key, &PanelKind::key);
    return found == panelKinds().end() ? nullptr : &*found;
}

}  // namespace zs::ui
