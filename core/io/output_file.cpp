#include "core/io/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace zs {

OutputFile::OutputFile(std::filesystem::path path, std::stop_token stop, Progress* progress, OutputRules rules)
    : path_(std::move(path)), stop_(std::move(stop)), progress_(progress), rules_(rules) {
    static std::atomic<unsigned> serial = 0;
    std::error_code failed;
    if (std::filesystem::is_other(path_, failed) || std::filesystem::is_directory(path_, failed)) {
        require((descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC)) >= 0);
        return;
    }
    target_ = std::filesystem::weakly_canonical(std::filesystem::absolute(path_, failed), failed);
    temporary_ = fmt::format("{}/.zonescope-{}-{}.tmp", folder().string(), getpid(), serial++);
    requireRoom();
    struct stat old{};
    const bool exists = stat(target_.c_str(), &old) == 0;
    const mode_t mode = exists ? 0600 : 0666 & static_cast<mode_t>(rules.most);
    // A file with no name leaves nothing behind after a kill, but not every file system has them.
    descriptor_ = open(folder().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    isNamed_ = descriptor_ < 0;
    if (isNamed_) descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
    require(descriptor_ >= 0);
    if (!exists) return;
    // The rights of the old file's group are not for another group.
    const bool keepsGroup =
        fchown(descriptor_, old.st_uid, old.st_gid) == 0 || fchown(descriptor_, geteuid(), old.st_gid) == 0;
    fchmod(descriptor_, old.st_mode & (keepsGroup ? 0777 : 0707));
}

OutputFile::~OutputFile() {
    close(descriptor_);
    if (isNamed_) unlink(temporary_.c_str());
}

std::filesystem::path OutputFile::folder() const {
    return target_.empty() ? std::filesystem::temp_directory_path() : target_.parent_path();
}

void OutputFile::require(bool succeeded) const {
    if (!succeeded)
        throw Error(fmt::format("cannot write {}: {}", path_.string(), std::generic_category().message(errno)));
}

void OutputFile::requireRoom() const {
    std::error_code ignored;
    if (!rules_.replaces && std::filesystem::exists(std::filesystem::symlink_status(target_, ignored)))
        throw FileExists(fmt::format("{} exists already", path_.string()));
}

void OutputFile::write(std::string_view bytes) {
    constexpr std::size_t kBatch = std::size_t{1} << 20;
    if (pending_.size() + bytes.size() > kBatch) flush();
    if (bytes.size() > kBatch) put(bytes);
    else pending_ += bytes;
}

void OutputFile::flush() {
    put(pending_);
    pending_.clear();
}

void OutputFile::put(std::string_view bytes) {
    throwIfStopped(stop_);
    if (progress_ != nullptr) progress_->done += bytes.size();
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        require(count >= 0 || errno == EINTR);
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

void OutputFile::finish() {
    flush();
    if (temporary_.empty()) return;
    require(fsync(descriptor_) == 0);
    throwIfStopped(stop_);
    requireRoom();  // again, since the work may have taken hours
    const std::string own = fmt::format("/proc/self/fd/{}", descriptor_);
    require(isNamed_ || linkat(AT_FDCWD, own.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) == 0);
    isNamed_ = true;
    require(rename(temporary_.c_str(), target_.c_str()) == 0);
    isNamed_ = false;
    // The new name is safe from a power cut only once its folder is synced.
    if (const int parent = open(folder().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); parent >= 0) {
        fsync(parent);
        close(parent);
    }
}

}  // namespace zs
