#pragma once

#include <imgui.h>

#include <optional>
#include <string>
#include <vector>

#include "ui/widgets/save_dialog.h"

namespace zs::ui {

/// Copying and saving, for any text and any table: the menu of a right-click, and the one dialog for a file's name.
/// There is one at a time, as there is one ImGui context.
class Exports {
public:
    /// A table that is being read, some rows in each frame.
    struct TableCopy {
        ImGuiID table = 0;
        bool toFile = false;
        std::size_t rows = 0;  ///< As it had at the start.
        std::size_t next = 0;
        std::vector<std::string> titles;
        std::string text;
    };

    Exports() { current_ = this; }
    Exports(const Exports&) = delete;
    Exports& operator=(const Exports&) = delete;
    ~Exports() { current_ = nullptr; }
    static Exports& get() { return *current_; }

    // What was right-clicked.
    void offer(std::string_view value) { offered_.value = value; }
    void offer(ImGuiID table) { offered_.table = table; }

    /// Null unless this table is wanted. It must call finish() when all its rows are in.
    TableCopy* copyOf(ImGuiID table);
    void finish();
    /// Set while a table is being read: text is added to the last cell, and not drawn.
    std::vector<std::string>* cells = nullptr;

    /// Call at the end of each frame.
    void draw(Workers& workers);
    [[nodiscard]] bool busy() const { return copy_.has_value(); }

    SaveDialog save;

private:
    struct Offer {
        std::optional<std::string> value;
        std::optional<ImGuiID> table;
    };

    static inline Exports* current_ = nullptr;
    Offer offered_;
    Offer shown_;
    std::optional<TableCopy> copy_;
    bool copyMoved_ = false;
};

}  // namespace zs::ui
