#include "core/formats/tracy/assembly/stack_tree.h"

#include <ranges>

namespace zs::tracy {

void StackTree::define(CallStacks& stacks, StackId stack, std::span<const std::uint64_t> ids) {
    StackId inner = StackId::None;
    for (const std::uint64_t id : ids | std::views::reverse) {
        const auto [entry, isNew] = shared_.try_emplace(std::pair(inner, id));
        if (isNew) {
            std::vector<StackFrame> inlined = frames[id];
            if (inlined.empty()) inlined.push_back({.function = stacks[stack].function, .inKernel = isKernelFrame(id)});
            for (StackFrame& frame : inlined | std::views::reverse) {
                frame.caller = inner;
                frame.isInlined = &frame != &inlined.back();
                if (id < kScriptFrame) frame.address = isKernelFrame(id) ? id | std::uint64_t{3} << 62 : id;
                entry->second = inner = stacks.add(frame);
            }
        }
        inner = entry->second;
    }
    if (inner != StackId::None) stacks.set(stack, stacks[inner]);
}

}  // namespace zs::tracy
