#pragma once

#include <filesystem>
#include <stop_token>

#include "core/io/file_source.h"
#include "core/model/trace.h"

namespace zs {

struct LoadOptions {
    std::stop_token stop;
    Progress* progress = nullptr;
    /// How much text one core parses at a time. The result does not depend on it.
    std::size_t chunkBytes = std::size_t{1} << 19;
};

/// Recognises the format by content, unpacks gzip and zstd, and builds the trace with all its indexes.
/// Throws Error if there is no trace to be had; lesser damage is in the trace's problems.
Trace loadTrace(ByteSource& source, const LoadOptions& options = {});

/// A rough guess, from its size and whether it is text; 0 for a file that is mapped, and for a pipe.
std::uint64_t memoryToLoad(const std::filesystem::path& path);

/// As loadTrace() for a file, or standard input if `path` is `-`. An Error names the file.
Trace loadTraceFile(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace zs
