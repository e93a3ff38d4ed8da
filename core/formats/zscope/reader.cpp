#include "core/formats/zscope/reader.h"

#include <fmt/core.h>

#include <protozero/varint.hpp>

#include "core/base/text.h"
#include "core/formats/container/container.h"
#include "core/formats/zscope/checks.h"
#include "core/formats/zscope/layout.h"

namespace zs::zscope {
namespace {

/// Takes the values of one section's contents in turn. What a later version has put after them is left unread.
class SectionReader {
public:
    explicit SectionReader(const Chunk& chunk)
        : chunk_(chunk),
          at_(reinterpret_cast<const char*>(chunk.contents.at(0, chunk.contents.size))),
          end_(at_ + chunk.contents.size) {}

    void operator()(auto&... values) { (take(values), ...); }

private:
    void require(bool holds) const {
        if (!holds) chunk_.contents.pages->fail(0, "a section does not describe itself");
    }

    std::uint64_t number() {
        try {
            return protozero::decode_varint(&at_, end_);
        } catch (const protozero::exception&) {
            chunk_.contents.pages->fail(0, "a section ends early");
        }
    }

    /// Of things that take a byte at least.
    std::size_t count() {
        const std::uint64_t value = number();
        require(value <= static_cast<std::uint64_t>(end_ - at_));
        return value;
    }

    template <class T>
    void take(T& value) {
        if constexpr (std::is_signed_v<T>) value = static_cast<T>(protozero::decode_zigzag64(number()));
        else if constexpr (std::is_scalar_v<T>) value = static_cast<T>(number());
        else StoredLayout::members(value, *this);
    }
    template <class Each>
    void take(const Added<Each>& added) {
        if (at_ != end_) added.each(*this);
    }
    void take(std::string& text) {
        const std::size_t size = count();
        text.assign(std::exchange(at_, at_ + size), size);
    }
    template <class T>
    void take(std::optional<T>& value) {
        if (number() != 0) take(value.emplace());
    }
    template <class First, class Second>
    void take(std::pair<First, Second>& pair) {
        (*this)(pair.first, pair.second);
    }
    template <class T>
    void take(std::vector<T>& values) {
        for (std::size_t left = count(); left > 0; --left) take(values.emplace_back());
    }
    template <class Key, class Value>
    void take(std::map<Key, Value>& values) {
        for (std::size_t left = count(); left > 0; --left) {
            std::pair<Key, Value> entry{};
            take(entry);
            values.insert(std::move(entry));
        }
    }
    void take(MappedBytes& bytes) {
        const std::uint64_t size = number();
        const std::uint64_t offset = size == 0 ? 0 : number();
        require(offset % 8 == 0 && offset <= chunk_.arrays.size && size <= chunk_.arrays.size - offset);
        bytes = {chunk_.arrays.pages, chunk_.arrays.offset + offset, size};
    }
    template <class T>
    MappedBytes arrayOf() {
        static_assert(sizeof(T) == kStoredSize<T>);
        MappedBytes bytes;
        take(bytes);
        require(bytes.size % sizeof(T) == 0);
        return bytes;
    }
    template <class T>
    void take(Column<T>& column) {
        column = Column<T>(arrayOf<T>());
    }
    template <class T>
    void take(FlatArray<T>& array) {
        array = FlatArray<T>(arrayOf<T>());
    }
    void take(ByteHeap& heap) { heap = ByteHeap(arrayOf<std::uint8_t>()); }

    const Chunk& chunk_;
    const char* at_;
    const char* end_;
};

}  // namespace

// A journal is in the same container, and comes first in the list of formats.
Confidence recognises(std::string_view head) { return onlyIf(isContainer(head), Confidence::Certain); }

Trace open(std::shared_ptr<MappedFile> file, const LoadOptions& /*options*/) {
    std::vector<Chunk> chunks = openChunks(*file);
    Trace trace;
    StoredLayout::sections(trace, trace.statistics, trace.marks, [&](std::string_view name, auto&... values) {
        // Of two with one tag the later counts, so a section can be replaced by appending.
        const auto found =
            std::find_if(chunks.rbegin(), chunks.rend(), [&](const Chunk& chunk) { return chunk.tag == tagOf(name); });
        if (found == chunks.rend()) file->fail(0, fmt::format("it has no {} section", name));
        SectionReader{*found}(values...);
        std::erase_if(chunks, [&](const Chunk& chunk) { return chunk.tag == tagOf(name); });
    });
    for (const Chunk& chunk : chunks) {
        std::string name(chunk.tag.data(), chunk.tag.size());
        repairUtf8(name);
        if (chunk.essential) throw Error(fmt::format("its {} section needs a newer Zonescope", printable(name)));
        trace.problems.report(problem::kUnsupported, std::nullopt, fmt::format("a newer version's {} section", name));
    }
    checkValues(trace, *file);
    trace.format = "zscope";
    trace.file = std::move(file);
    return trace;
}

}  // namespace zs::zscope
