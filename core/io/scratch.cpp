#include "core/io/scratch.h"

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <list>
#include <map>
#include <mutex>
#include <utility>

#include "core/platform/memory.h"

namespace zs {
namespace {

constexpr std::size_t kSmallestPage = 4096;

struct Piece {
    std::shared_ptr<Scratch> scratch;
    std::uint64_t offset = 0;
    std::size_t size = 0;
    bool stays = false;
};

/// A piece that was freed, and still has its room on the disk.
struct RestingPiece {
    std::weak_ptr<Scratch> scratch;
    std::uint64_t offset = 0;
    std::size_t size = 0;
};

struct Pieces {
    std::mutex mutex;
    std::map<void*, Piece> byAddress;
    // Giving room back makes every thread that uses the file wait for the disk, and the same size is often wanted
    // again.
    std::list<RestingPiece> resting;
    std::uint64_t restingBytes = 0;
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
                  if (piece.scratch == own && !piece.stays) evict({static_cast<std::uint8_t*>(bytes), piece.size});
              }
          }
      }) {}

Scratch::Scratch(const std::filesystem::path& folder, std::uint64_t heapBytes, std::size_t leastBytes)
    : leastBytes_(leastBytes), heapLeft_(static_cast<std::int64_t>(heapBytes)) {
    try {
        file_ = File::scratch(folder);
    } catch (const SystemError& error) {
        whyNoFile_ = error;
    }
}

std::shared_ptr<Scratch> Scratch::current() { return inUse != nullptr ? inUse->shared_from_this() : nullptr; }

void* Scratch::allocate(std::size_t size) {
    if (inUse == nullptr || size < inUse->leastBytes_) return nullptr;
    if (size > INT64_MAX / 4) throw std::bad_alloc();
    return (inUse->heapLeft_ -= static_cast<std::int64_t>(size)) >= 0 ? nullptr : inUse->map(size);
}

std::uint64_t Scratch::placeFor(std::size_t size) {
    const std::lock_guard lock(pieces().mutex);
    std::list<RestingPiece>& resting = pieces().resting;
    if (const auto found = std::ranges::find_if(
            resting, [&](const RestingPiece& each) { return each.size == size && each.scratch.lock().get() == this; });
        found != resting.end()) {
        const std::uint64_t offset = found->offset;
        pieces().restingBytes -= size;
        resting.erase(found);
        return offset;
    }
    const auto freed = freed_.extract(size);
    return freed ? freed.mapped() : next_.fetch_add(size);
}

void* Scratch::map(std::size_t size) {
    if (whyNoFile_) throw Full(*whyNoFile_);
    size = (size + kMappingStep - 1) / kMappingStep * kMappingStep;
    const std::uint64_t offset = placeFor(size);
    void* bytes = nullptr;
    try {
        // The room is claimed now, or a full disk would show as a signal at some later store.
        file_.reserve(offset, size);
        bytes = mapFile(file_, offset, size, Access::Write).data();
    } catch (const SystemError& error) {
        if (error.cause == std::errc::not_enough_memory) throw std::bad_alloc();
        throw Full(error);
    }
    const std::lock_guard lock(pieces().mutex);
    pieces().byAddress.emplace(bytes, Piece{shared_from_this(), offset, size});
    ++pieceCount;
    return bytes;
}

void Scratch::spare(void* bytes) {
    if (pieceCount == 0) return;
    const std::lock_guard lock(pieces().mutex);
    if (const auto piece = pieces().byAddress.find(bytes); piece != pieces().byAddress.end())
        piece->second.stays = true;
}

void Scratch::release(void* bytes) noexcept {
    if (reinterpret_cast<std::uintptr_t>(bytes) % kSmallestPage != 0 || pieceCount == 0) return std::free(bytes);
    std::unique_lock lock(pieces().mutex);
    const auto node = pieces().byAddress.extract(bytes);
    lock.unlock();
    if (!node) return std::free(bytes);
    --pieceCount;
    const Piece& piece = node.mapped();
    unmap({static_cast<std::uint8_t*>(bytes), piece.size});
    constexpr std::uint64_t kMostResting = std::uint64_t{128} << 20;
    lock.lock();
    try {
        pieces().resting.push_back({piece.scratch, piece.offset, piece.size});
        for (pieces().restingBytes += piece.size; pieces().restingBytes > kMostResting;) {
            const RestingPiece oldest = pieces().resting.front();
            pieces().resting.pop_front();
            pieces().restingBytes -= oldest.size;
            const std::shared_ptr<Scratch> owner = oldest.scratch.lock();
            if (!owner) continue;
            lock.unlock();
            // Pages that were never written out then never are.
            owner->file_.discard(oldest.offset, oldest.size);
            lock.lock();
            owner->freed_.emplace(oldest.size, oldest.offset);
        }
    } catch (const std::bad_alloc&) {
        return;  // its place is then not used again
    }
}

}  // namespace zs
