#include "core/io/file_source.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "core/base/error.h"

namespace zs {
namespace {

[[noreturn]] void failWith(int code) {
    if (code == ENOENT) throw Error("there is no such file");
    if (code == EISDIR) throw Error("it is a folder, not a file");
    throw Error("it cannot be read: " + std::generic_category().message(code));
}

}  // namespace

FileSource::FileSource(const std::filesystem::path& path, std::stop_token stop, Progress* progress)
    // Without O_NONBLOCK, opening a named pipe would wait for its writer with no way to cancel.
    : descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)),
      stop_(std::move(stop)),
      progress_(progress) {
    if (descriptor_ < 0) failWith(errno);
    struct stat status{};
    isRegular_ = fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode);
    Progress::begin(progress_, Progress::Stage::Reading, isRegular_ ? static_cast<std::uint64_t>(status.st_size) : 0);
}

FileSource::~FileSource() { close(descriptor_); }

std::size_t FileSource::readSome(std::span<char> out) {
    constexpr int kStopCheckMs = 50;
    while (true) {
        throwIfStopped(stop_);
        pollfd waiting{.fd = descriptor_, .events = POLLIN, .revents = 0};
        if (poll(&waiting, 1, kStopCheckMs) <= 0) continue;
        const ssize_t count = ::read(descriptor_, out.data(), out.size());
        if (count >= 0) {
            if (progress_ != nullptr) progress_->done += static_cast<std::uint64_t>(count);
            return static_cast<std::size_t>(count);
        }
        if (errno != EINTR && errno != EAGAIN) failWith(errno);
    }
}

}  // namespace zs
