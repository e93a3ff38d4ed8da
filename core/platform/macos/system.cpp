#include <fcntl.h>
#include <mach-o/dyld.h>
#include <pthread.h>
#include <unistd.h>

#include <memory>
#include <mutex>
#include <thread>

#include "core/platform/posix/variant.h"
#include "core/platform/process.h"

namespace zs {

const timespec& posix::modifiedAt(const struct stat& status) { return status.st_mtimespec; }

// macOS has no files without a name.
File posix::openNameless(const std::filesystem::path& /*folder*/, mode_t /*mode*/) { return {}; }
bool posix::giveName(const File& /*nameless*/, const std::filesystem::path& /*name*/) { return false; }

void File::sync() const {
    // fsync leaves the bytes in the disk's own cache, but it is all that some file systems have.
    posix::require(fcntl(posix::descriptorOf(*this), F_FULLFSYNC) == 0 || fsync(posix::descriptorOf(*this)) == 0);
}

void File::reserve(std::uint64_t offset, std::uint64_t size) const {
    static std::mutex mutex;  // or one thread could cut off what another has added
    const std::lock_guard lock(mutex);
    const std::uint64_t had = info().size;
    if (offset + size <= had) return;
    fstore_t more{F_ALLOCATEALL, F_PEOFPOSMODE, 0, static_cast<off_t>(offset + size - had), 0};
    posix::require(fcntl(posix::descriptorOf(*this), F_PREALLOCATE, &more) == 0 || errno == ENOTSUP);
    posix::require(ftruncate(posix::descriptorOf(*this), static_cast<off_t>(offset + size)) == 0);
}

// Room within a file could not be claimed again, so it is kept.
void File::discard(std::uint64_t /*offset*/, std::uint64_t /*size*/) const noexcept {}

std::filesystem::path programPath() {
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::vector<char> path(size + 1);
    _NSGetExecutablePath(path.data(), &size);
    return realPath(path.data());
}

int coreCount() { return static_cast<int>(std::thread::hardware_concurrency()); }

void startThread(std::function<void()> work) {
    using Work = std::function<void()>;
    // A std::thread has 512 KB here, and deep SQL needs more.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, std::size_t{8} << 20);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    const auto run = [](void* own) -> void* {
        (*std::unique_ptr<Work>(static_cast<Work*>(own)))();
        return nullptr;
    };
    auto* const own = new Work(std::move(work));
    pthread_t thread{};
    const int failure = pthread_create(&thread, &attributes, run, own);
    pthread_attr_destroy(&attributes);
    if (failure == 0) return;
    delete own;
    throw std::system_error(failure, std::generic_category());
}

void lowerThreadPriority(bool toLowest) {
    pthread_set_qos_class_self_np(toLowest ? QOS_CLASS_UTILITY : QOS_CLASS_USER_INITIATED, 0);
}

}  // namespace zs
