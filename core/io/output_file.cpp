#include "core/io/output_file.h"

#include <fmt/core.h>

namespace zs {

template <class Step>
void OutputFile::attempt(Step step) const {
    try {
        step();
    } catch (const SystemError& error) {
        throw Error(fmt::format("cannot write {}: {}", path_.string(), error.what()));
    }
}

OutputFile::OutputFile(std::filesystem::path path, std::stop_token stop, Progress* progress, OutputRules rules)
    : path_(std::move(path)), stop_(std::move(stop)), progress_(progress), rules_(rules) {
    if (const FileInfo info = infoOf(path_); info.exists() && !info.isRegular()) {
        attempt([&] { device_ = File::toWrite(path_); });
        return;
    }
    target_ = realPath(path_);
    requireRoom();
    attempt([&] { new_.emplace(target_, rules_.most); });
}

std::filesystem::path OutputFile::folder() const { return new_ ? target_.parent_path() : scratchFolder(); }

void OutputFile::requireRoom() const {
    if (!rules_.replaces && isNameTaken(target_)) throw FileExists(fmt::format("{} exists already", path_.string()));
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
    attempt([&] { (new_ ? new_->file() : device_).write(bytes); });
}

void OutputFile::finish() {
    flush();
    if (!new_) return;
    attempt([&] {
        new_->file().sync();
        throwIfStopped(stop_);
        requireRoom();  // again, since the work may have taken hours
        new_->publish();
    });
}

}  // namespace zs
