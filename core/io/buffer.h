#pragma once

#include <cstddef>
#include <memory>

#include "core/base/scratch.h"

namespace zs {

struct FreeBuffer {
    void operator()(void* bytes) const { Scratch::release(bytes); }
};
template <class T>
using Buffer = std::unique_ptr<T[], FreeBuffer>;

void* allocateBytes(std::size_t size);

/// Uninitialised room for plain values. From 2 MiB up it asks for huge pages, which saves most page faults and
/// TLB misses.
template <class T>
Buffer<T> allocateBuffer(std::size_t count) {
    return Buffer<T>(static_cast<T*>(allocateBytes(count * sizeof(T))));
}

}  // namespace zs
