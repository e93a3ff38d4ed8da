#include "core/formats/tracy/assembly/stack_tree.h"

namespace zs::tracy {

void StackTree::define(CallStacks& stacks, StackId stack, std::span<const std::uint64_t> ids) {
    StackId inner = StackId::None;
    for (auto id = ids.rbegin(); id != ids.rend(); ++id) {
        const auto [entry, isNew] = shared_.try_emplace(std::pair(inner, *id));
        if (isNew) {
            std::vector<StackFrame> inlined = frames[*id];
            if (inlined.empty())
                inlined.push_back({.function = stacks[stack].function, .inKernel = isKernelFrame(*id)});
            for (auto frame = inlined.rbegin(); frame != inlined.rend(); ++frame) {
                frame->caller = inner;
                entry->second = inner = stacks.add(*frame);
            }
        }
        inner = entry->second;
    }
    if (inner != StackId::None) stacks.set(stack, stacks[inner]);
}

}  // namespace zs::tracy
