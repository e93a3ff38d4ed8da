#include <sys/mman.h>
#include <unistd.h>

#include <csignal>

#include "core/platform/memory.h"
#include "core/platform/posix/variant.h"
#include "core/platform/shrink_guard.h"

namespace zs {
namespace {

struct sigaction earlierHandler{};
std::size_t systemPage = 0;

void onBusError(int /*signal*/, siginfo_t* info, void* /*context*/) {
    const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    if (const std::span<const std::uint8_t> mapping = ShrinkGuard::reportFault(address); !mapping.empty()) {
        const std::span<const std::uint8_t> lost =
            mapping.subspan((address - reinterpret_cast<std::uintptr_t>(mapping.data())) / systemPage * systemPage);
        if (mmap(const_cast<std::uint8_t*>(lost.data()), lost.size(), PROT_READ,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED)
            return;
    }
    sigaction(SIGBUS, &earlierHandler, nullptr);  // the read is tried again, and then goes there
}

}  // namespace

void ShrinkGuard::installHandler() {
    if (systemPage == 0) systemPage = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    struct sigaction own{};
    sigaction(SIGBUS, nullptr, &own);
    if (own.sa_sigaction == onBusError) return;
    own = {};
    own.sa_sigaction = onBusError;
    own.sa_flags = SA_SIGINFO;
    sigaction(SIGBUS, &own, &earlierHandler);
}

std::span<std::uint8_t> mapFile(const File& file, std::uint64_t offset, std::size_t size, Access access) {
    void* const start = mmap(nullptr, size, access == Access::Write ? PROT_READ | PROT_WRITE : PROT_READ, MAP_SHARED,
                             posix::descriptorOf(file), static_cast<off_t>(offset));
    posix::require(start != MAP_FAILED);
    return {static_cast<std::uint8_t*>(start), size};
}

void unmap(std::span<const std::uint8_t> mapping) noexcept {
    munmap(const_cast<std::uint8_t*>(mapping.data()), mapping.size());
}

void evict(std::span<std::uint8_t> mapping) noexcept { madvise(mapping.data(), mapping.size(), MADV_DONTNEED); }

}  // namespace zs
