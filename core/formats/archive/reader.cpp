// zip and tar, as streams, so a member is never held whole.
#include <archive.h>
#include <archive_entry.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/format.h"

namespace zs::archive {
namespace {

class Archive {
public:
    explicit Archive(ByteSource& source) : source_(source) {
        archive_read_support_format_zip_streamable(handle_.get());
        archive_read_support_format_tar(handle_.get());
        archive_read_open(handle_.get(), this, nullptr, fill, nullptr);
    }

    /// Null at the end, and after damage.
    archive_entry* next() {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(handle_.get(), &entry);
        return isGood(status) && status != ARCHIVE_EOF ? entry : nullptr;
    }
    /// The member's next bytes and their place in it; none at its end. The call that copies them out would lose all
    /// that it had gathered when it met damage.
    std::pair<std::string_view, std::int64_t> nextBlock() {
        const void* bytes = nullptr;
        std::size_t size = 0;
        la_int64_t place = 0;
        while (size == 0) {
            const int status = archive_read_data_block(handle_.get(), &bytes, &size, &place);
            if (!isGood(status == ARCHIVE_OK || status == ARCHIVE_EOF ? ARCHIVE_OK : ARCHIVE_FATAL) ||
                status == ARCHIVE_EOF)
                return {};
        }
        return {{static_cast<const char*>(bytes), size}, place};
    }

    std::string damage;

private:
    bool isGood(int status) {
        if (failure_) std::rethrow_exception(failure_);
        const char* const why = archive_error_string(handle_.get());
        if (status < ARCHIVE_WARN) damage = why != nullptr ? why : "it is cut off";
        return status >= ARCHIVE_WARN;
    }
    static la_ssize_t fill(::archive* /*handle*/, void* own, const void** bytes) noexcept {
        Archive& self = *static_cast<Archive*>(own);
        try {
            *bytes = self.buffer_.data();
            return static_cast<la_ssize_t>(self.source_.read(self.buffer_));
        } catch (...) {
            self.failure_ = std::current_exception();
            return -1;
        }
    }

    ByteSource& source_;
    std::vector<char> buffer_ = std::vector<char>(1 << 16);
    std::exception_ptr failure_;
    std::unique_ptr<::archive, int (*)(::archive*)> handle_{archive_read_new(), archive_read_free};
};

class Member final : public ByteSource {
public:
    Member(Archive& archive, ByteSource& packed) : ByteSource(&packed), archive_(archive) {}
    void reportDamage(Problems& problems) const override {
        if (!archive_.damage.empty()) problems.report(problem::kBadCompression, position());
    }

private:
    std::size_t readSome(std::span<char> out) override {
        if (block_.empty()) std::tie(block_, place_) = archive_.nextBlock();
        std::size_t count = 0;
        if (place_ > given_) {  // a hole in a sparse file
            count = std::min<std::uint64_t>(out.size(), place_ - given_);
            std::fill_n(out.begin(), count, '\0');
        } else {
            count = block_.copy(out.data(), out.size());
            block_.remove_prefix(count);
        }
        given_ += static_cast<std::int64_t>(count);
        countUnpacked(count);
        return count;
    }

    Archive& archive_;
    std::string_view block_;
    std::int64_t place_ = 0;  // where that began
    std::int64_t given_ = 0;
};

}  // namespace

Confidence recognises(std::string_view head) {
    constexpr std::size_t kTarMagicAt = 257;
    const bool isTar =
        head.size() > kTarMagicAt && head[kTarMagicAt - 1] == '\0' && head.substr(kTarMagicAt).starts_with("ustar");
    return onlyIf(isTar || head.starts_with("PK\x03\x04"), Confidence::Certain);
}

void split(ByteSource& source, const MemberVisitor& visit, Problems& problems) {
    Archive archive(source);
    while (archive_entry* const entry = archive.next()) {
        if (archive_entry_is_encrypted(entry) != 0) throw Error("it is an archive with a password; unpack it first");
        if (archive_entry_filetype(entry) != AE_IFREG) continue;
        const char* const name = archive_entry_pathname(entry);
        archive.damage.clear();
        Member member(archive, source);
        visit(name != nullptr ? name : "a member", member);
    }
    repairUtf8(archive.damage);
    if (!archive.damage.empty()) problems.report(problem::kBadCompression, source.position(), archive.damage);
}

}  // namespace zs::archive
