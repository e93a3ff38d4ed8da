#include "core/io/buffer.h"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace zs {

void* allocateBytes(std::size_t size) {
    if (void* spilled = Scratch::allocate(size)) return spilled;
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    const bool huge = size >= kHugePage;
    if (huge) size = (size + kHugePage - 1) / kHugePage * kHugePage;
    void* bytes = huge ? std::aligned_alloc(kHugePage, size) : std::malloc(size + 1);
    if (bytes == nullptr) throw std::bad_alloc();
    if (huge) madvise(bytes, size, MADV_HUGEPAGE);
    return bytes;
}

}  // namespace zs
