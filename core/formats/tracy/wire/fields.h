#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"

namespace zs::tracy::wire {

/// Bytes that no Tracy client sends. Nothing after them can be read.
class Garbled : public Error {
public:
    using Error::Error;
};

/// Little-endian fields in a row. Throws Garbled at their end.
class Fields {
public:
    explicit Fields(std::string_view bytes) : rest_(bytes) {}

    std::string_view bytes(std::size_t size) {
        if (size > rest_.size()) throw Garbled("a record is shorter than it says");
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }
    template <class T>
    T read() {
        T value{};
        bytes(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
        return value;
    }
    /// Without the NUL that ends it.
    std::string_view terminated() {
        const std::string_view text = bytes(std::min(rest_.find('\0'), rest_.size()) + 1);
        return text.substr(0, text.size() - 1);
    }
    /// From a field that is padded with NULs, made valid.
    std::string padded(std::size_t size) {
        std::string_view field = bytes(size);
        std::string text(takeUntil(field, '\0'));
        repairUtf8(text);
        return text;
    }
    [[nodiscard]] std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
};

}  // namespace zs::tracy::wire
