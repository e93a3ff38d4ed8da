#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "ui/context.h"
#include "ui/input.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/words.h"

namespace zs::ui {

/// A page beside the timeline, or floating over it. Each open trace has its own.
class Panel {
public:
    struct Setting {
        const char* key;  ///< It is stored on users' disks, so it never changes.
        std::variant<bool*, float*> member;
    };

    virtual ~Panel() = default;
    virtual void draw(Context& context) = 0;
    /// The members to remember from one run to the next.
    virtual std::vector<Setting> settings() { return {}; }
    /// When the trace gives way to a later form of itself: takes what the user typed or chose in the one of its kind
    /// that was before it. Ids no longer hold.
    virtual void takeOver(Panel& /*earlier*/) {}
    /// Called when its menu item or its key opens it, so that a field can take the keyboard.
    virtual void focus() {}
};

/// An entry of the palette and, if it has a key, of the help sheet. It works whether or not its panel is open.
struct PanelCommand {
    std::string_view title;
    Shortcut shortcut;
    void (*run)(Context&);
};

struct PanelTraits {
    Shortcut shortcut;  ///< Opens and closes it.
    float leastHeight = 0;  ///< In the drawer, before scaling, if its content does not say.
    bool sumsZones = false;  ///< It stays open when an area is selected; others give way to Statistics.
    bool (*appliesTo)(const Trace&) = nullptr;  ///< Whether to offer it; null for always.
    std::vector<PanelCommand> commands;
    std::string_view
        withoutTimes;  ///< What to say in its place for a trace that is only totals, if it cannot show one.
};

/// All that the rest of the program knows of a panel. Each panel defines its own, and panel_list.cpp names them.
struct PanelKind {
    std::string_view key;  ///< In the settings and for `render --panel`.
    std::string_view title;
    std::string_view icon;
    Dock dock;  ///< Until the user moves it.
    std::unique_ptr<Panel> (*make)();
    PanelTraits traits;

    [[nodiscard]] bool offeredFor(const Trace& trace) const {
        return traits.appliesTo == nullptr || traits.appliesTo(trace);
    }
};

template <class OwnPanel>
PanelKind kindOf(std::string_view key, std::string_view title, std::string_view icon, Dock dock,
                 PanelTraits traits = {}) {
    return {key,
            title,
            icon,
            dock,
            []() -> std::unique_ptr<Panel> { return std::make_unique<OwnPanel>(); },
            std::move(traits)};
}

std::span<const PanelKind> panelKinds();
/// Null if there is none with that key.
const PanelKind* findPanelKind(std::string_view key);

}  // namespace zs::ui
