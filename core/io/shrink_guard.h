#pragma once

#include <atomic>
#include <cstdint>
#include <span>

namespace zs {

/// Reading a mapping past the end of its file would end the program. While this lives, such a read gives zeros, and
/// `shrank(owner)` is called from a signal handler.
class ShrinkGuard {
public:
    ShrinkGuard(std::span<const std::uint8_t> mapping, void (*shrank)(void*), void* owner);
    ShrinkGuard(const ShrinkGuard&) = delete;
    ShrinkGuard& operator=(const ShrinkGuard&) = delete;
    ~ShrinkGuard();

    struct Slot;

private:
    Slot* slot_ = nullptr;
};

}  // namespace zs
