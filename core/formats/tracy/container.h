#pragma once

#include <future>
#include <memory>
#include <vector>

#include "core/io/byte_source.h"

namespace zs::tracy {

/// Unpacks a file's blocks, LZ4 or zstd, into its body. The streams are decoded in parallel, and the next part
/// while the caller reads this one.
class Container {
public:
    static bool recognises(std::string_view head);

    /// Reads the header. Throws Error if it is of an unknown kind.
    explicit Container(ByteSource& source);
    ~Container();

    /// The next part of the body, which holds until the next call; empty at the end.
    std::string_view next();
    /// After the end: whether that was a block that could not be unpacked, as opposed to the end of the file.
    [[nodiscard]] bool damaged() const { return damaged_; }

private:
    class Stream;
    struct Part {
        std::vector<char> bytes;
        std::size_t size = 0;
    };
    void unpack(Part& part);

    ByteSource& source_;
    std::vector<std::unique_ptr<Stream>> streams_;
    std::vector<std::string> packed_;
    Part current_;
    Part ahead_;
    bool ended_ = false;
    bool damaged_ = false;
    std::future<void> unpacking_;  // last, so that it is waited for before the rest goes
};

}  // namespace zs::tracy
