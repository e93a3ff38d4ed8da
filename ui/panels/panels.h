#pragma once

#include <map>

#include "ui/panels/panel.h"

namespace zs::ui {

/// The panels of the open trace, and which of them the docks show. Keys must be those of panelKinds().
class Panels {
public:
    explicit Panels(Settings& settings) : settings_(settings) {}

    /// Makes it if need be, with its stored settings, but does not show it.
    template <class OwnPanel = Panel>
    OwnPanel& get(std::string_view key) {
        return dynamic_cast<OwnPanel&>(find(key));
    }
    template <class OwnPanel = Panel>
    OwnPanel& open(std::string_view key) {
        show(key);
        return get<OwnPanel>(key);
    }
    void close(std::string_view key);
    void toggle(std::string_view key);
    /// Waits until the click cannot become a double click, since a dock that opens moves what is under the pointer.
    void openAfterClick(std::string_view key) { afterClick_ = key; }
    [[nodiscard]] bool waitsForClick() const { return !afterClick_.empty(); }
    [[nodiscard]] bool shows(std::string_view key) const;

    [[nodiscard]] Dock dockOf(std::string_view key) const;
    /// Any but Dock::Floating.
    [[nodiscard]] DockSettings& dock(Dock which) const {
        return which == Dock::Side ? settings_.side : which == Dock::Left ? settings_.left : settings_.drawer;
    }
    /// It opens there. At a side that it leaves, another takes its place.
    void move(std::string_view key, Dock to);
    /// Closes it, or opens it on the panel that it last showed.
    void toggleDock(Dock which);
    void resetLayout();

    /// Call once a frame.
    void update(bool mayBeDoubleClick);
    /// For another trace.
    void clear();
    /// For a later form of the same one.
    void renew();

private:
    struct Made {
        std::unique_ptr<Panel> panel;
        std::map<std::string, SettingValue> settings;  // as of the last frame
    };

    Panel& find(std::string_view key);
    void show(std::string_view key);

    Settings& settings_;
    std::map<std::string_view, Made> made_;
    std::string afterClick_;
    std::map<Dock, std::string> lastShown_;
};

}  // namespace zs::ui
