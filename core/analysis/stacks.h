#pragma once

#include "core/model/trace.h"

namespace zs {

/// A stack that a program recorded itself ends in the profiler's own functions, which are the same every time.
/// This is the stack without them.
inline StackId withoutProfilerFrames(const Trace& trace, StackId stack) {
    StackId own = stack;
    // Inlined helpers have no namespace, so look a little past a frame that is not the profiler's.
    for (int others = 0; stack != StackId::None && others < 2; stack = trace.stacks[stack].caller) {
        const bool isProfiler = trace.strings[trace.stacks[stack].function].starts_with("tracy::");
        if (isProfiler && trace.stacks[stack].caller != StackId::None) own = trace.stacks[stack].caller;
        others = isProfiler ? 0 : others + 1;
    }
    return own;
}

}  // namespace zs
