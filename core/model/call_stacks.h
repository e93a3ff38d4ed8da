#pragma once

#include <memory>
#include <vector>

#include "core/model/column.h"
#include "core/model/ids.h"

namespace zs {

/// A program or library that code was loaded from.
struct Module {
    StringId path{};
    StringId buildId{};  ///< In hexadecimal.

    static void describe(auto&& column) {
        column("path", &Module::path);
        column("build_id", &Module::buildId);
    }
};

/// A place in the code. One address is several frames where calls were inlined.
struct CodeFrame {
    std::uint64_t address =
        0;  ///< In its module; or if CaptureInfo::code has its function, counted as the start there is.
    StringId function{};
    StringId file{};
    std::uint32_t line = 0;
    ModuleId module{};
    bool isInlined = false;  ///< Into its caller.
    bool inKernel = false;

    static void describe(auto&& column) {
        column("function", &CodeFrame::function);
        column("file", &CodeFrame::file);
        column("line", &CodeFrame::line);
        column("module_id", &CodeFrame::module);
        column("address", &CodeFrame::address);
        column("is_inlined", &CodeFrame::isInlined);
        column("in_kernel", &CodeFrame::inKernel);
    }
};

/// A frame, and the stack that called it.
struct StackLink {
    FrameId frame{};
    StackId caller{};

    static void describe(auto&& column) {
        column("frame_id", &StackLink::frame);
        column("caller_id", &StackLink::caller);
    }
};

/// All that is known of a stack's innermost frame.
struct StackFrame {
    StringId function{};
    StringId file{};
    StringId image{};  ///< Its module's path.
    std::uint32_t line = 0;
    StackId caller{};
    bool inKernel = false;
    bool isInlined = false;
    StringId buildId{};
    std::uint64_t address = 0;
};

/// What a frame with no symbol is called: `libc.so.6+0x1f40`.
std::string bareName(std::string_view module, std::uint64_t address);

/// Call stacks as a tree. A stack is named by its innermost frame, and stacks share their outer frames. Each module
/// and each frame is kept once.
class CallStacks {
public:
    CallStacks();
    CallStacks(CallStacks&&) noexcept;
    CallStacks& operator=(CallStacks&&) noexcept;
    ~CallStacks();

    /// To read only.
    [[nodiscard]] CallStacks snapshot();

    /// Finds or adds it.
    StackId intern(const StackFrame& frame);
    // The same in two steps, for a reader that meets a frame many times. The frame's caller is not used.
    FrameId frameOf(const StackFrame& frame) { return linkOf(frame).frame; }
    StackId push(StackId caller, FrameId frame);
    /// Once no more are added.
    void rename(FrameId frame, StringId function) { frames_[raw(frame)].function = function; }
    // For formats that name a stack before they describe it. The callers must not form a cycle.
    StackId add(const StackFrame& frame) { return static_cast<StackId>(links_.push(linkOf(frame))); }
    void set(StackId id, const StackFrame& frame);
    /// Frees what only adding needs.
    void finish();

    [[nodiscard]] std::size_t size() const { return links_.size(); }
    StackFrame operator[](StackId id) const { return frame(links_[raw(id)].frame, links_[raw(id)].caller); }
    [[nodiscard]] StackFrame frame(FrameId id, StackId caller = {}) const {
        const CodeFrame& own = frames_[raw(id)];
        const Module& module = modules_[raw(own.module)];
        return {own.function, own.file,      module.path,    own.line,   caller,
                own.inKernel, own.isInlined, module.buildId, own.address};
    }
    /// Innermost first.
    [[nodiscard]] std::vector<StackFrame> unwind(StackId id) const;

    // By id. The first of each stands for none.
    [[nodiscard]] const Column<Module>& modules() const { return modules_; }
    [[nodiscard]] const Column<CodeFrame>& frames() const { return frames_; }
    [[nodiscard]] const Column<StackLink>& links() const { return links_; }

    static void describe(auto&& column) {
        column("module", &CallStacks::modules_);
        column("frame", &CallStacks::frames_);
        column("link", &CallStacks::links_);
    }

private:
    struct Known;

    StackLink linkOf(const StackFrame& frame);

    Column<Module> modules_;
    Column<CodeFrame> frames_;
    Column<StackLink> links_;
    std::unique_ptr<Known> known_;
};

}  // namespace zs
