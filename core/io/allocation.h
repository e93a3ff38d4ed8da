#pragma once

#include <memory>
#include <string>

#include "core/io/scratch.h"

namespace zs {

/// For all that grows with a trace. It spills to a Scratch file where one is in use, and throws bad_alloc before memory
/// runs out: Linux would promise the memory, and later kill the program with no word.
/// From `hugeFrom` bytes up it asks for huge pages, which saves most page faults and TLB misses.
void* allocateBytes(std::size_t size, std::size_t hugeFrom);

struct FreeBuffer {
    void operator()(void* bytes) const { Scratch::release(bytes); }
};
template <class T>
using Buffer = std::unique_ptr<T[], FreeBuffer>;

/// Uninitialised room for plain values.
template <class T>
Buffer<T> allocateBuffer(std::size_t count) {
    if (count > SIZE_MAX / sizeof(T)) throw std::bad_alloc();
    return Buffer<T>(static_cast<T*>(allocateBytes(count * sizeof(T), std::size_t{2} << 20)));
}

/// For the user: that memory ran out, or that the disk which stood in for it did.
std::string whyNoMemory(const std::bad_alloc& error);

}  // namespace zs
