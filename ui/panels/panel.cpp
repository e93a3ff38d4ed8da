#include "ui/panels/panel.h"

#include <algorithm>
#include <array>

#include "ui/widgets/icons.h"

namespace zs::ui {

std::span<const PanelKind> panelKinds() {
    static constexpr std::array kKinds{
        PanelKind{"find", "Find zone", icon::kSearch, Dock::Side, true, nullptr, makeFindPanel},
        PanelKind{"zone", "Zone", icon::kZone, Dock::Side, false, nullptr, makeZonePanel},
        PanelKind{"messages", "Messages", icon::kMessage, Dock::Drawer, true, nullptr, makeMessagesPanel},
        PanelKind{"statistics", "Statistics", icon::kTable, Dock::Drawer, true, nullptr, makeStatisticsPanel},
        PanelKind{"flame", "Flame graph", icon::kFlame, Dock::Drawer, true, nullptr, makeFlamePanel, 260},
        PanelKind{"tree", "Call tree", icon::kTree, Dock::Drawer, false, nullptr, makeTreePanel, 260},
        PanelKind{"explain", "Explain", icon::kExplain, Dock::Side, true, nullptr, makeExplainPanel},
        PanelKind{"tracks", "Tracks", icon::kTracks, Dock::Side, true, nullptr, makeTracksPanel},
        PanelKind{"busy", "Busy", icon::kTable, Dock::Drawer, false, nullptr, makeBusyPanel},
        PanelKind{"marks", "Marks", icon::kMark, Dock::Drawer, false, nullptr, makeMarksPanel},
        PanelKind{"compare", "Compare", icon::kCompare, Dock::Drawer, true, nullptr, makeComparePanel, 300},
        PanelKind{"sql", "SQL", icon::kDatabase, Dock::Drawer, true, nullptr, makeSqlPanel, 290},
        PanelKind{"memory", "Memory", icon::kMemory, Dock::Drawer, true,
                  [](const Trace& trace) { return !trace.memoryPools.empty(); }, makeMemoryPanel},
        PanelKind{"info", "Info", icon::kInfo, Dock::Side, true, nullptr, makeInfoPanel},
        PanelKind{"problems", "Problems", icon::kWarning, Dock::Drawer, false, nullptr, makeProblemsPanel},
        PanelKind{"options", "Options", icon::kOptions, Dock::Side, true, nullptr, makeOptionsPanel},
    };
    return kKinds;
}

const PanelKind* findPanelKind(std::string_view key) {
    const auto found = std::ranges::find(panelKinds(), key, &PanelKind::key);
    return found == panelKinds().end() ? nullptr : &*found;
}

}  // namespace zs::ui
