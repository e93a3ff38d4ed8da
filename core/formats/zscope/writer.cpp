#include "core/formats/zscope/writer.h"

#include "core/analysis/statistics.h"
#include "core/formats/zscope/packed_file.h"
#include "core/formats/zscope/stored_column.h"
#include "core/model/walk.h"

namespace zs::zscope {
namespace {

/// The container, and what compresses it if anything does.
class Output : public ContainerWriter {
public:
    Output(ByteSink& out, PackingSink* packing)
        : ContainerWriter(packing != nullptr ? *packing : out), packing_(packing) {}

    /// Says that `writeThem` writes so many bytes of that shape. A few are not worth a part of their own.
    void shaped(PartShape shape, std::uint64_t bytes, const std::function<void()>& writeThem) {
        const bool isPart = packing_ != nullptr && bytes >= 4096;
        if (isPart) packing_->expect(position(), shape);
        writeThem();
        if (isPart) packing_->expect(position(), {});
    }

private:
    PackingSink* packing_;
};

PartShape shapeOfRecords(std::uint32_t bytes) {
    return bytes % 8 == 0 ? PartShape{PartShape::Kind::Records, bytes / 8} : PartShape();
}

void writeNumber(Output& out, std::uint64_t value) {
    out.write({reinterpret_cast<const std::uint8_t*>(&value), sizeof value});
}

/// Only the bytes of the columns, so that no stray memory between them reaches the file.
void writeRecords(Output& out, const Schema& schema, std::size_t count,
                  const std::function<const void*(std::size_t)>& recordAt) {
    std::vector<std::uint8_t> mask(schema.rowBytes);
    for (const ColumnSpec& column : schema.columns) std::fill_n(&mask[column.offset], column.width, 0xFF);
    std::vector<std::uint8_t> clean(mask.size());
    for (std::size_t row = 0; row < count; ++row) {
        std::transform(mask.begin(), mask.end(), static_cast<const std::uint8_t*>(recordAt(row)), clean.begin(),
                       std::bit_and());
        out.write(clean);
    }
}

/// A chunk's header gives its size, so its contents are made first and its arrays only noted.
class TablePlan {
public:
    TablePlan(std::string_view name, const auto& value, std::uint32_t flags) : flags_(flags) {
        StoredColumn table;
        put(table, value);
        contents_ = encodeTable(name, table);
    }

    [[nodiscard]] std::uint64_t size() const { return contents_.size() + arraysSize_; }

    void write(Output& out) const {
        out.beginChunk(kTableTag, flags_, contents_, arraysSize_);
        for (const auto& array : arrays_) {
            array(out);
            out.pad();
        }
        out.endChunk();
    }

private:
    void putArray(StoredColumn& column, std::uint64_t rows, std::uint64_t size, std::function<void(Output&)> writeIt) {
        column.numbers.insert(column.numbers.end(), {rows, size, size == 0 ? 0 : arraysSize_});
        arraysSize_ += padded(size);
        if (size > 0) arrays_.push_back(std::move(writeIt));
    }

    static void setLayout(StoredColumn& column, const Schema& schema, bool isPacked) {
        if (!column.layout) column.layout = std::make_shared<ArrayLayout>(ArrayLayout::of(schema, isPacked));
    }

    template <class T>
    void putItem(StoredColumn& list, const T& item) {
        put(Described<T> ? list : list["value"], item);
    }

    template <class T>
    void put(StoredColumn& column, const T& value) {
        if constexpr (std::derived_from<T, PackedTable>) {
            putRows(column, value);
        } else if constexpr (Described<T>) {
            T::describe([&](std::string_view name, auto member, Role = {}) { put(column[name], value.*member); });
            if constexpr (std::same_as<T, Lane>) putBlocks(column, value);
        } else if constexpr (kIsOptional<T>) {
            column.numbers.push_back(value ? 1 : 0);
            if (value) putItem(column, *value);
        } else if constexpr (MapLike<T>) {
            column.numbers.push_back(value.size());
            for (const auto& [key, item] : value) {
                put(column["key"], key);
                putItem(column, item);
            }
        } else if constexpr (VectorLike<T>) {
            column.numbers.push_back(value.size());
            for (const auto& item : value) putItem(column, item);
        } else {
            column.numbers.push_back(toBits(value));
        }
    }

    static void put(StoredColumn& column, const std::string& text) {
        column.numbers.push_back(text.size());
        column.text += text;
    }

    void put(StoredColumn& column, const Problems& problems) { put(column, problems.list()); }

    void put(StoredColumn& column, const Strip& strip) {
        column.numbers.push_back(strip.empty() ? 0 : 1);
        if (!strip.empty()) put(column, strip.lane());
    }

    template <class T>
    void put(StoredColumn& column, const Column<T>& records) {
        setLayout(column, schemaOf<T>(), false);
        putArray(column, records.size(), records.size() * sizeof(T), [&records](Output& out) {
            out.shaped(shapeOfRecords(sizeof(T)), records.size() * sizeof(T), [&] {
                writeRecords(out, schemaOf<T>(), records.size(), [&](std::size_t row) { return &records[row]; });
            });
        });
    }

    void put(StoredColumn& column, const ByteHeap& heap) {
        putArray(column, heap.size(), heap.size(), [&heap](Output& out) {
            constexpr std::uint64_t kStep = ByteHeap::kPageBytes;
            for (std::uint64_t offset = 0; offset < heap.size(); offset += kStep)
                out.write({heap.at(offset, kStep), std::min(kStep, heap.size() - offset)});
        });
    }

    void putRows(StoredColumn& column, const PackedTable& table) {
        setLayout(column, table.schema(), true);
        std::vector<std::uint64_t> ends;
        table.forEachBlock([&](std::span<const std::uint8_t> block) {
            ends.push_back((ends.empty() ? 0 : ends.back()) + block.size());
        });
        const std::uint64_t size = ends.empty() ? 0 : ends.back() + 8 * ends.size();
        putArray(column, table.size(), size, [&table, ends = std::move(ends)](Output& out) {
            table.forEachBlock([&](std::span<const std::uint8_t> block) { out.write(block); });
            for (const std::uint64_t end : ends) writeNumber(out, end);
        });
    }

    /// A lane's blocks are gathered from the heap that all lanes share.
    void putBlocks(StoredColumn& column, const Lane& lane) {
        putArray(column["blocks"], lane.packedBytes(), lane.packedBytes(), [&lane](Output& out) {
            constexpr std::uint32_t kBlocksInPart = 512;
            for (std::uint32_t first = 0; first < lane.blockCount(); first += kBlocksInPart) {
                const std::uint32_t zones = std::min(kBlocksInPart * kBlockZones, lane.size() - first * kBlockZones);
                out.shaped({PartShape::Kind::Zones, zones}, lane.packedBytes(), [&] {
                    for (std::uint32_t block = first; block < std::min(lane.blockCount(), first + kBlocksInPart);
                         ++block)
                        out.write(lane.block(block).bytes());
                });
            }
        });
        setLayout(column["offsets"], schemaOf<std::uint64_t>(), false);
        putArray(column["offsets"], lane.blockCount(), std::uint64_t{8} * lane.blockCount(), [&lane](Output& out) {
            std::uint64_t offset = 0;
            out.shaped(shapeOfRecords(8), std::uint64_t{8} * lane.blockCount(), [&] {
                for (std::uint32_t block = 0; block < lane.blockCount(); ++block)
                    writeNumber(out, std::exchange(offset, offset + lane.block(block).bytes().size()));
            });
        });
    }

    std::uint32_t flags_;
    std::string contents_;
    std::uint64_t arraysSize_ = 0;
    std::vector<std::function<void(Output&)>> arrays_;
};

}  // namespace

void write(const Trace& trace, const std::vector<Bookmark>& marks, ByteSink& out, const std::stop_token& stop,
           Progress* progress, bool compresses) {
    Progress::begin(progress, Progress::Stage::Counting);
    const StoredStatistics statistics = statisticsToStore(trace, stop);
    std::vector<TablePlan> plans;
    Trace::describe([&]<class T>(std::string_view name, T Trace::* member) {
        throwIfStopped(stop);
        if constexpr (std::same_as<T, TableSet>) {
            for (const auto& [own, table] : trace.tables.all()) {
                if (!table->empty()) plans.emplace_back(own, *table, 0);
            }
        } else if constexpr (std::same_as<T, StoredStatistics>) {
            plans.emplace_back(name, statistics, 0);
        } else if constexpr (std::same_as<T, std::vector<Bookmark>>) {
            plans.emplace_back(name, marks, 0);
        } else {
            plans.emplace_back(name, trace.*member, ChunkHeader::kEssential);
        }
    });
    std::uint64_t size = 0;
    for (const TablePlan& plan : plans) size += plan.size();
    Progress::begin(progress, Progress::Stage::Writing, compresses ? 0 : size);
    const auto packing = compresses ? std::make_unique<PackingSink>(out) : nullptr;
    Output container(out, packing.get());
    for (const TablePlan& plan : plans) plan.write(container);
    container.finish();
}

}  // namespace zs::zscope
