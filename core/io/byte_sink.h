#pragma once

#include <string_view>

namespace zs {

/// Where a stream of bytes goes. Both calls throw Error with the cause.
class ByteSink {
public:
    ByteSink() = default;
    ByteSink(const ByteSink&) = delete;
    ByteSink& operator=(const ByteSink&) = delete;
    virtual ~ByteSink() = default;

    virtual void write(std::string_view bytes) = 0;
    /// Call once, after the last write.
    virtual void finish() = 0;
};

}  // namespace zs
