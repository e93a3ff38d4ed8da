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
    std::uint64_t address = 0;  ///< As the file gives it: in the module for Perfetto, in the process for Tracy.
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

/// Call stacks as a tree. A stack is named by its innermost frame, and stacks share their outer frames. Each module
/// and each frame is kept once.
class CallStacks {
public:
    CallStacks();
    CallStacks(CallStacks&&) noexcept;
    CallStacks& operator=(CallStacks&&) noexcept;
    ~CallStacks();

    /// To read only.
    [[nodiscard]] CallStacks snapshot() const;

    /// Finds or adds it.
    StackId intern(const StackFrame& frame);
    // For formats that name a stack before they describe it. The callers must not form a cycle.
    StackId add(const StackFrame& frame) { return static_cast<StackId>(links_.push(linkOf(frame))); }
    void set(StackId id, const StackFrame& frame) { links_[raw(id)] = linkOf(frame); }
    /// Frees what only adding needs.
    void finish();

    [[nodiscard]] std::size_t size() const { return links_.size(); }
    StackFrame operator[](StackId id) const {
        const StackLink& link = links_[raw(id)];
        const CodeFrame& frame = frames_[raw(link.frame)];
        const Module& module = modules_[raw(frame.module)];
        return {frame.function, frame.file,      module.path,    frame.line,   link.caller,
                frame.inKernel, frame.isInlined, module.buildId, frame.address};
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
