#pragma once

#include <atomic>
#include <filesystem>
#include <stop_token>

#include "core/io/byte_source.h"

namespace zs {

/// How far a load has come. The loader writes it and any thread may read it.
struct LoadProgress {
    std::atomic<std::uint64_t> bytesRead = 0;
    std::atomic<std::uint64_t> bytesTotal = 0;  ///< 0 for a pipe.
    std::atomic<bool> indexing = false;
};

/// A file or a pipe; `-` is standard input. Throws Error with the cause when it cannot be read, and
/// Cancelled when asked to stop, even while a pipe is silent.
class FileSource final : public ByteSource {
public:
    FileSource(const std::filesystem::path& path, std::stop_token stop, LoadProgress* progress);
    ~FileSource() override;

private:
    std::size_t readSome(std::span<char> out) override;

    int descriptor_ = -1;
    std::stop_token stop_;
    LoadProgress* progress_;
};

}  // namespace zs
