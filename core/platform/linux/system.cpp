#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include "core/platform/posix/variant.h"
#include "core/platform/process.h"

namespace zs {

const timespec& posix::modifiedAt(const struct stat& status) { return status.st_mtim; }

File posix::openNameless(const std::filesystem::path& folder, mode_t mode) {
    return File(open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode));
}

bool posix::giveName(const File& nameless, const std::filesystem::path& name) {
    const std::string own = "/proc/self/fd/" + std::to_string(nameless.handle());
    return linkat(AT_FDCWD, own.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void File::sync() const { posix::require(fsync(posix::descriptorOf(*this)) == 0); }

void File::reserve(std::uint64_t offset, std::uint64_t size) const {
    if (const int cause =
            posix_fallocate(posix::descriptorOf(*this), static_cast<off_t>(offset), static_cast<off_t>(size)))
        throw SystemError(static_cast<std::errc>(cause));
}

void File::discard(std::uint64_t offset, std::uint64_t size) const noexcept {
    fallocate(posix::descriptorOf(*this), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, static_cast<off_t>(offset),
              static_cast<off_t>(size));
}

std::filesystem::path programPath() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

int coreCount() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void startThread(std::function<void()> work) { std::thread(std::move(work)).detach(); }

void lowerThreadPriority(bool toLowest) {
    // Each thread has its own niceness, and that of the process is its first thread's.
    setpriority(PRIO_PROCESS, gettid(), toLowest ? 19 : std::min(getpriority(PRIO_PROCESS, getpid()) + 10, 19));
}

}  // namespace zs
