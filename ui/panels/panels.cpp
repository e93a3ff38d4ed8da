#include "ui/panels/panels.h"

#include <fmt/core.h>

#include <utility>

namespace zs::ui {
namespace {

/// Calls `visit(stored key, member)`.
template <class Visitor>
void forEachSettingOf(std::string_view key, Panel& panel, Visitor visit) {
    for (const Panel::Setting& setting : panel.settings())
        std::visit([&](auto* member) { visit(fmt::format("{}.{}", key, setting.key), *member); }, setting.member);
}

}  // namespace

Panel& Panels::find(std::string_view key) {
    if (const auto found = made_.find(key); found != made_.end()) return *found->second.panel;
    const PanelKind& kind = *findPanelKind(key);
    Made& made = made_[kind.key] = {kind.make()};
    forEachSettingOf(key, *made.panel, [&]<class Value>(const std::string& name, Value& member) {
        const auto stored = settings_.panels.find(name);
        if (stored != settings_.panels.end() && std::holds_alternative<Value>(stored->second))
            member = std::get<Value>(stored->second);
        made.settings[name] = member;
    });
    return *made.panel;
}

Dock Panels::dockOf(std::string_view key) const {
    const auto placed = settings_.placements.find(std::string(key));
    return placed != settings_.placements.end() ? placed->second.dock : findPanelKind(key)->dock;
}

bool Panels::shows(std::string_view key) const {
    const Dock own = dockOf(key);
    return own == Dock::Floating ? settings_.placements[std::string(key)].isOpen : dock(own).panel == key;
}

void Panels::show(std::string_view key) {
    if (dockOf(key) == Dock::Floating) settings_.placements[std::string(key)].isOpen = true;
    else dock(dockOf(key)).panel = key;
}

void Panels::close(std::string_view key) {
    const Dock own = dockOf(key);
    if (own == Dock::Floating) settings_.placements[std::string(key)].isOpen = false;
    else if (shows(key)) lastShown_[own] = std::exchange(dock(own).panel, {});
}

void Panels::toggle(std::string_view key) {
    if (shows(key)) close(key);
    else open(key).focus();
}

void Panels::move(std::string_view key, Dock to) {
    const Dock from = dockOf(key);
    const bool leavesSide = shows(key) && (from == Dock::Side || from == Dock::Left);
    close(key);
    settings_.placements[std::string(key)].dock = to;
    if (leavesSide) toggleDock(from);
    show(key);
}

void Panels::toggleDock(Dock which) {
    const PanelKind* next = nullptr;
    for (const PanelKind& kind : panelKinds()) {
        if (dockOf(kind.key) != which) continue;
        if (shows(kind.key)) return close(kind.key);
        if (next == nullptr || kind.key == lastShown_[which]) next = &kind;
    }
    if (next != nullptr) show(next->key);
}

void Panels::resetLayout() {
    const Settings usual;
    settings_.placements.clear();
    settings_.side = usual.side;
    settings_.drawer = usual.drawer;
    settings_.left = usual.left;
}

void Panels::update(bool mayBeDoubleClick) {
    if (waitsForClick() &&
        (!mayBeDoubleClick || (dockOf(afterClick_) != Dock::Floating && !dock(dockOf(afterClick_)).panel.empty())))
        open(std::exchange(afterClick_, {}));
    for (auto& [key, made] : made_) {
        forEachSettingOf(key, *made.panel, [&, &last = made.settings](const std::string& name, SettingValue value) {
            if (std::exchange(last[name], value) != value) settings_.panels[name] = value;
        });
    }
}

void Panels::renew() {
    for (const auto& [key, earlier] : std::exchange(made_, {})) find(key).takeOver(*earlier.panel);
}

void Panels::clear() {
    made_.clear();
    afterClick_.clear();
}

}  // namespace zs::ui
