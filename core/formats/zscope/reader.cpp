// Reads each table's contents, and points the trace's arrays into the file.
#include <fmt/core.h>

#include <set>

#include "core/base/text.h"
#include "core/formats/format.h"
#include "core/formats/zscope/checks.h"
#include "core/formats/zscope/packed_file.h"
#include "core/formats/zscope/stored_rows.h"
#include "core/formats/zscope/version1.h"
#include "core/model/walk.h"

namespace zs::zscope {
namespace {

/// Fills in values from their columns. One whose column is missing keeps its default.
class TableReader {
public:
    /// Each item of a list takes a byte of the file at least.
    TableReader(std::uint64_t mostItems, const CheckedPages* pages) : itemsLeft_(mostItems), nothing_{pages} {}

    template <class T>
    void take(StoredColumn& column, T& value) {
        if constexpr (std::derived_from<T, PackedTable>) {
            takeRows(column, value);
        } else if constexpr (Described<T>) {
            T::describe([&](std::string_view name, auto member, Role = {}) { take(column[name], value.*member); });
            if constexpr (std::same_as<T, Lane>) takeBlocks(column, value);
        } else if constexpr (kIsOptional<T>) {
            if (column.takeNumber() != 0) takeItem(column, value.emplace());
        } else if constexpr (MapLike<T>) {
            for (std::size_t left = takeCount(column); left > 0; --left)
                takeItem(column, value[fromBits<typename T::key_type>(column["key"].takeNumber())]);
        } else if constexpr (VectorLike<T>) {
            value.resize(takeCount(column));
            for (auto& item : value) takeItem(column, item);
        } else if (!column.numbers.empty()) {
            value = fromBits<T>(column.takeNumber());
        }
    }

    std::set<std::string> unknownFields;  ///< Of arrays.

private:
    std::size_t takeCount(StoredColumn& column) {
        const std::uint64_t count = column.takeNumber();
        if (count > itemsLeft_) column.fail("a list is longer than the file");
        itemsLeft_ -= count;
        return count;
    }

    template <class T>
    void takeItem(StoredColumn& list, T& item) {
        take(Described<T> ? list : list["value"], item);
    }

    static void take(StoredColumn& column, std::string& text) { text = column.takeText(); }

    void take(StoredColumn& column, ByteHeap& heap) {
        heap = ByteHeap(column.numbers.empty() ? nothing_ : column.takeArray().bytes);
    }

    void take(StoredColumn& column, Problems& problems) {
        std::vector<Problem> all;
        take(column, all);
        for (Problem& problem : all) problems.adopt(std::move(problem));
    }

    void take(StoredColumn& column, Strip& strip) {
        Lane lane;
        if (column.takeNumber() != 0) take(column, lane);
        strip = Strip(std::move(lane));
    }

    void take(StoredColumn& column, TableSet& tables) {
        for (const auto& [name, table] : tables.all()) takeRows(column[name], *table);
    }

    template <class T>
    void take(StoredColumn& column, Column<T>& records) {
        if (records.empty()) records = Column<T>(nothing_);
        if (column.numbers.empty()) return;
        const auto [rows, bytes] = column.takeArray();
        if (isOwnLayout(*column.layout, schemaOf<T>(), false)) {
            records = Column<T>({bytes.pages, bytes.offset, rows * sizeof(T)});
            return;
        }
        // Another version laid them out, so they are copied: into a fork, which refuses a wrong index as a file does.
        MappedRows stored(schemaOf<T>(), bytes, rows, decoderFor(column, schemaOf<T>(), {rows, bytes}));
        records = Column<T>().fork();
        Cells cells;
        for (std::size_t row = 0; row < rows; ++row) {
            stored.read(row, cells);
            records.push(rowOf<T>(cells));
        }
    }

    void takeRows(StoredColumn& column, PackedTable& table) {
        const StoredArray array = column.takeArray();
        if (array.rows == 0) return;
        const bool isOwn = isOwnLayout(*column.layout, table.schema(), true);
        table.map(std::make_shared<MappedRows>(table.schema(), array.bytes, array.rows,
                                               isOwn ? nullptr : decoderFor(column, table.schema(), array)));
    }

    void takeBlocks(StoredColumn& column, Lane& lane) {
        Column<std::uint64_t> offsets;
        take(column["offsets"], offsets);
        const MappedBytes blocks = column["blocks"].takeArray().bytes;
        if (!blocks && lane.size() > 0) column["size"].fail("a lane has no blocks");
        lane.map(blocks, std::move(offsets));
    }

    MappedRows::Decode decoderFor(const StoredColumn& column, const Schema& schema, const StoredArray& array) {
        for (const ArrayLayout::Field& field : column.layout->fields) {
            if (std::ranges::count(schema.columns, field.name, &ColumnSpec::name) == 0)
                unknownFields.insert(field.name);
        }
        return decoderOf(column.layout, schema, array);
    }

    std::uint64_t itemsLeft_;
    MappedBytes nothing_;  // for a missing array, so that a reference into it is refused
};

void reportNewer(Trace& trace, std::string name, std::string_view what, bool isEssential) {
    repairUtf8(name);
    if (isEssential) throw Error(fmt::format("its {} {} needs a newer Zonescope", printable(name), what));
    trace.problems.report(problem::kUnsupported, std::nullopt, fmt::format("a newer version's {} {}", name, what));
}

void listUnread(const StoredColumn& column, const std::string& path, std::set<std::string>& out) {
    if (!column.numbers.empty() && column.numbersTaken == 0) out.insert(path);
    for (const auto& [name, inner] : column.inside) listUnread(inner, fmt::format("{}.{}", path, name), out);
}

}  // namespace

// A journal is in the same container, and comes first in the list of formats.
Confidence recognises(std::string_view head) { return onlyIf(isContainer(head), Confidence::Certain); }

Trace open(std::shared_ptr<MappedFile> file, const LoadOptions& /*options*/) {
    std::vector<Chunk> chunks = openChunks(*file);
    if (!chunks.empty() && chunks[0].tag == kPackedTag) {
        file = openPacked(file, chunks);
        chunks = openChunks(*file);
    }
    if (chunks.empty()) file->fail(0, "it has no sections");
    const CheckedPages* const anyPages = chunks[0].contents.pages;
    std::uint64_t contentsSize = 0;
    for (const Chunk& chunk : chunks) contentsSize += chunk.contents.size;

    Trace trace;
    StoredColumn tables;
    std::optional<Version1> old;
    if (checkHeader(*file) == 1) old.emplace(*file, chunks, tables);
    std::map<std::string, bool> isEssential;
    for (const Chunk& chunk : chunks) {
        if (chunk.tag == kTableTag) isEssential[decodeTable(chunk, tables)] = chunk.essential;
        else reportNewer(trace, {chunk.tag.data(), chunk.tag.size()}, "section", chunk.essential);
    }

    TableReader reader(std::min<std::uint64_t>(contentsSize, file->bytes().size()), anyPages);
    reader.take(tables, trace);
    if (old) old->finish(trace);
    std::set<std::string> known;
    Trace::describe([&](std::string_view name, auto) { known.emplace(name); });
    for (const auto& [name, essential] : isEssential) {
        if (known.contains(name) || trace.tables.all().contains(name))
            listUnread(tables[name], name, reader.unknownFields);
        else reportNewer(trace, name, "table", essential);
    }
    for (const std::string& name : reader.unknownFields) reportNewer(trace, name, "column", false);

    checkValues(trace, *file);
    trace.format = "zscope";
    trace.file = std::move(file);
    return trace;
}

}  // namespace zs::zscope
