#include "ui/panels/call_stack_view.h"

#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/widgets/text.h"

namespace zs::ui {

void drawCallStack(const Trace& trace, StackId stack, ShortenMode mode, std::size_t limit) {
    const std::vector<StackFrame> frames = trace.stacks.unwind(stack);
    for (const StackFrame& frame : std::span(frames).first(std::min(limit, frames.size()))) {
        const std::string_view function = trace.strings[frame.function];
        text(mode == ShortenMode::Disabled ? std::string(function) : normalizeName(function));
        const std::string place =
            frame.line != 0 ? sourceLocation(trace, frame.file, frame.line) : std::string(trace.strings[frame.image]);
        if (place.empty()) continue;
        ImGui::SameLine();
        text(place.substr(place.find_last_of("/\\") + 1), color::kFaint);
    }
    if (frames.size() > limit) text("and " + formatCount(frames.size() - limit, "more frame"), color::kFaint);
}

}  // namespace zs::ui
