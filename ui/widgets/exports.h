#pragma once

#include <imgui.h>

#include <optional>
#include <string>

#include "core/report/result_table.h"
#include "ui/widgets/save_dialog.h"

namespace zs::ui {

/// Copying and saving, for any text and any table: the menu of a right-click, and the one dialog for a file's name.
/// There is one at a time, as there is one ImGui context.
class Exports {
public:
    Exports() { current_ = this; }
    Exports(const Exports&) = delete;
    Exports& operator=(const Exports&) = delete;
    ~Exports() { current_ = nullptr; }
    static Exports& get() { return *current_; }

    // What was right-clicked.
    void offer(std::string_view value) { offered_.value = value; }
    void offer(ImGuiID table) { offered_.table = table; }

    /// Call for each table that is drawn. If the user has asked for this one, it takes some more of its rows.
    void copyFrom(ImGuiID id, const report::ResultTable& table, std::optional<std::span<const std::size_t>> order);

    /// Call at the end of each frame.
    void draw(Workers& workers);
    [[nodiscard]] bool busy() const { return copy_.has_value(); }

    SaveDialog save;

private:
    struct Offer {
        std::optional<std::string> value;
        std::optional<ImGuiID> table;
    };

    /// A table's data is only known to live while it is drawn, so it is written out some rows in each frame.
    struct TableCopy {
        ImGuiID table = 0;
        bool toFile = false;
        std::size_t rows = 0;  // as it had at the start
        std::size_t next = 0;
        std::string text;
    };

    static inline Exports* current_ = nullptr;
    Offer offered_;
    Offer shown_;
    std::optional<TableCopy> copy_;
    bool copyMoved_ = false;
};

}  // namespace zs::ui
