#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <thread>

#include "core/platform/file.h"

namespace zs {

/// A nameless file that stands in for memory. While a thread uses it, the large blocks that allocateBytes() gives that
/// thread are pages of this file, which the system writes out when it is short of memory. So a reader takes an input
/// larger than RAM as it takes any other.
class Scratch : public std::enable_shared_from_this<Scratch> {
public:
    /// What allocate() throws when the file cannot grow.
    struct Full : std::bad_alloc {
        explicit Full(SystemError why) : cause(std::move(why)) {}  // NOLINT(bugprone-throw-keyword-missing)
        SystemError cause;
    };

    /// Makes it this thread's for a scope. What was allocated stays valid afterwards.
    class Use {
    public:
        explicit Use(std::shared_ptr<Scratch> scratch);
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;
        ~Use();

    private:
        std::shared_ptr<Scratch> own_;
        Scratch* outer_;
    };

    /// While it lives, the file's pages are handed back to the system several times a second. They stay in its cache,
    /// but only those in use count as this program's memory.
    class Evictor {
    public:
        explicit Evictor(std::shared_ptr<Scratch> scratch);

    private:
        std::jthread thread_;
    };

    /// The first `heapBytes` of large allocations still come from the heap, so a small job never touches the disk.
    /// One is large from `leastBytes` on.
    Scratch(const std::filesystem::path& folder, std::uint64_t heapBytes,
            std::size_t leastBytes = std::size_t{1} << 17);
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    /// This thread's, or null.
    static std::shared_ptr<Scratch> current();
    /// Null if the heap should serve it.
    static void* allocate(std::size_t size);
    /// Keeps an Evictor from what allocate() gave.
    static void spare(void* bytes);
    /// Takes back what allocate() or malloc gave.
    static void release(void* bytes) noexcept;

    /// How large the file has grown.
    [[nodiscard]] std::uint64_t bytesUsed() const { return next_; }

private:
    std::uint64_t placeFor(std::size_t size);
    void* map(std::size_t size);

    File file_;
    std::optional<SystemError> whyNoFile_;
    std::multimap<std::size_t, std::uint64_t> freed_;  // offsets by size, since only Linux can give their room back
    std::size_t leastBytes_;
    std::atomic<std::int64_t> heapLeft_;
    std::atomic<std::uint64_t> next_ = 0;
};

}  // namespace zs
