#pragma once

#include "core/formats/run_set.h"
#include "ui/context.h"
#include "ui/widgets/file_browser.h"

namespace zs::ui {

struct CompareSide {
    RunSet set;
    std::shared_ptr<const Trace> trace;  ///< The typical run, which the plots and the flame graph show.
};

/// What stands on one side of a comparison: a file, a folder of runs, or until one is chosen, the part of the open
/// trace that passes the filter.
class SideChooser {
public:
    void choose(const std::filesystem::path& path);
    [[nodiscard]] bool isChosen() const { return !path_.empty(); }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    void browse(const Context& context);
    void drawBrowser(Context& context);

    /// Call every frame. Null while it is being read, and if that failed.
    std::shared_ptr<const CompareSide> load(Context& context);
    /// Its name, and a button to choose another. With `offersOpenTrace`, a second button goes back to that.
    void drawTitle(const Context& context, const char* role, ImU32 tint, bool offersOpenTrace);
    /// In the place of the comparison, while load() gives null.
    void drawWhyNot() const;

private:
    struct Source {
        std::filesystem::path path;
        unsigned serial = 0;  // so that choosing the same path reads it again
        Naming naming{};
        std::shared_ptr<const Trace> open;
        Filter filter;  // of the open trace
        bool operator==(const Source&) const = default;
    };

    static CompareSide read(const Source& source, const std::stop_token& stop);

    FileBrowser browser_;
    std::filesystem::path path_;
    unsigned serial_ = 0;
    Computed<Source, CompareSide> reading_;
    std::shared_ptr<const CompareSide> side_;
};

}  // namespace zs::ui
