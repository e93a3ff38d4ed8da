#pragma once

#include <vector>

#include "core/model/column.h"
#include "core/model/ids.h"

namespace zs {

struct StackFrame {
    StringId function{};
    StringId file{};
    StringId image{};
    std::uint32_t line = 0;
    StackId caller{};
    bool inKernel = false;
};

/// Call stacks as a tree. A stack is named by its innermost frame, and stacks share their outer frames.
class CallStacks {
public:
    CallStacks() { frames_.push({}); }

    [[nodiscard]] CallStacks copy() const {
        CallStacks other;
        other.frames_ = frames_.copy();
        return other;
    }

    StackId add(const StackFrame& frame) { return static_cast<StackId>(frames_.push(frame)); }
    /// For formats that name a stack before they describe it. The callers must not form a cycle.
    void set(StackId id, const StackFrame& frame) { frames_[raw(id)] = frame; }

    [[nodiscard]] std::size_t size() const { return frames_.size(); }
    const StackFrame& operator[](StackId id) const { return frames_[raw(id)]; }
    /// Innermost first.
    [[nodiscard]] std::vector<StackFrame> unwind(StackId id) const {
        std::vector<StackFrame> frames;
        for (; id != StackId::None; id = (*this)[id].caller) frames.push_back((*this)[id]);
        return frames;
    }

private:
    friend struct StoredLayout;

    Column<StackFrame> frames_;
};

}  // namespace zs
