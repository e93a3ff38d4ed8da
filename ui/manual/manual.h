#pragma once

#include <array>
#include <optional>

#include "ui/manual/markdown.h"

namespace zs::ui {

/// The pages of docs/, in a window that stays open beside the work.
class Manual {
public:
    /// `target` is a page's path in the project, and perhaps `#` and a heading. With none, it stays where it was.
    void open(const std::string& target = {});
    void close() { isOpen_ = false; }
    [[nodiscard]] bool isOpen() const { return isOpen_; }
    /// Call every frame. A link that cannot be followed leaves a `notice`.
    void draw(std::string& notice);

private:
    struct Page {
        std::string path;
        std::vector<TextBlock> blocks;
    };
    struct Section {
        std::size_t page = 0;
        std::size_t block = 0;  // its heading
        std::string words;
    };

    void read();
    void drawContents();
    void drawHits(bool takesFirst);
    void turnTo(std::size_t page, std::size_t block);
    void drawPage(std::string& notice);
    void follow(const std::string& link, std::string& notice);

    std::vector<Page> pages_;  // in the order of the first one's links
    std::vector<Section> sections_;
    std::size_t page_ = 0;
    std::size_t topBlock_ = 0;
    std::optional<std::size_t> scrollTo_;
    std::vector<std::pair<std::size_t, std::size_t>> trail_;  // pages and blocks, for Back
    std::string search_;
    std::array<float, 4> box_{};
    bool isOpen_ = false;
    bool takesKeys_ = false;
};

}  // namespace zs::ui
