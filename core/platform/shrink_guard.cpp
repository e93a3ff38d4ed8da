#include "core/platform/shrink_guard.h"

#include <array>
#include <atomic>
#include <mutex>

#include "core/base/error.h"

namespace zs {

struct ShrinkGuard::Slot {
    std::atomic<bool> isTaken = false;
    std::atomic<const std::uint8_t*> start = nullptr;
    std::atomic<std::size_t> size = 0;  // set last
    void (*shrank)(void*) = nullptr;
    void* owner = nullptr;
};

namespace {

std::array<ShrinkGuard::Slot, 256> guarded;

}  // namespace

std::span<const std::uint8_t> ShrinkGuard::reportFault(std::uintptr_t address) {
    for (const Slot& slot : guarded) {
        const std::size_t size = slot.size;
        const std::uint8_t* const start = slot.start;
        if (address - reinterpret_cast<std::uintptr_t>(start) >= size) continue;
        slot.shrank(slot.owner);
        return {start, size};
    }
    return {};
}

ShrinkGuard::ShrinkGuard(std::span<const std::uint8_t> mapping, void (*shrank)(void*), void* owner) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    installHandler();
    for (Slot& slot : guarded) {
        if (slot.isTaken.exchange(true)) continue;
        slot.shrank = shrank;
        slot.owner = owner;
        slot.start = mapping.data();
        slot.size = mapping.size();
        slot_ = &slot;
        return;
    }
    throw Error("too many .zscope files are open");
}

ShrinkGuard::~ShrinkGuard() {
    slot_->size = 0;
    slot_->isTaken = false;
}

}  // namespace zs
