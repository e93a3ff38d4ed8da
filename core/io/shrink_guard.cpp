#include "core/io/shrink_guard.h"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <csignal>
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
struct sigaction earlierHandler{};
std::size_t systemPage = 0;

void onBusError(int /*signal*/, siginfo_t* info, void* /*context*/) {
    for (const ShrinkGuard::Slot& slot : guarded) {
        const std::size_t size = slot.size;
        const std::uint8_t* const start = slot.start;
        const std::size_t offset =
            reinterpret_cast<std::uintptr_t>(info->si_addr) - reinterpret_cast<std::uintptr_t>(start);
        if (offset >= size) continue;
        slot.shrank(slot.owner);
        const std::size_t page = offset / systemPage * systemPage;
        if (mmap(const_cast<std::uint8_t*>(start + page), size - page, PROT_READ,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED)
            return;
    }
    sigaction(SIGBUS, &earlierHandler, nullptr);  // the read is tried again, and then goes there
}

}  // namespace

ShrinkGuard::ShrinkGuard(std::span<const std::uint8_t> mapping, void (*shrank)(void*), void* owner) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    if (systemPage == 0) systemPage = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    struct sigaction own{};
    sigaction(SIGBUS, nullptr, &own);
    if (own.sa_sigaction != onBusError) {
        own = {};
        own.sa_sigaction = onBusError;
        own.sa_flags = SA_SIGINFO;
        sigaction(SIGBUS, &own, &earlierHandler);
    }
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
