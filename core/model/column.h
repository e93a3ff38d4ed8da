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

/// An append-only array of plain values, in chunks that double in size up to a limit. Growing copies nothing and moves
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
        else if (const Place place = placeOf(size_); place.offset == 0) chunks_.push_back(newChunk(place));
        new (slot(size_)) T(value);  // NOLINT(bugprone-multi-level-*): T may well be a pointer
        return size_++;
    }
    /// Keeps the first `size` values. Its forks keep all theirs.
    void truncate(std::size_t size) {
        if (size >= size_) return;
        size_ = size;
        if (inChunks_ != SIZE_MAX) return tail_.resize(size - (inChunks_ = std::min(inChunks_, size)));
        const Place place = placeOf(size);
        chunks_.resize(place.chunk + (place.offset == 0 ? 0 : 1));
        if (place.offset != 0) unshare(size);
    }
    /// Copies the chunk that has `index`, so that the values in it may change although there are forks. Not for a fork.
    void unshare(std::size_t index) {
        const Place place = placeOf(index);
        const std::shared_ptr<T> shared = std::exchange(chunks_[place.chunk], newChunk(place));
        std::uninitialized_copy_n(shared.get(), std::min(place.room, size_ - (index - place.offset)),
                                  chunks_[place.chunk].get());
    }
    static std::size_t chunkOf(std::size_t index) { return placeOf(index).chunk; }

private:
    struct Place {
        std::size_t chunk;
        std::size_t offset;
        std::size_t room;  ///< In all that chunk.
    };

    static Place placeOf(std::size_t index) {
        constexpr int kMostBits = 20;
        const int bits = std::min(63 - std::countl_zero((std::uint64_t{index} + 1) | 1), kMostBits);
        const std::size_t room = std::size_t{1} << bits;
        return {static_cast<std::size_t>(std::min(bits, kMostBits - 1)) + ((index + 1) >> kMostBits),
                (index + 1) & (room - 1), room};
    }
    static std::shared_ptr<T> newChunk(Place place) { return {BigAllocator<T>().allocate(place.room), FreeBuffer()}; }

    [[nodiscard]] const T* slotOutsideChunks(std::size_t index) const {
        if (mapped_) return reinterpret_cast<const T*>(mapped_.at(std::min(index, size_) * sizeof(T), sizeof(T)));
        if (index - inChunks_ >= tail_.size())
            throw DamagedFile("the .zscope file is damaged: a reference leads outside its table");
        return &tail_[index - inChunks_];
    }
    [[nodiscard, gnu::always_inline]] T* slot(std::size_t index) const {
        if (index >= inChunks_) return const_cast<T*>(slotOutsideChunks(index));
        assert(index <= size_);  // push() asks for the next
        const Place place = placeOf(index);
        return chunks_[place.chunk].get() + place.offset;
    }

    std::vector<std::shared_ptr<T>> chunks_;
    std::size_t size_ = 0;
    std::size_t inChunks_ = SIZE_MAX;  // the values from here on are mapped, or else in the tail of a fork
    BigVector<T> tail_;
    MappedBytes mapped_;
};

}  // namespace zs
