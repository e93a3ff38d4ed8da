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

void Panels::toggle(std::string_view key) {
    if (shows(key)) dockOf(key).panel.clear();
    else open(key).focus();
}

void Panels::update(bool mayBeDoubleClick) {
    if (waitsForClick() && (!mayBeDoubleClick || !dockOf(afterClick_).panel.empty()))
        open(std::exchange(afterClick_, {}));
    for (auto& [key, made] : made_) {
        forEachSettingOf(key, *made.panel, [&, &last = made.settings](const std::string& name, SettingValue value) {
            if (std::exchange(last[name], value) != value) settings_.panels[name] = value;
        });
    }
}

void Panels::clear() {
    made_.clear();
    afterClick_.clear();
}

}  // namespace zs::ui
