#pragma once

#include <functional>

#include "core/builder/merge.h"
#include "core/formats/file_set.h"
#include "core/io/output_file.h"

namespace zs {

inline constexpr std::string_view kSavedNames =
    "the name must end in .zscope, .tracy, .json, .json.gz, .pb.gz, .pprof or .folded";

struct SaveOptions {
    std::stop_token stop;
    Progress* progress = nullptr;
    /// The part to save; all of it if there is none.
    std::function<Excerpt(const Trace&)> part;
    std::optional<std::vector<Bookmark>> marks;  ///< In the place of the trace's own.
    AmendTrace amend;  ///< For convertFiles().
    /// Large tables beyond this many bytes go to a scratch file beside the target, so that memory stays bounded.
    std::uint64_t heapBytes = std::uint64_t{512} << 20;
    OutputRules output;
    bool compresses = false;  ///< For .zscope.
};

struct SaveReport {
    std::uint64_t zones = 0;
    Problems problems;  ///< The trace's.
    std::vector<std::string> leftOut;  ///< What the format has no place for.
    std::uint64_t scratchBytes = 0;
    std::vector<Bookmark> marksLeftOut;
    std::string_view format;  ///< Its title, if anything was left out.
};

/// Whether its name says a format that can be written.
bool canSaveAs(const std::filesystem::path& target);

/// Writes an OutputFile in the format that its name says. Throws Error, and then any earlier file is as it was.
SaveReport saveTrace(const Trace& trace, const std::filesystem::path& target, const SaveOptions& options = {});

/// Loads and saves. The files may be far larger than memory. It refuses to replace one of them, and a
/// new file is as private as they are.
SaveReport convertFiles(const FileSet& files, const std::filesystem::path& target, SaveOptions options = {});

}  // namespace zs
