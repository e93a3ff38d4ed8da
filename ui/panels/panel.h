#pragma once

#include <span>

#include "ui/session.h"

namespace zs::ui {

/// A page of the side panel or the drawer. Each open trace has its own.
class Panel {
public:
    virtual ~Panel() = default;
    virtual void draw(Context& context) = 0;
};

enum class Dock : std::uint8_t { Side, Drawer };

struct PanelKind {
    std::string_view key;  ///< In the settings and for `render --panel`.
    std::string_view title;
    std::string_view icon;
    Dock dock;
    bool inToolbar;
    bool (*appliesTo)(const Trace&);  ///< Whether to offer it; null for always.
    std::unique_ptr<Panel> (*make)();
    float leastHeight = 120;  ///< In the drawer, before scaling.

    [[nodiscard]] bool offeredFor(const Trace& trace) const { return appliesTo == nullptr || appliesTo(trace); }
};

std::span<const PanelKind> panelKinds();
/// Null if there is none with that key.
const PanelKind* findPanelKind(std::string_view key);

std::unique_ptr<Panel> makeFindPanel();
std::unique_ptr<Panel> makeZonePanel();
std::unique_ptr<Panel> makeOptionsPanel();
std::unique_ptr<Panel> makeMessagesPanel();
std::unique_ptr<Panel> makeStatisticsPanel();
std::unique_ptr<Panel> makeMemoryPanel();
std::unique_ptr<Panel> makeSqlPanel();
std::unique_ptr<Panel> makeTracksPanel();
std::unique_ptr<Panel> makeBusyPanel();
std::unique_ptr<Panel> makeMarksPanel();
std::unique_ptr<Panel> makeFlamePanel();
std::unique_ptr<Panel> makeTreePanel();
std::unique_ptr<Panel> makeExplainPanel();
std::unique_ptr<Panel> makeComparePanel();
std::unique_ptr<Panel> makeInfoPanel();
std::unique_ptr<Panel> makeProblemsPanel();

}  // namespace zs::ui
