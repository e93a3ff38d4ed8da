#pragma once

#include <functional>
#include <vector>

#include "core/formats/load.h"
#include "core/formats/members.h"

namespace zs {

/// The files on one timeline.
struct FileSet {
    struct File {
        std::filesystem::path path;
        Nanos offset = 0;  ///< Added after the alignment.
        bool operator==(const File&) const = default;
    };

    static FileSet of(std::span<const std::string> paths);
    /// The shortest end of its path that tells it from the others.
    [[nodiscard]] std::string label(std::size_t index) const;
    [[nodiscard]] std::string title() const;
    /// Under any name or link, or as standard input.
    [[nodiscard]] bool contains(const std::filesystem::path& path) const;
    /// What a file that is made from these may allow at most, so that a private trace stays private.
    [[nodiscard]] std::filesystem::perms permissions() const;
    bool operator==(const FileSet&) const = default;

    std::vector<File> files;
    Alignment alignment = Alignment::Clock;
};

/// Is given each file by itself, before it joins the others, and then all of them together.
using AmendTrace = std::function<void(const FileSet&, Trace&)>;

/// The times are the first file's. An Error names the file.
Trace loadFileSet(const FileSet& set, const LoadOptions& options = {}, const AmendTrace& amend = {});

}  // namespace zs
