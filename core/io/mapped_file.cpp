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
namespace {

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr bool kVerifiesPages = false;  // or no mutation would get further
#else
constexpr bool kVerifiesPages = true;
#endif

constexpr std::string_view kChanged = "the .zscope file was cut or overwritten while it was open; open it again";

std::pair<std::int64_t, std::int64_t> stampOf(int descriptor) {
    struct stat status{};
    if (descriptor >= 0) fstat(descriptor, &status);
    return {status.st_size, status.st_mtim.tv_sec % 1'000'000'000 * 1'000'000'000 + status.st_mtim.tv_nsec};
}

}  // namespace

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
    if (kVerifiesPages &&
        checksum({bytes_ + offset, std::min(kPageBytes, size_ - offset)}, fileOffset_ + offset) != expected)
        fail(offset, "a checksum is wrong");
    // A record is checked with the page in which it starts.
    const auto endsEarlier = [&](const Rule& rule) { return rule.offset + rule.size <= offset; };
    for (auto rule = std::ranges::partition_point(rules_, endsEarlier);
         rule != rules_.end() && rule->offset < offset + kPageBytes; ++rule) {
        const auto recordsBefore = [&](std::uint64_t place) {
            return (std::clamp(place, rule->offset, rule->offset + rule->size) - rule->offset + rule->recordSize - 1) /
                   rule->recordSize;
        };
        for (std::uint64_t index = recordsBefore(offset), end = recordsBefore(offset + kPageBytes); index < end;
             ++index) {
            if (!rule->holds({bytes_ + rule->offset, rule->size}, index))
                fail(rule->offset + index * rule->recordSize, "a record is impossible");
        }
    }
    checked_[page].store(true, std::memory_order_relaxed);
}

void CheckedPages::forgetChecks() const {
    for (std::atomic<bool>& isChecked : checked_) isChecked.store(false, std::memory_order_relaxed);
}

void CheckedPages::fail(std::uint64_t offset, std::string_view what) const { file_.fail(fileOffset_ + offset, what); }

MappedFile::MappedFile(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)), stamp_(stampOf(descriptor_)) {
    const auto size = static_cast<std::size_t>(stamp_.first);
    const void* const start =
        descriptor_ >= 0 ? mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor_, 0) : MAP_FAILED;
    if (start == MAP_FAILED) {
        const int cause = errno;
        close(descriptor_);
        throw Error("it cannot be mapped: " + std::generic_category().message(cause));
    }
    bytes_ = {static_cast<const std::uint8_t*>(start), size};
    const auto shrank = [](void* owner) {
        auto& file = *static_cast<MappedFile*>(owner);
        file.hasShrunk_ = true;
        for (const CheckedPages& pages : file.stretches_) pages.forgetChecks();
    };
    guard_.emplace(bytes_, shrank, this);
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
    if (descriptor_ < 0) return;
    guard_.reset();
    munmap(const_cast<std::uint8_t*>(bytes_.data()), bytes_.size());
    close(descriptor_);
}

void MappedFile::addRule(MappedBytes array, std::size_t recordSize, RecordRule holds) {
    if (array.size > 0)
        const_cast<CheckedPages*>(array.pages)
            ->rules_.push_back({array.offset, array.size, recordSize, std::move(holds)});
}

void MappedFile::applyRules() {
    using Rule = CheckedPages::Rule;
    for (CheckedPages& pages : stretches_) {
        std::ranges::sort(pages.rules_, {}, &Rule::offset);
        const auto overlaps = [](const Rule& a, const Rule& b) { return a.offset + a.size > b.offset; };
        if (std::ranges::adjacent_find(pages.rules_, overlaps) != pages.rules_.end())
            pages.fail(0, "two tables overlap");
        pages.forgetChecks();
    }
}

void MappedFile::fail(std::uint64_t offset, std::string_view what) const {
    const std::string message = damage() == kChanged
                                    ? std::string(kChanged)
                                    : fmt::format("the .zscope file is damaged near byte {}: {}", offset, what);
    const std::lock_guard lock(mutex_);
    if (damage_.empty()) damage_ = message;
    throw DamagedFile(message);
}

std::string MappedFile::damage() const {
    const std::lock_guard lock(mutex_);
    if (damage_.empty() && descriptor_ >= 0 && (hasShrunk_ || stampOf(descriptor_) != stamp_)) damage_ = kChanged;
    return damage_;
}

}  // namespace zs
