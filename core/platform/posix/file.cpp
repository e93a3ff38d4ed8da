#include "core/platform/file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "core/platform/posix/variant.h"

namespace zs {

using posix::descriptorOf;
using posix::require;

namespace {

File opened(int descriptor) {
    require(descriptor >= 0);
    return File(descriptor);
}

File openFolder(const std::filesystem::path& folder) {
    return File(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

}  // namespace

File::~File() {
    if (*this) close(descriptorOf(*this));
}

File File::toRead(const std::filesystem::path& path) {
    return opened(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
}

File File::standardInput() { return opened(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)); }

File File::toWrite(const std::filesystem::path& path) { return opened(open(path.c_str(), O_WRONLY | O_CLOEXEC)); }

File File::scratch(const std::filesystem::path& folder) {
    std::string name = folder / ".zonescope-XXXXXX";
    File file = opened(mkostemp(name.data(), O_CLOEXEC));
    unlink(name.c_str());
    return file;
}

FileInfo File::info() const {
    struct stat status{};
    return fstat(descriptorOf(*this), &status) == 0 ? posix::infoFrom(status) : FileInfo();
}

std::size_t File::read(std::span<char> out, const std::stop_token& stop) const {
    constexpr int kStopCheckMs = 50;
    while (true) {
        throwIfStopped(stop);
        pollfd waiting{.fd = descriptorOf(*this), .events = POLLIN, .revents = 0};
        if (poll(&waiting, 1, kStopCheckMs) <= 0) continue;
        const ssize_t count = ::read(waiting.fd, out.data(), std::min(out.size(), kMostAtOnce));
        if (count >= 0) return static_cast<std::size_t>(count);
        require(errno == EINTR || errno == EAGAIN);
    }
}

std::size_t File::readAt(std::uint64_t offset, std::span<char> out) const {
    const ssize_t count = pread(descriptorOf(*this), out.data(), out.size(), static_cast<off_t>(offset));
    require(count >= 0);
    return static_cast<std::size_t>(count);
}

void File::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptorOf(*this), bytes.data(), std::min(bytes.size(), kMostAtOnce));
        require(count >= 0 || errno == EINTR);
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

NewFile::NewFile(std::filesystem::path target, std::filesystem::perms most) : target_(std::move(target)) {
    static std::atomic<unsigned> serial = 0;
    temporary_ =
        target_.parent_path() / (".zonescope-" + std::to_string(getpid()) + "-" + std::to_string(serial++) + ".tmp");
    struct stat old{};
    const bool exists = stat(target_.c_str(), &old) == 0;
    const mode_t mode = exists ? 0600 : 0666 & static_cast<mode_t>(most);
    file_ = posix::openNameless(target_.parent_path(), mode);
    isNamed_ = !file_;
    if (isNamed_) file_ = opened(open(temporary_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode));
    if (!exists) return;
    // The rights of the old file's group are not for another group.
    const int descriptor = descriptorOf(file_);
    const bool keepsGroup =
        fchown(descriptor, old.st_uid, old.st_gid) == 0 || fchown(descriptor, geteuid(), old.st_gid) == 0;
    fchmod(descriptor, old.st_mode & (keepsGroup ? 0777 : 0707));
}

NewFile::~NewFile() {
    if (isNamed_) unlink(temporary_.c_str());
}

void NewFile::publish() {
    require(isNamed_ || posix::giveName(file_, temporary_));
    isNamed_ = true;
    require(std::rename(temporary_.c_str(), target_.c_str()) == 0);
    isNamed_ = false;
    // The new name is safe from a power cut only once its folder is synced.
    if (const File folder = openFolder(target_.parent_path())) fsync(descriptorOf(folder));
}

FolderLock::FolderLock(const std::filesystem::path& folder) : held_(openFolder(folder)) {
    for (int tries = 0; tries < 2000 && flock(descriptorOf(held_), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

FolderLock::~FolderLock() { flock(descriptorOf(held_), LOCK_UN); }

}  // namespace zs
