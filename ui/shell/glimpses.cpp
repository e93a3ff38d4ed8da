#include "ui/shell/glimpses.h"

#include "core/formats/load.h"
#include "core/io/memory.h"

namespace zs::ui {
namespace {

/// Each is three times the last. Together they are three eighths of the file; or three quarters, with cores to spare.
std::vector<std::uint64_t> glimpseSizes(const FileSet& files, const Progress& progress) {
    constexpr std::uint64_t kLeastBytes = 1 << 16;
    const std::uint64_t done = progress.done;
    const std::uint64_t total = progress.total;
    std::vector<std::uint64_t> sizes;
    if (files.files.size() != 1 || progress.stage != Progress::Stage::Reading || 2 * done > total) return sizes;
    const std::filesystem::path& path = files.files[0].path;
    if (path == "-" || !infoOf(path).isRegular() || 2 * memoryToLoad(path) > availableBytes()) return sizes;
    for (std::uint64_t size = total / (workerCount() > 2 ? 2 : 4); size >= kLeastBytes; size /= 3) {
        sizes.push_back(size);
        if (size <= done / 2) break;
    }
    return sizes;
}

}  // namespace

std::shared_ptr<Session> Glimpses::update(Workers& workers, const FileSet& files, const Progress& progress) {
    if (!sizes_ && std::chrono::steady_clock::now() >= due_) sizes_ = glimpseSizes(files, progress);
    if (!sizes_ || sizes_->empty()) return nullptr;
    const auto part = part_.get(workers, sizes_->back(), [files](std::uint64_t bytes, const std::stop_token& stop) {
        const std::filesystem::path& path = files.files[0].path;
        auto session =
            std::make_shared<Session>(std::make_shared<const Trace>(loadStartOf(path, bytes, stop)), files.title());
        session->shareOfFile = static_cast<double>(bytes) / static_cast<double>(std::max(bytes, infoOf(path).size));
        return session;
    });
    if (!part_.current()) return nullptr;
    sizes_->pop_back();
    // Some formats say nothing until their end. What is wrong with a file is left to the whole load.
    return part && !(*part)->trace->empty() ? *part : nullptr;
}

}  // namespace zs::ui
