#pragma once

#include <algorithm>
#include <atomic>
#include <deque>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "core/base/error.h"
#include "core/io/big_vector.h"
#include "core/io/byte_source.h"
#include "core/platform/file.h"
#include "core/platform/shrink_guard.h"

namespace zs {

/// Thrown, on any thread, by the first use of a part of a mapped file that is not as it was written.
class DamagedFile : public Error {
public:
    using Error::Error;
};

class MappedFile;

/// Whether the record at an index is valid, given the bytes of its whole array.
using RecordRule = std::function<bool(std::span<const std::uint8_t>, std::size_t)>;

/// A stretch of a mapped file that is followed by a checksum for each page. A page is checked when it is first used.
class CheckedPages {
public:
    static constexpr unsigned kPageBits = 14;
    static constexpr std::uint64_t kPageBytes = std::uint64_t{1} << kPageBits;
    static std::uint64_t pagesFor(std::uint64_t bytes) { return (bytes + kPageBytes - 1) >> kPageBits; }
    /// With its place in the file, so that a page that has moved does not pass.
    static std::uint64_t checksum(std::span<const std::uint8_t> page, std::uint64_t fileOffset);

    CheckedPages(const MappedFile& file, std::uint64_t fileOffset, std::uint64_t size);

    /// `size` must not be 0, and the bytes must lie within the stretch.
    [[nodiscard]] const std::uint8_t* read(std::uint64_t offset, std::uint64_t size) const {
        for (auto page = offset >> kPageBits; page <= (offset + size - 1) >> kPageBits; ++page) {
            if (!checked_[page].load(std::memory_order_acquire)) [[unlikely]]
                check(page);
        }
        return bytes_ + offset;
    }
    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// Throws DamagedFile.
    [[noreturn]] void fail(std::uint64_t offset, std::string_view what) const;

private:
    friend class MappedFile;

    struct Rule {
        std::uint64_t offset;
        std::uint64_t size;
        std::size_t recordSize;
        RecordRule holds;
    };

    void check(std::uint64_t page) const;
    void forgetChecks() const;

    const MappedFile& file_;
    const std::uint8_t* bytes_;
    std::uint64_t fileOffset_;
    std::uint64_t size_;
    mutable std::vector<std::atomic<bool>> checked_;
    std::vector<Rule> rules_;  // by offset
};

/// An array within CheckedPages, or nothing.
struct MappedBytes {
    const CheckedPages* pages = nullptr;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;

    explicit operator bool() const { return pages != nullptr; }
    /// A record that starts at `from`, and is no longer than `atMost`.
    [[nodiscard]] const std::uint8_t* at(std::uint64_t from, std::uint64_t atMost) const {
        if (from >= size) [[unlikely]]
            pages->fail(offset, "a reference leads outside its table");
        return pages->read(offset + from, std::clamp<std::uint64_t>(atMost, 1, size - from));
    }
};

/// A whole file in memory, paged in on use.
class MappedFile {
public:
    /// Throws Error with the cause.
    explicit MappedFile(const std::filesystem::path& path);
    /// For a pipe or a compressed file, which cannot be mapped: reads all of it.
    explicit MappedFile(ByteSource& source);
    /// Fills all of the part that has this number.
    using Unpack = std::function<void(std::size_t, std::span<std::uint8_t>)>;
    /// For what another file holds in compressed parts, which end at `ends`. Each is unpacked when it is first used.
    MappedFile(std::shared_ptr<const MappedFile> packed, std::vector<std::uint64_t> ends, Unpack unpack);
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    /// Of a packed file, only those for which need() has been called.
    [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bytes_; }
    void need(std::uint64_t offset, std::uint64_t size) const;
    [[nodiscard]] bool isPacked() const { return parts_ != nullptr; }
    /// The stretch and its checksums must lie within the file.
    const CheckedPages& addPages(std::uint64_t offset, std::uint64_t size) {
        return stretches_.emplace_back(*this, offset, size);
    }
    /// Has each record of an array checked with its page, from applyRules() on. Arrays must not overlap.
    void addRule(MappedBytes array, std::size_t recordSize, RecordRule holds);
    void applyRules();
    /// Throws DamagedFile, and remembers it.
    [[noreturn]] void fail(std::uint64_t offset, std::string_view what) const;
    /// The first damage that any thread has met, or that the file has been written to; or else empty.
    [[nodiscard]] std::string damage() const;

private:
    std::span<const std::uint8_t> bytes_;
    struct Parts;
    std::unique_ptr<Parts> parts_;
    BigVector<std::uint8_t> copy_;
    std::deque<CheckedPages> stretches_;
    mutable std::mutex mutex_;
    mutable std::string damage_;
    File file_;
    FileInfo whenMapped_;
    std::atomic<bool> hasShrunk_ = false;
    std::optional<ShrinkGuard> guard_;
};

}  // namespace zs
