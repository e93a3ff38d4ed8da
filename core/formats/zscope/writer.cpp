#include "core/formats/zscope/writer.h"

#include <functional>
#include <protozero/varint.hpp>

#include "core/analysis/statistics.h"
#include "core/formats/zscope/layout.h"

namespace zs::zscope {
namespace {

/// Copies a record's members to their places in zeroed bytes, so that no stray memory reaches the file.
struct CleanCopy {
    const void* record;
    std::uint8_t* out;

    void operator()(const auto&... members) const { (copy(members), ...); }
    [[nodiscard]] std::uint8_t* placeOf(const void* member) const {
        return out + (static_cast<const char*>(member) - static_cast<const char*>(record));
    }
    template <class T>
    void copy(const T& member) const {
        std::memcpy(placeOf(&member), &member, sizeof member);
    }
    /// The value comes first and then the flag, in every standard library.
    template <class T>
    void copy(const std::optional<T>& member) const {
        if (!member) return;
        copy(*member);
        placeOf(&member)[sizeof(T)] = 1;
    }
};

template <class T>
void writeRecord(ContainerWriter& out, const T& record) {
    std::array<std::uint8_t, sizeof(T)> bytes{};
    const CleanCopy copy{&record, bytes.data()};
    if constexpr (std::has_unique_object_representations_v<T>) copy(record);
    else StoredLayout::members(record, copy);
    out.write(bytes);
}

/// A chunk's header gives its size, so its contents are made first and its arrays only noted.
class SectionPlan {
public:
    explicit SectionPlan(Tag tag) : tag_(tag) {}

    void operator()(const auto&... values) { (put(values), ...); }
    [[nodiscard]] std::uint64_t size() const { return contents_.size() + arraysSize_; }

    void write(ContainerWriter& out) const {
        out.beginChunk(tag_, ChunkHeader::kEssential, contents_, arraysSize_);
        for (const auto& array : arrays_) {
            array(out);
            out.pad();
        }
        out.endChunk();
    }

private:
    void number(std::uint64_t value) { protozero::write_varint(std::back_inserter(contents_), value); }

    void array(std::uint64_t size, std::function<void(ContainerWriter&)> writeIt) {
        number(size);
        if (size == 0) return;
        number(std::exchange(arraysSize_, arraysSize_ + padded(size)));
        arrays_.push_back(std::move(writeIt));
    }

    template <class T>
    void put(const T& value) {
        if constexpr (std::is_signed_v<T>) number(protozero::encode_zigzag64(value));
        else if constexpr (std::is_scalar_v<T>) number(static_cast<std::uint64_t>(value));
        else if constexpr (std::ranges::sized_range<T>) putAll(value);
        else StoredLayout::members(value, *this);
    }
    void putAll(const auto& values) {
        number(values.size());
        for (const auto& value : values) put(value);
    }
    template <class Each>
    void put(const Added<Each>& added) {
        added.each(*this);
    }
    void put(const std::string& text) {
        number(text.size());
        contents_ += text;
    }
    template <class T>
    void put(const std::optional<T>& value) {
        number(value ? 1 : 0);
        if (value) put(*value);
    }
    template <class First, class Second>
    void put(const std::pair<First, Second>& pair) {
        (*this)(pair.first, pair.second);
    }
    template <class T>
    void put(const Column<T>& column) {
        array(column.size() * sizeof(T), [&column](ContainerWriter& out) {
            for (const T& record : column) writeRecord(out, record);
        });
    }
    template <class T>
    void put(const FlatArray<T>& records) {
        array(records.size() * sizeof(T), [&records](ContainerWriter& out) {
            for (const T& record : records.all()) writeRecord(out, record);
        });
    }
    void put(const ByteHeap& heap) {
        array(heap.size(), [&heap](ContainerWriter& out) {
            constexpr std::uint64_t kStep = ByteHeap::kPageBytes;
            for (std::uint64_t offset = 0; offset < heap.size(); offset += kStep)
                out.write({heap.at(offset, kStep), std::min(kStep, heap.size() - offset)});
        });
    }
    void put(const BlocksOf<const Lane>& blocks) {
        const Lane& lane = blocks.lane;
        array(lane.packedBytes(), [&lane](ContainerWriter& out) {
            for (std::uint32_t block = 0; block < lane.blockCount(); ++block) out.write(lane.block(block).bytes());
        });
        array(lane.blockCount() * sizeof(std::uint64_t), [&lane](ContainerWriter& out) {
            std::uint64_t offset = 0;
            for (std::uint32_t block = 0; block < lane.blockCount(); ++block)
                writeRecord(out, std::exchange(offset, offset + lane.block(block).bytes().size()));
        });
    }

    Tag tag_;
    std::string contents_;
    std::uint64_t arraysSize_ = 0;
    std::vector<std::function<void(ContainerWriter&)>> arrays_;
};

}  // namespace

void write(const Trace& trace, const std::vector<Bookmark>& marks, ByteSink& out, const std::stop_token& stop,
           Progress* progress) {
    Progress::begin(progress, Progress::Stage::Counting);
    const StoredStatistics statistics = statisticsToStore(trace, stop);
    std::vector<SectionPlan> plans;
    std::uint64_t size = 0;
    StoredLayout::sections(trace, statistics, marks, [&](std::string_view name, const auto&... values) {
        plans.emplace_back(tagOf(name))(values...);
        size += plans.back().size();
    });
    Progress::begin(progress, Progress::Stage::Writing, size);
    ContainerWriter container(out);
    for (const SectionPlan& plan : plans) plan.write(container);
    container.finish();
}

}  // namespace zs::zscope
