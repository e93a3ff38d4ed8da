#include "ui/panels/panel.h"

#include <algorithm>
#include <array>

#include "ui/widgets/icons.h"

namespace zs::ui {

std::span<const PanelKind> panelKinds() {
    static constexpr std::array kKinds{
        PanelKind{"find", "Find zone", icon::kSearch, Dock::Side, true, makeFindPanel},
        PanelKind{"zone", "Zone", icon::kZone, Dock::Side, false, makeZonePanel},
        PanelKind{"messages", "Messages", icon::kMessage, Dock::Drawer, true, makeMessagesPanel},
        PanelKind{"statistics", "Statistics", icon::kTable, Dock::Drawer, true, makeStatisticsPanel},
        PanelKind{"problems", "Problems", icon::kWarning, Dock::Drawer, false, makeProblemsPanel},
        PanelKind{"options", "Options", icon::kOptions, Dock::Side, true, makeOptionsPanel},
    };
    return kKinds;
}

const PanelKind* findPanelKind(std::string_view key) {
    const auto found = std::ranges::find(panelKinds(), key, &PanelKind::key);
    return found == panelKinds().end() ? nullptr : &*found;
}

}  // namespace zs::ui
