#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <thread>
#include <vector>

namespace zs {

/// Notices that files have changed since it was made, and have then been left alone for a moment. It asks for their
/// sizes and times, which also works on a network and when a file is replaced.
class FileWatch {
public:
    /// `wake` is called from another thread.
    FileWatch(std::vector<std::filesystem::path> files, std::function<void()> wake);

    [[nodiscard]] bool changed() const { return changed_; }
    /// From now on, a file that keeps changing counts too.
    void takeEveryChange() { waitsForQuiet_ = false; }
    /// Only a further change counts.
    void dismiss() { changed_ = false; }

private:
    std::atomic<bool> changed_ = false;
    std::atomic<bool> waitsForQuiet_ = true;
    std::jthread thread_;
};

}  // namespace zs
