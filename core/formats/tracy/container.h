#pragma once

#include <vector>

#include "core/formats/tracy/block_stream.h"
#include "core/io/byte_source.h"
#include "core/io/task.h"

namespace zs::tracy {

/// Unpacks a file's blocks, LZ4 or zstd, into its body. The streams are decoded in parallel, and the next blocks
/// while the caller reads these.
class Container {
public:
    static bool recognises(std::string_view head);

    /// Reads the header. Throws Error if it is of an unknown kind.
    explicit Container(ByteSource& source);

    /// Tracy 0.1 and 0.2 wrote no header, and no version either.
    [[nodiscard]] bool isBare() const { return isBare_; }
    /// The next block of the body, which holds until the next call; empty at the end.
    std::string_view next();
    /// After the end: whether that was a block that could not be unpacked, as opposed to the end of the file.
    [[nodiscard]] bool damaged() const { return damaged_; }

private:
    using Blocks = std::vector<std::string_view>;
    void unpackAhead();
    Blocks unpackSome();

    ByteSource& source_;
    std::vector<BlockStream> streams_;
    std::vector<std::string> packed_;
    Blocks current_;
    Blocks ahead_;
    std::size_t taken_ = 0;
    bool isBare_ = false;
    bool ended_ = false;
    bool damaged_ = false;
    std::optional<Task> unpacking_;  // last, so that it is waited for before the rest goes
};

}  // namespace zs::tracy
