#pragma once

#include "core/formats/save.h"
#include "core/io/fingerprint.h"
#include "ui/saved_view.h"

namespace zs::ui {

/// What the view of some files is found by.
struct ViewKey {
    /// Whether one of the files has since become another recording. One that only grew has not.
    [[nodiscard]] bool isReplacedIn(const FileSet& set) const;

    std::vector<std::filesystem::path> paths;  ///< Canonical.
    std::vector<Fingerprint> contents;  ///< Empty if one of them is no regular file: then nothing is kept.
    std::vector<Fingerprint> earlier;  ///< What was at these paths when a view was last kept for them.
    bool grewFromEarlier = false;
};

/// The marks and views of all traces, each under the content of its files, so that they follow a file that is renamed
/// or copied. Another recording at the same path takes over the view, but not the marks. Any thread may use it.
class ViewStore {
public:
    struct Found {
        std::optional<SavedView> own;  ///< What is stored for exactly this content.
        SavedView view;  ///< The same, with what it takes over from others.
        std::string notice;  ///< Of a file that could not be read.
    };

    /// With no folder, nothing is read or written.
    explicit ViewStore(const std::filesystem::path& settingsFolder)
        : folder_(settingsFolder.empty() ? settingsFolder : settingsFolder / "views") {}

    /// Reads from the traces, so it may take longer than a frame.
    [[nodiscard]] ViewKey keyOf(const FileSet& set) const;
    /// Version 1 counted its marks from `traceStart`.
    [[nodiscard]] Found read(const ViewKey& key, Nanos traceStart) const;
    /// Stores the changes from `before` to `now`, and keeps those that other windows have made. Returns a notice, if
    /// there is one. Throws Error.
    [[nodiscard]] std::string write(const ViewKey& key, const SavedView& before, const SavedView& now) const;

    [[nodiscard]] std::filesystem::path fileOf(std::span<const Fingerprint> contents) const;
    /// Version 1 was kept by path.
    [[nodiscard]] std::filesystem::path firstVersionFileOf(const ViewKey& key) const;

private:
    [[nodiscard]] std::filesystem::path pathFileOf(const ViewKey& key) const;

    std::filesystem::path folder_;
};

/// As convertFiles(), and the output has the marks that the user made on the files, alone or together. If its format
/// has no place for them, they are stored for it.
SaveReport convertWithMarks(const FileSet& files, const std::filesystem::path& target, SaveOptions options,
                            const ViewStore& store);

}  // namespace zs::ui
