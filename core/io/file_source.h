#pragma once

#include <filesystem>
#include <stop_token>

#include "core/io/byte_source.h"
#include "core/io/progress.h"
#include "core/platform/file.h"

namespace zs {

/// A file or a pipe; `-` is standard input. Throws Error with the cause when it cannot be read, and
/// Cancelled when asked to stop, even while a pipe is silent.
class FileSource final : public ByteSource {
public:
    FileSource(const std::filesystem::path& path, std::stop_token stop, Progress* progress,
               std::uint64_t mostBytes = UINT64_MAX);

    /// Not a pipe or a device.
    [[nodiscard]] bool isRegular() const { return isRegular_; }

private:
    std::size_t readSome(std::span<char> out) override;

    File file_;
    bool isRegular_ = false;
    std::stop_token stop_;
    Progress* progress_;
    std::uint64_t left_;
};

}  // namespace zs
