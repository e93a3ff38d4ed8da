#include "core/io/file_source.h"

namespace zs {
namespace {

[[noreturn]] void failWith(const SystemError& error) {
    if (error.cause == std::errc::no_such_file_or_directory) throw Error("there is no such file");
    if (error.cause == std::errc::is_a_directory) throw Error("it is a folder, not a file");
    throw Error(std::string("it cannot be read: ") + error.what());
}

}  // namespace

FileSource::FileSource(const std::filesystem::path& path, std::stop_token stop, Progress* progress,
                       std::uint64_t mostBytes)
    : stop_(std::move(stop)), progress_(progress), left_(mostBytes) {
    try {
        file_ = path == "-" ? File::standardInput() : File::toRead(path);
    } catch (const SystemError& error) {
        failWith(error);
    }
    const FileInfo info = file_.info();
    isRegular_ = info.isRegular();
    Progress::begin(progress_, Progress::Stage::Reading, isRegular_ ? info.size : 0);
}

std::size_t FileSource::readSome(std::span<char> out) {
    try {
        const std::size_t count =
            left_ == 0 ? 0 : file_.read(out.first(std::min<std::uint64_t>(out.size(), left_)), stop_);
        left_ -= count;
        if (progress_ != nullptr) progress_->done += count;
        return count;
    } catch (const SystemError& error) {
        failWith(error);
    }
}

}  // namespace zs
