#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ui/widgets/geometry.h"

namespace zs::ui {

/// While one exists, it lists the texts and controls of the current frame with their places, so that a test
/// can find them as a user would.
class Probe {
public:
    struct Item {
        std::string text;
        Rect rect;
    };

    Probe() { current = this; }
    Probe(const Probe&) = delete;
    Probe& operator=(const Probe&) = delete;
    ~Probe() { current = nullptr; }

    static void record(std::string_view text, const Rect& rect) {
        if (current != nullptr) current->items.push_back({std::string(text), rect});
    }
    static void recordLastItem(std::string_view text) {
        if (current != nullptr && ImGui::IsItemVisible())
            record(text, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
    }

    std::vector<Item> items;

private:
    static inline Probe* current = nullptr;
};

}  // namespace zs::ui
