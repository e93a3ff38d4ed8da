#pragma once

#include <span>

#include "core/formats/tracy/assembly/assembly.h"

namespace zs::tracy {

/// Makes call stacks from lists of frame ids. Stacks with the same outer frames share them.
class StackTree {
public:
    /// An id holds an address in 62 bits, so the highest of those is set in the kernel.
    static constexpr std::uint64_t kScriptFrame = std::uint64_t{1} << 62;
    static bool isKernelFrame(std::uint64_t id) { return (id >> 61 & 3) == 1; }

    /// Fills in `stack`, which has been one unknown frame. The ids are innermost first.
    void define(CallStacks& stacks, StackId stack, std::span<const std::uint64_t> ids);

    /// One address is several frames where calls were inlined, innermost first.
    Map<std::uint64_t, std::vector<StackFrame>> frames;

private:
    Map<std::pair<StackId, std::uint64_t>, StackId> shared_;
};

}  // namespace zs::tracy
