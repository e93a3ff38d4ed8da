#include "core/io/mapped_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <cerrno>
#include <cstring>

namespace zs {

std::uint64_t CheckedPages::checksum(std::span<const std::uint8_t> page, std::uint64_t fileOffset) {
    return XXH3_64bits(page.data(), page.size()) + fileOffset;
}

CheckedPages::CheckedPages(const MappedFile& file, std::uint64_t fileOffset, std::uint64_t size)
    : file_(file),
      bytes_(file.bytes().data() + fileOffset),
      fileOffset_(fileOffset),
      size_(size),
      checked_(pagesFor(size)) {}

void CheckedPages::check(std::uint64_t page) const {
    const std::uint64_t offset = page << kPageBits;
    std::uint64_t expected = 0;
    std::memcpy(&expected, bytes_ + size_ + page * sizeof expected, sizeof expected);
    if (checksum({bytes_ + offset, std::min(kPageBytes, size_ - offset)}, fileOffset_ + offset) != expected)
        fail(offset, "a checksum is wrong");
    checked_[page].store(true, std::memory_order_relaxed);
}

void CheckedPages::fail(std::uint64_t offset, std::string_view what) const { file_.fail(fileOffset_ + offset, what); }

MappedFile::MappedFile(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    struct stat status{};
    const bool opened = descriptor >= 0 && fstat(descriptor, &status) == 0;
    const auto size = static_cast<std::size_t>(status.st_size);
    const void* const start = opened ? mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor, 0) : MAP_FAILED;
    const int cause = errno;
    if (descriptor >= 0) close(descriptor);
    if (start == MAP_FAILED) throw Error("it cannot be mapped: " + std::generic_category().message(cause));
    bytes_ = {static_cast<const std::uint8_t*>(start), size};
}

MappedFile::MappedFile(ByteSource& source) {
    constexpr std::size_t kStep = std::size_t{1} << 20;
    for (std::size_t count = kStep; count == kStep;) {
        const std::size_t had = copy_.size();
        copy_.resize(had + kStep);
        count = source.read({reinterpret_cast<char*>(&copy_[had]), kStep});
        copy_.resize(had + count);
    }
    bytes_ = copy_;
}

MappedFile::~MappedFile() {
    if (copy_.empty() && !bytes_.empty()) munmap(const_cast<std::uint8_t*>(bytes_.data()), bytes_.size());
}

void MappedFile::fail(std::uint64_t offset, std::string_view what) const {
    const std::string message = fmt::format("the .zscope file is damaged near byte {}: {}", offset, what);
    const std::lock_guard lock(mutex_);
    if (damage_.empty()) damage_ = message;
    throw DamagedFile(message);
}

std::string MappedFile::damage() const {
    const std::lock_guard lock(mutex_);
    return damage_;
}

}  // namespace zs
