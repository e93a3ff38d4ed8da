#include "core/platform/memory.h"

#include <mach/mach.h>
#include <malloc/malloc.h>
#include <sys/sysctl.h>

#include <algorithm>
#include <cstdlib>

namespace zs {

std::uint64_t residentBytes() {
    task_vm_info_data_t info{};
    mach_msg_type_number_t count = TASK_VM_INFO_COUNT;
    task_info(mach_task_self(), TASK_VM_INFO, reinterpret_cast<task_info_t>(&info), &count);
    return info.phys_footprint;
}

MemoryRoom memoryRoom() {
    std::uint64_t all = 0;
    std::size_t size = sizeof all;
    sysctlbyname("hw.memsize", &all, &size, nullptr, 0);
    static const host_t host = mach_host_self();
    vm_statistics64_data_t pages{};
    mach_msg_type_number_t count = HOST_VM_INFO64_COUNT;
    host_statistics64(host, HOST_VM_INFO64, reinterpret_cast<host_info64_t>(&pages), &count);
    const std::uint64_t used = (std::uint64_t{pages.internal_page_count} + pages.wire_count +
                                pages.compressor_page_count - pages.purgeable_count) *
                               vm_page_size;
    // Swap has no fixed size here: the system compresses memory, and adds swap files as it needs them.
    return {all - std::min(all, used), all};
}

std::uint64_t mappableBytes() { return UINT64_MAX; }

void returnFreedMemory() { malloc_zone_pressure_relief(nullptr, 0); }

void* allocateInHugePages(std::size_t size) { return std::malloc(size); }

}  // namespace zs
