#include "core/platform/memory.h"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include "core/platform/shrink_guard.h"
#include "core/platform/windows/win32.h"
// It needs windows.h before it.
#include <psapi.h>

namespace zs {
namespace {

PROCESS_MEMORY_COUNTERS ownUse() {
    PROCESS_MEMORY_COUNTERS use{};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &use, sizeof use);
    return use;
}

std::uint64_t leftOf(std::uint64_t limit, std::uint64_t used) { return limit - std::min(limit, used); }

/// Windows lets nobody cut a mapped file, but its disk or its server may go. Zeros then take the mapping's place, each
/// piece as it is read, so that a large file takes no memory.
LONG WINAPI onFault(EXCEPTION_POINTERS* fault) {
    const EXCEPTION_RECORD& record = *fault->ExceptionRecord;
    const bool isRead =
        (record.ExceptionCode == EXCEPTION_IN_PAGE_ERROR || record.ExceptionCode == EXCEPTION_ACCESS_VIOLATION) &&
        record.ExceptionInformation[0] == 0;
    if (!isRead) return EXCEPTION_CONTINUE_SEARCH;
    const std::uintptr_t address = record.ExceptionInformation[1];
    const std::span<const std::uint8_t> mapping = ShrinkGuard::reportFault(address);
    if (mapping.empty()) return EXCEPTION_CONTINUE_SEARCH;
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    auto* const start = const_cast<std::uint8_t*>(mapping.data());
    if (UnmapViewOfFile(start) != FALSE) VirtualAlloc(start, mapping.size(), MEM_RESERVE, PAGE_READONLY);
    return VirtualAlloc(std::bit_cast<void*>(address), 1, MEM_COMMIT, PAGE_READONLY) != nullptr
               ? EXCEPTION_CONTINUE_EXECUTION
               : EXCEPTION_CONTINUE_SEARCH;
}

}  // namespace

std::uint64_t residentBytes() {
    const PROCESS_MEMORY_COUNTERS use = ownUse();
    return std::min(use.WorkingSetSize, use.PagefileUsage);
}

MemoryRoom memoryRoom() {
    MEMORYSTATUSEX status{sizeof status};
    GlobalMemoryStatusEx(&status);
    std::uint64_t all = status.ullAvailPageFile;  // what can still be promised, in RAM and the page file together
    // A container's limit is that of a job.
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
    QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof job, nullptr);
    const DWORD limits = job.BasicLimitInformation.LimitFlags;
    if ((limits & JOB_OBJECT_LIMIT_JOB_MEMORY) != 0)
        all = std::min(all, leftOf(job.JobMemoryLimit, ownUse().PagefileUsage));
    if ((limits & JOB_OBJECT_LIMIT_PROCESS_MEMORY) != 0)
        all = std::min(all, leftOf(job.ProcessMemoryLimit, ownUse().PagefileUsage));
    const std::uint64_t ram = std::min<std::uint64_t>(status.ullAvailPhys, all);
    return {ram, all - ram};
}

std::uint64_t mappableBytes() { return UINT64_MAX; }

void returnFreedMemory() { _heapmin(); }

// Large pages need a right that users do not have.
void* allocateInHugePages(std::size_t size) { return std::malloc(size); }

void ShrinkGuard::installHandler() {
    [[maybe_unused]] static void* const installed = AddVectoredExceptionHandler(1, onFault);
}

std::span<std::uint8_t> mapFile(const File& file, std::uint64_t offset, std::size_t size, Access access) {
    const bool writes = access == Access::Write;
    const File section = win32::owned(
        CreateFileMappingW(win32::handleOf(file), nullptr, writes ? PAGE_READWRITE : PAGE_READONLY, 0, 0, nullptr));
    win32::require(static_cast<bool>(section));
    void* const start = MapViewOfFile(win32::handleOf(section), writes ? FILE_MAP_WRITE : FILE_MAP_READ,
                                      static_cast<DWORD>(offset >> 32), static_cast<DWORD>(offset), size);
    win32::require(start != nullptr);
    return {static_cast<std::uint8_t*>(start), size};
}

void unmap(std::span<const std::uint8_t> mapping) noexcept {
    auto* const start = const_cast<std::uint8_t*>(mapping.data());
    if (UnmapViewOfFile(start) == FALSE) VirtualFree(start, 0, MEM_RELEASE);  // onFault() had replaced it
}

// Unlocking pages that are not locked takes them out of the working set.
void evict(std::span<std::uint8_t> mapping) noexcept { VirtualUnlock(mapping.data(), mapping.size()); }

}  // namespace zs
