#pragma once

#include <filesystem>

#include "core/model/trace.h"

namespace zs {

/// Where on this machine to look for the files that a trace names.
struct SourcePlaces {
    std::vector<std::pair<std::string, std::string>>
        mappings;  ///< A path's start as the trace has it, and as it is here.
    std::filesystem::path traceFile;  ///< Relative paths are tried beside it.
    bool operator==(const SourcePlaces&) const = default;
};

struct SourceText {
    enum class State : std::uint8_t { InTrace, OnDisk, Missing, NotText, TooLarge };

    State state = State::Missing;
    std::vector<std::string> lines;
    std::filesystem::path file;  ///< Absolute, if it is on disk.
    bool isNewer = false;  ///< Than the trace, so its lines may have moved.
};

inline constexpr std::uint64_t kMostSourceBytes = 32 << 20;

/// The copy in the trace, or else a regular file. The path is not trusted, so it reaches no other machine unless a
/// mapping of the user's leads there.
SourceText findSource(const Trace& trace, std::string_view path, const SourcePlaces& places);
/// The files that a path may mean, the likeliest first.
std::vector<std::filesystem::path> candidatesFor(std::string_view path, const SourcePlaces& places);
/// The mapping under which the trace's `path` is `file`, and its neighbours are that file's.
std::pair<std::string, std::string> mappingBetween(std::string_view path, const std::filesystem::path& file);
bool isNewerThanTrace(const std::filesystem::path& file, const SourcePlaces& places);

/// The words of the user's command for an editor, split at spaces outside quotes. `{file}` and `{line}` are replaced
/// afterwards, so a file's name is never more than a part of one word. Without `{file}`, that comes last.
std::vector<std::string> editorCommand(std::string_view pattern, const std::filesystem::path& file, std::uint32_t line);

}  // namespace zs
