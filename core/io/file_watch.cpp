#include "core/io/file_watch.h"

#include <condition_variable>
#include <mutex>
#include <utility>

namespace zs {
namespace {

using Stamps = std::vector<std::pair<std::uintmax_t, std::filesystem::file_time_type>>;

Stamps stampsOf(const std::vector<std::filesystem::path>& files) {
    Stamps stamps;
    for (const std::filesystem::path& file : files) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(file, ignored))
            stamps.emplace_back(std::filesystem::file_size(file, ignored),
                                std::filesystem::last_write_time(file, ignored));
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
            if (std::exchange(last, now) != now || now == known || now.size() < known.size()) continue;
            known = now;
            changed_ = true;
            if (wake) wake();
        }
    });
}

}  // namespace zs
