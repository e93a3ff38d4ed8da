#pragma once

#include <atomic>
#include <filesystem>
#include <string>
#include <thread>

namespace zs::ui {

class Workspace;

/// Runs a program under perf, and opens the result.
class RecordDialog {
public:
    void open() { wantsToOpen_ = true; }
    /// Call every frame.
    void draw(Workspace& workspace);
    [[nodiscard]] bool hasNews() const { return wantsToOpen_ || shown_ != stage_; }

private:
    enum class Stage : std::uint8_t { Idle, Running, Converting, Ended };

    void start(Workspace& workspace);

    bool wantsToOpen_ = false;
    bool hasFramePointers_ = false;
    Stage shown_ = Stage::Idle;
    std::atomic<Stage> stage_ = Stage::Idle;
    // The thread's own, until the stage is Ended.
    std::filesystem::path file_;
    std::string error_;
    std::jthread thread_;
};

}  // namespace zs::ui
