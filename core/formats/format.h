#pragma once

// What a reader needs to know. It includes no other format: what another holds goes through readEmbedded().

#include <span>
#include <stop_token>

#include "core/builder/trace_builder.h"
#include "core/io/byte_source.h"
#include "core/io/progress.h"

namespace zs {

struct LoadOptions {
    std::stop_token stop;
    Progress* progress = nullptr;
    /// How much text one core parses at a time. The result does not depend on it.
    std::size_t chunkBytes = std::size_t{1} << 19;
    bool isEmbedded = false;  ///< The bytes are from inside a page.
};

/// How sure a format is that a file's first bytes are its own. The surest gets the file.
enum class Confidence : std::uint8_t {
    None,
    Possible,  ///< Many files start so, as JSON does.
    Likely,
    Certain,  ///< It has a mark that nothing else has.
};

inline Confidence onlyIf(bool holds, Confidence confidence) { return holds ? confidence : Confidence::None; }

/// How much of a file's start a format is shown.
inline constexpr std::size_t kHeadBytes = 16384;

/// Is given the name and the bytes of each file in an archive.
using MemberVisitor = std::function<void(const std::string&, ByteSource&)>;

/// A format of traces, or a container that may hold any of them. It has one of read(), open(), unpack() and split().
struct Format {
    std::string_view name;  ///< As `info` gives it.
    std::string_view title;  ///< For the list of what is read; empty to be left out of it.
    /// Null for one that is only found inside another.
    Confidence (*recognises)(std::string_view head) = nullptr;
    /// Gives the builder its events in any order, and reports what it skips to `builder.trace().problems`.
    void (*read)(ByteSource&, TraceBuilder&, const LoadOptions&) = nullptr;
    /// For a format that needs all its bytes at once.
    Trace (*open)(std::shared_ptr<MappedFile>, const LoadOptions&) = nullptr;
    /// What a container holds, as a stream that is recognised in its turn.
    std::unique_ptr<ByteSource> (*unpack)(ByteSource&) = nullptr;
    /// For a container of several files.
    void (*split)(ByteSource&, const MemberVisitor&, Problems&) = nullptr;
    bool staysInFile = false;  ///< The trace's tables are the file's own bytes, so it needs almost no memory.
    std::string_view suffix;  ///< Of a file's name, for when no format recognises its content.
};

std::span<const Format> formats();
/// Null if none takes it. Of two that are equally sure, the earlier in the list.
const Format* recogniseFormat(std::string_view head);
/// Adds to a trace what its file holds in the format of that name.
void readEmbedded(std::string_view name, std::string_view bytes, TraceBuilder& builder, const LoadOptions& options);
/// The same for bytes that may be packed, and are recognised by their content. Throws Error if they are no trace.
void readEmbedded(std::string_view bytes, TraceBuilder& builder, const LoadOptions& options);
/// Has `read` fill a builder, and finishes that.
Trace buildTrace(std::string_view format, const LoadOptions& options, const std::function<void(TraceBuilder&)>& read);

}  // namespace zs
