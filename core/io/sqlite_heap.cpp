#include "core/io/sqlite_heap.h"

#include <sqlite3.h>

#include <algorithm>
#include <mutex>
#include <new>

#include "core/base/error.h"
#include "core/io/memory.h"

namespace zs::sql {
namespace {

sqlite3_mem_methods plainHeap;
std::atomic<std::int64_t> heldBytes = 0;
std::atomic<std::int64_t> heldAtLook = 0;  // or the least since

bool mayGrow(std::int64_t bytes) noexcept {
    constexpr std::int64_t kBetweenLooks = 16 << 20;
    const std::int64_t held = heldBytes + bytes;
    if (held < heldAtLook) heldAtLook = held;
    if (held < heldAtLook + kBetweenLooks) return true;
    try {
        const auto needed = static_cast<std::uint64_t>(bytes + std::max(held / 3, 4 * kBetweenLooks));
        if (freeMemory.load()(heldBytes) < needed) return false;
    } catch (...) {
        return false;
    }
    heldAtLook = held;
    return true;
}

void* takeBytes(int size) noexcept {
    void* bytes = mayGrow(size) ? plainHeap.xMalloc(size) : nullptr;
    if (bytes != nullptr) heldBytes += plainHeap.xSize(bytes);
    else heapRanOut = true;
    return bytes;
}

void* resizeBytes(void* bytes, int size) noexcept {
    const int before = plainHeap.xSize(bytes);
    void* moved = mayGrow(size - before) ? plainHeap.xRealloc(bytes, size) : nullptr;
    if (moved != nullptr) heldBytes += plainHeap.xSize(moved) - before;
    else heapRanOut = true;
    return moved;
}

void giveBytes(void* bytes) noexcept {
    heldBytes -= plainHeap.xSize(bytes);
    plainHeap.xFree(bytes);
}

}  // namespace

std::atomic<std::uint64_t (*)(std::uint64_t)> freeMemory = +[](std::uint64_t /*held*/) { return availableBytes(); };

void guardHeap() {
    static std::once_flag once;
    std::call_once(once, [] {
        sqlite3_config(SQLITE_CONFIG_GETMALLOC, &plainHeap);
        sqlite3_mem_methods guardedHeap = plainHeap;
        guardedHeap.xMalloc = takeBytes;
        guardedHeap.xRealloc = resizeBytes;
        guardedHeap.xFree = giveBytes;
        if (sqlite3_config(SQLITE_CONFIG_MALLOC, &guardedHeap) != SQLITE_OK)
            throw Error("SQLite was started before its memory guard");
    });
}

}  // namespace zs::sql
