#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/io/mapped_file.h"

namespace zs {

/// For a container that is read by index.
template <class Container, class Value>
class IndexIterator {
public:
    using value_type = Value;
    using difference_type = std::ptrdiff_t;

    IndexIterator() = default;
    IndexIterator(const Container* container, std::size_t index) : container_(container), index_(index) {}
    decltype(auto) operator*() const { return (*container_)[index_]; }
    IndexIterator& operator++() {
        ++index_;
        return *this;
    }
    IndexIterator operator++(int) { return {container_, index_++}; }
    bool operator==(const IndexIterator&) const = default;

private:
    const Container* container_ = nullptr;
    std::size_t index_ = 0;
};

/// An append-only array of plain values, in chunks that double in size. Growing copies nothing and moves
/// nothing, a small column stays small, and the unused end of a large chunk is never paged in.
/// Or else it is an array in a mapped file, which cannot change, and whose use may throw DamagedFile.
/// A Table is far smaller; a column is for records that are read in inner loops, or changed after they are added.
template <class T>
class Column {
    static_assert(std::is_trivially_copyable_v<T>, "a column's bytes must mean the same in a file");

public:
    using Iterator = IndexIterator<Column, T>;

    Column() = default;
    explicit Column(MappedBytes bytes) : size_(bytes.size / sizeof(T)), inChunks_(0), mapped_(bytes) {}
    Column(Column&& other) noexcept { *this = std::move(other); }
    Column& operator=(Column&& other) noexcept {
        chunks_ = std::move(other.chunks_);
        size_ = std::exchange(other.size_, 0);
        inChunks_ = std::exchange(other.inChunks_, SIZE_MAX);
        tail_ = std::move(other.tail_);
        mapped_ = std::exchange(other.mapped_, {});
        return *this;
    }

    /// A column with the same values, which are not copied. Each may then grow on its own thread, but the values that
    /// they share must not change.
    [[nodiscard]] Column fork() const {
        Column other(mapped_);
        other.chunks_ = chunks_;
        other.size_ = size_;
        other.inChunks_ = std::min(inChunks_, size_);
        other.tail_ = tail_;
        return other;
    }
    [[nodiscard]] Column copy() const {
        Column other;
        for (const T& value : *this) other.push(value);
        return other;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] MappedBytes mapped() const { return mapped_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    const T& operator[](std::size_t index) const { return *slot(index); }
    T& operator[](std::size_t index) { return *slot(index); }
    [[nodiscard]] const T& back() const { return *slot(size_ - 1); }
    [[nodiscard]] Iterator begin() const { return {this, 0}; }
    [[nodiscard]] Iterator end() const { return {this, size_}; }

    /// Returns the new value's index.
    std::size_t push(const T& value) {
        if (size_ >= inChunks_) [[unlikely]]
            tail_.emplace_back();
        else if (std::has_single_bit(size_ + 1))
            chunks_.push_back({BigAllocator<T>().allocate(size_ + 1), FreeBuffer()});
        new (slot(size_)) T(value);
        return size_++;
    }

private:
    [[nodiscard]] T* slot(std::size_t index) const {
        if (index >= inChunks_) {
            if (!mapped_ && index - inChunks_ >= tail_.size())
                throw DamagedFile("the .zscope file is damaged: a reference leads outside its table");
            return const_cast<T*>(
                mapped_ ? reinterpret_cast<const T*>(mapped_.at(std::min(index, size_) * sizeof(T), sizeof(T)))
                        : &tail_[index - inChunks_]);
        }
        assert(index <= size_);  // push() asks for the next
        const auto chunk = static_cast<std::size_t>(63 - std::countl_zero((std::uint64_t{index} + 1) | 1));
        return chunks_[chunk].get() + (index + 1 - (std::size_t{1} << chunk));
    }

    std::vector<std::shared_ptr<T>> chunks_;
    std::size_t size_ = 0;
    std::size_t inChunks_ = SIZE_MAX;  // the values from here on are mapped, or else in the tail of a fork
    BigVector<T> tail_;
    MappedBytes mapped_;
};

}  // namespace zs
