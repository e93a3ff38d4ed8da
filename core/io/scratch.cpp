#include "core/io/scratch.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <condition_variable>
#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>

namespace zs {
namespace {

constexpr std::size_t kLeastSpilled = std::size_t{1} << 17;
constexpr std::size_t kSmallestPage = 4096;

struct Piece {
    std::shared_ptr<Scratch> scratch;
    std::uint64_t offset = 0;
    std::size_t size = 0;
};

struct Pieces {
    std::mutex mutex;
    std::map<void*, Piece> byAddress;
};

Pieces& pieces() {
    static Pieces all;
    return all;
}

std::atomic<std::size_t> pieceCount = 0;
thread_local Scratch* inUse = nullptr;

}  // namespace

Scratch::Use::Use(std::shared_ptr<Scratch> scratch)
    : own_(std::move(scratch)), outer_(std::exchange(inUse, own_.get())) {}

Scratch::Use::~Use() { inUse = outer_; }

Scratch::Evictor::Evictor(std::shared_ptr<Scratch> scratch)
    : thread_([own = std::move(scratch)](const std::stop_token& stop) {
          std::condition_variable_any never;
          std::unique_lock lock(pieces().mutex);
          while (!never.wait_for(lock, stop, std::chrono::milliseconds(50), [&] { return stop.stop_requested(); })) {
              for (const auto& [bytes, piece] : pieces().byAddress) {
                  if (piece.scratch == own) madvise(bytes, piece.size, MADV_DONTNEED);
              }
          }
      }) {}

Scratch::Scratch(const std::filesystem::path& folder, std::uint64_t heapBytes)
    : heapLeft_(static_cast<std::int64_t>(heapBytes)) {
    std::string name = folder / ".zonescope-XXXXXX";
    descriptor_ = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor_ < 0) cause_ = errno;
    else unlink(name.c_str());
}

Scratch::~Scratch() {
    if (descriptor_ >= 0) close(descriptor_);
}

std::shared_ptr<Scratch> Scratch::current() { return inUse != nullptr ? inUse->shared_from_this() : nullptr; }

void* Scratch::allocate(std::size_t size) {
    if (size < kLeastSpilled || inUse == nullptr) return nullptr;
    if (size > INT64_MAX / 4) throw std::bad_alloc();
    return (inUse->heapLeft_ -= static_cast<std::int64_t>(size)) >= 0 ? nullptr : inUse->map(size);
}

void* Scratch::map(std::size_t size) {
    constexpr std::size_t kLargestPage = std::size_t{1} << 16;
    size = (size + kLargestPage - 1) / kLargestPage * kLargestPage;
    const auto offset = static_cast<off_t>(next_.fetch_add(size));
    // The room is claimed now, or a full disk would show as a signal at some later store.
    if (const int cause = descriptor_ < 0 ? cause_ : posix_fallocate(descriptor_, offset, static_cast<off_t>(size)))
        throw Full(cause);
    void* const bytes = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor_, offset);
    if (bytes == MAP_FAILED) throw std::bad_alloc();
    const std::lock_guard lock(pieces().mutex);
    pieces().byAddress.emplace(bytes, Piece{shared_from_this(), static_cast<std::uint64_t>(offset), size});
    ++pieceCount;
    return bytes;
}

void Scratch::release(void* bytes) noexcept {
    if (reinterpret_cast<std::uintptr_t>(bytes) % kSmallestPage != 0 || pieceCount == 0) return std::free(bytes);
    std::unique_lock lock(pieces().mutex);
    const auto node = pieces().byAddress.extract(bytes);
    lock.unlock();
    if (!node) return std::free(bytes);
    --pieceCount;
    const Piece& piece = node.mapped();
    munmap(bytes, piece.size);
    // Pages that were never written out then never are.
    fallocate(piece.scratch->descriptor_, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, static_cast<off_t>(piece.offset),
              static_cast<off_t>(piece.size));
}

}  // namespace zs
