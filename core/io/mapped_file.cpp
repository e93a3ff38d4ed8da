#include "core/io/mapped_file.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <array>
#include <cstring>

#include "core/platform/memory.h"
#include "core/platform/paths.h"

namespace zs {
namespace {

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr bool kVerifiesPages = false;  // or no mutation would get further
#else
constexpr bool kVerifiesPages = true;
#endif

constexpr std::string_view kChanged = "the .zscope file was cut or overwritten while it was open; open it again";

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
    // A rule looks at the records around one, and a load may reach a little past its value.
    constexpr std::uint64_t kMargin = 512;
    file_.need(fileOffset_ + offset - std::min(offset, kMargin), kPageBytes + 2 * kMargin);
    file_.need(fileOffset_ + size_ + page * sizeof expected, sizeof expected);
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
    checked_[page].store(true, std::memory_order_release);
}

void CheckedPages::forgetChecks() const {
    for (std::atomic<bool>& isChecked : checked_) isChecked.store(false, std::memory_order_relaxed);
}

void CheckedPages::fail(std::uint64_t offset, std::string_view what) const { file_.fail(fileOffset_ + offset, what); }

struct MappedFile::Parts {
    std::shared_ptr<const MappedFile> packed;
    std::vector<std::uint64_t> ends;
    Unpack unpack;
    Buffer<std::uint8_t> bytes;
    std::vector<std::atomic<bool>> isThere = std::vector<std::atomic<bool>>(ends.size());
    std::array<std::mutex, 64> mutexes;
};

MappedFile::MappedFile(std::shared_ptr<const MappedFile> packed, std::vector<std::uint64_t> ends, Unpack unpack)
    : parts_(new Parts{std::move(packed), std::move(ends), std::move(unpack)}) {
    constexpr std::uint64_t kHeapBytes = std::uint64_t{512} << 20;
    const std::uint64_t size = parts_->ends.empty() ? 0 : parts_->ends.back();
    const Scratch::Use spill(size > kHeapBytes ? std::make_shared<Scratch>(scratchFolder(), 0) : nullptr);
    parts_->bytes.reset(static_cast<std::uint8_t*>(allocateBytes(size, SIZE_MAX)));
    bytes_ = {parts_->bytes.get(), size};
}

void MappedFile::need(std::uint64_t offset, std::uint64_t size) const {
    if (!parts_) return;
    const std::vector<std::uint64_t>& ends = parts_->ends;
    for (auto part = static_cast<std::size_t>(std::ranges::upper_bound(ends, offset) - ends.begin());
         part < ends.size(); ++part) {
        const std::uint64_t start = part == 0 ? 0 : ends[part - 1];
        if (start >= offset + size) break;
        if (parts_->isThere[part]) continue;
        const std::lock_guard lock(parts_->mutexes[part % parts_->mutexes.size()]);
        if (!parts_->isThere[part]) parts_->unpack(part, {&parts_->bytes[start], ends[part] - start});
        parts_->isThere[part] = true;
    }
}

MappedFile::MappedFile(const std::filesystem::path& path) {
    try {
        file_ = File::toRead(path);
        whenMapped_ = file_.info();
        bytes_ = mapFile(file_, 0, whenMapped_.size, Access::Read);
    } catch (const SystemError& error) {
        throw Error(fmt::format("it cannot be mapped: {}", error.what()));
    }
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
    if (!file_) return;
    guard_.reset();
    unmap(bytes_);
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
    if (damage_.empty() && parts_) return parts_->packed->damage();
    if (!damage_.empty() || !file_) return damage_;
    const FileInfo now = file_.info();
    if (hasShrunk_ || now.size != whenMapped_.size || now.modified != whenMapped_.modified) damage_ = kChanged;
    return damage_;
}

}  // namespace zs
