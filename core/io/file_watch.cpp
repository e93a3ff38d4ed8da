#include "core/io/file_watch.h"

#include <condition_variable>
#include <mutex>
#include <utility>

#include "core/platform/paths.h"

namespace zs {
namespace {

using Stamps = std::vector<std::pair<std::uint64_t, std::int64_t>>;

Stamps stampsOf(const std::vector<std::filesystem::path>& files) {
    Stamps stamps;
    for (const std::filesystem::path& file : files) {
        if (const FileInfo info = infoOf(file); info.isRegular()) stamps.emplace_back(info.size, info.modified);
    }
    return stamps;
}

}  // namespace

FileWatch::FileWatch(std::vector<std::filesystem::path> files, std::function<void()> wake) {
    Stamps first = stampsOf(files);
    thread_ = std::jthread([this, known = std::move(first), files = std::move(files),
                            wake = std::move(wake)](const std::stop_token& stop) mutable {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any sleep;
        for (Stamps last = known;
             !sleep.wait_for(lock, stop, std::chrono::milliseconds(500), [&] { return stop.stop_requested(); });) {
            const Stamps now = stampsOf(files);
            // A file that is gone cannot be reloaded.
            if ((std::exchange(last, now) != now && waitsForQuiet_) || now == known || now.size() < known.size())
                continue;
            known = now;
            changed_ = true;
            if (wake) wake();
        }
    });
}

}  // namespace zs
