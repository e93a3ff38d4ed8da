#pragma once

#include <filesystem>

#include "core/formats/format.h"
#include "core/io/file_source.h"

namespace zs {

/// Recognises the format by content, unpacks containers, and builds the trace with all its indexes.
/// Throws Error if there is no trace to be had; lesser damage is in the trace's problems.
Trace loadTrace(ByteSource& source, const LoadOptions& options = {});

/// As if the file were cut off after so many bytes.
Trace loadStartOf(const std::filesystem::path& path, std::uint64_t bytes, const std::stop_token& stop);

/// A rough guess, from its size and whether it is text; 0 for a file that is mapped, and for a pipe.
std::uint64_t memoryToLoad(const std::filesystem::path& path);

/// A folder's entries, in order of name. Throws Error.
std::vector<std::filesystem::path> filesIn(const std::filesystem::path& folder);

/// As loadTrace() for a file, for all the traces under a folder, or for standard input if `path` is `-`. An Error names
/// the file.
Trace loadTraceFile(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace zs
