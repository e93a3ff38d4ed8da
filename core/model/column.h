#pragma once

#include <bit>
#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/io/mapped_file.h"

namespace zs {

/// An append-only array of plain values, in chunks that double in size. Growing copies nothing and moves
/// nothing, a small column stays small, and the unused end of a large chunk is never paged in.
/// Or else it is an array in a mapped file, which cannot change, and whose use may throw DamagedFile.
template <class T>
class Column {
    static_assert(std::is_trivially_copyable_v<T>, "a column's bytes must mean the same in a file");

public:
    class Iterator {
    public:
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        Iterator() = default;
        Iterator(const Column* column, std::size_t index) : column_(column), index_(index) {}
        const T& operator*() const { return (*column_)[index_]; }
        Iterator& operator++() {
            ++index_;
            return *this;
        }
        Iterator operator++(int) { return {column_, index_++}; }
        bool operator==(const Iterator&) const = default;

    private:
        const Column* column_ = nullptr;
        std::size_t index_ = 0;
    };

    Column() = default;
    explicit Column(MappedBytes bytes) : size_(bytes.size / sizeof(T)), mapped_(bytes) {}
    Column(Column&& other) noexcept
        : chunks_(std::move(other.chunks_)),
          size_(std::exchange(other.size_, 0)),
          mapped_(std::exchange(other.mapped_, {})) {}
    Column& operator=(Column&& other) noexcept {
        chunks_ = std::move(other.chunks_);
        size_ = std::exchange(other.size_, 0);
        mapped_ = std::exchange(other.mapped_, {});
        return *this;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    const T& operator[](std::size_t index) const { return *slot(index); }
    T& operator[](std::size_t index) { return *slot(index); }
    [[nodiscard]] const T& back() const { return *slot(size_ - 1); }
    [[nodiscard]] Iterator begin() const { return {this, 0}; }
    [[nodiscard]] Iterator end() const { return {this, size_}; }

    /// Returns the new value's index.
    std::size_t push(const T& value) {
        if (std::has_single_bit(size_ + 1)) {
            Chunk chunk(static_cast<T*>(::operator new((size_ + 1) * sizeof(T))));
            chunks_.push_back(std::move(chunk));
        }
        new (slot(size_)) T(value);
        return size_++;
    }

private:
    struct Release {
        void operator()(T* chunk) const { ::operator delete(chunk); }
    };
    using Chunk = std::unique_ptr<T, Release>;

    [[nodiscard]] T* slot(std::size_t index) const {
        if (mapped_) return const_cast<T*>(reinterpret_cast<const T*>(mapped_.at(index * sizeof(T), sizeof(T))));
        const auto chunk = static_cast<std::size_t>(63 - __builtin_clzll(index + 1));
        return chunks_[chunk].get() + (index + 1 - (std::size_t{1} << chunk));
    }

    std::vector<Chunk> chunks_;
    std::size_t size_ = 0;
    MappedBytes mapped_;
};

}  // namespace zs
