#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/time.h"

namespace zs::test {

/// Little-endian fields with no padding, as a capture has them.
struct TracyBytes {
    std::string text;

    TracyBytes& put(std::int64_t value, std::size_t size = 8) {
        text.append(reinterpret_cast<const char*>(&value), size);
        return *this;
    }
    TracyBytes& zeros(std::size_t size) {
        text.append(size, '\0');
        return *this;
    }
    TracyBytes& string(std::string_view value) {
        put(std::ssize(value)).text += value;
        return *this;
    }
};

/// The body of a small Tracy capture, for what no real sample has. It has one thread, which crashed.
struct TracyFile {
    /// A zone's start with its number of children, or with no such number, the end of the innermost.
    struct Edge {
        Nanos time = 0;
        int children = -1;
    };

    /// As Tracy stores it: an open end is -1.
    struct Run {
        Nanos ready = 0;
        Nanos start = 0;
        Nanos end = 0;
        int cpu = 0;
        int reason = 0;
        int state = 0;
    };

    int minor = 14;
    int patch = 0;
    std::vector<Edge> edges{{1000, 1}, {2000, 0}, {3000}, {5000}};
    int roots = 1;
    std::optional<std::uint32_t> plotColor;
    std::vector<Run> runs{{500, 1000, 2500, 1, 5, 5}};
    std::vector<TimeRange> slices;  ///< The thread's, on CPU 0.

    [[nodiscard]] std::string body() const;
};

/// A body in the container of Tracy 0.9, or in the newer one with this many zstd streams.
std::string packTracy(std::string_view body, int zstdStreams = 0);
std::string unpackTracy(std::string_view file);

}  // namespace zs::test
