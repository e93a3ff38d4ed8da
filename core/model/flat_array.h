#pragma once

#include <span>
#include <vector>

#include "core/io/mapped_file.h"

namespace zs {

/// As Column, for values that are used all at once and so must be contiguous.
template <class T>
class FlatArray {
public:
    FlatArray() = default;
    explicit FlatArray(MappedBytes bytes) : mapped_(bytes) {}

    [[nodiscard]] MappedBytes mapped() const { return mapped_; }
    void reserve(std::size_t count) { own_.reserve(count); }
    void push(const T& value) { own_.push_back(value); }
    [[nodiscard]] std::size_t size() const { return mapped_ ? mapped_.size / sizeof(T) : own_.size(); }
    [[nodiscard]] std::span<const T> all() const {
        if (mapped_.size == 0) return own_;
        return {reinterpret_cast<const T*>(mapped_.at(0, mapped_.size)), size()};
    }

private:
    std::vector<T> own_;
    MappedBytes mapped_;
};

}  // namespace zs
