#pragma once

#include <cstdint>
#include <span>

namespace zs {

/// Reading a mapping would end the program once its file has been cut or its disk has gone. While this lives, such a
/// read gives zeros, and `shrank(owner)` is called from a signal handler.
class ShrinkGuard {
public:
    ShrinkGuard(std::span<const std::uint8_t> mapping, void (*shrank)(void*), void* owner);
    ShrinkGuard(const ShrinkGuard&) = delete;
    ShrinkGuard& operator=(const ShrinkGuard&) = delete;
    ~ShrinkGuard();

    struct Slot;
    /// For the system's handler: tells the owner of the mapping that holds `address`, and returns it. Empty if none
    /// does.
    static std::span<const std::uint8_t> reportFault(std::uintptr_t address);

private:
    static void installHandler();

    Slot* slot_ = nullptr;
};

}  // namespace zs
