#pragma once

#include <vector>

#include "core/io/big_vector.h"
#include "core/io/byte_source.h"

namespace zs {

/// The unread bytes of a source, for records whose size is not known beforehand.
class ReadBuffer {
public:
    ReadBuffer(ByteSource& source, std::size_t chunkBytes)
        : source_(source), chunkBytes_(chunkBytes), offset_(source.position()) {}

    /// Valid until the next more().
    [[nodiscard]] std::string_view bytes() const { return rest_; }
    /// Of bytes() in the source.
    [[nodiscard]] std::uint64_t offset() const { return offset_; }
    void consume(std::size_t count) {
        rest_.remove_prefix(count);
        offset_ += count;
    }
    /// Adds to bytes(), at least doubling them if the source allows. False at its end.
    bool more();
    /// Consumes a line, and returns it without its end: an LF, or any number of CRs and perhaps an LF.
    std::optional<std::string_view> line();

private:
    ByteSource& source_;
    std::size_t chunkBytes_;
    std::uint64_t offset_;
    BigVector<char> buffer_;
    std::string_view rest_;
};

}  // namespace zs
