// The binary formats of other profilers, for make_scaled.
#include <fmt/core.h>
#include <sqlite3.h>

#include <memory>
#include <stdexcept>
#include <utility>

#include "tests/bench/scaled.h"
#include "tests/support/protobuf.h"

namespace zs::bench {
namespace {

using test::field;

template <class Number>
std::string bytesOf(std::uint64_t value) {
    const auto number = static_cast<Number>(value);
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

/// Calls `visit(edge, names)` as each zone begins, with the numbers of the open zones' names, innermost first.
template <class Visit>
void forEachStack(const Shape& shape, Visit visit) {
    std::vector<std::int64_t> open;
    forEachEdge(shape, [&](const Edge& edge) {
        if (!edge.begins) return void(open.erase(open.begin()));
        open.insert(open.begin(), edge.nameIndex);
        visit(edge, open);
    });
}

}  // namespace

void writeFuchsia(const Shape& shape) {
    const auto word = bytesOf<std::uint64_t>;
    put(word(0x0016547846040010));
    forEachEdge(shape, [&](const Edge& edge) {
        const std::uint64_t words = (edge.name.size() + 7) / 8;
        const std::uint64_t kind = edge.begins ? 2 : 3;
        put(word(4 | (4 + words) << 4 | kind << 16 | (0x8000 | std::uint64_t{edge.name.size()}) << 48) +
            word(edge.time * 1000) + word(41) + word(edge.tid) + edge.name +
            std::string(8 * words - edge.name.size(), '\0'));
    });
}

void writeXPlane(const Shape& shape) {
    constexpr std::int64_t kPicos = 1'000'000;
    std::vector<std::string> lines(shape.threads);
    forEachEdge(shape, [&](const Edge& edge) {
        if (edge.begins)
            lines[edge.tid - 100] += field(
                4, field(1, edge.nameIndex + 1) + field(2, edge.time * kPicos) + field(3, edge.duration * kPicos));
    });
    std::string plane = field(2, "/host:CPU");
    for (std::size_t line = 0; line < lines.size(); ++line) plane += field(3, field(1, 100 + line) + lines[line]);
    for (int name = 0; name < shape.names; ++name)
        plane += field(4, field(1, name + 1) + field(2, field(2, zoneName(name))));
    put(field(1, plane));
}

void writeArt(const Shape& shape) {
    const auto half = bytesOf<std::uint16_t>;
    const auto word = bytesOf<std::uint32_t>;
    put("*version\n2\nclock=wall\n*threads\n");
    for (std::int64_t thread = 0; thread < shape.threads; ++thread) fmt::print("{}\tworker\n", 100 + thread);
    put("*methods\n");
    for (int name = 0; name < shape.names; ++name)
        fmt::print("{:#x}\tApp\t{}\t()V\tApp.java\n", 4 * name, zoneName(name));
    put("*end\nSLOW" + half(2) + half(16) + bytesOf<std::uint64_t>(0));
    forEachEdge(shape, [&](const Edge& edge) {
        put(half(edge.tid) + word(4 * edge.nameIndex + (edge.begins ? 0 : 1)) + word(edge.time));
    });
}

void writeNsight(const Shape& shape) {
    sqlite3* opened = nullptr;
    sqlite3_open(":memory:", &opened);
    const std::unique_ptr<sqlite3, int (*)(sqlite3*)> database(opened, sqlite3_close);
    std::string rows;
    const auto run = [&](const std::string& sql) {
        if (sqlite3_exec(opened, sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
            throw std::runtime_error(sqlite3_errmsg(opened));
    };
    const auto flush = [&](std::string_view table) {
        if (!rows.empty()) run(fmt::format("INSERT INTO {} VALUES {}", table, std::exchange(rows, {}).substr(1)));
    };
    const auto insert = [&](std::string_view table, const std::string& row) {
        rows += ",(" + row + ")";
        if (rows.size() > 20'000) flush(table);
    };
    run("CREATE TABLE StringIds(id, value); CREATE TABLE NVTX_EVENTS(start, end, globalTid, textId)");
    for (int name = 0; name < shape.names; ++name) insert("StringIds", fmt::format("{},'{}'", name, zoneName(name)));
    flush("StringIds");
    forEachEdge(shape, [&](const Edge& edge) {
        if (edge.begins)
            insert("NVTX_EVENTS", fmt::format("{},{},{},{}", edge.time * 1000, (edge.time + edge.duration) * 1000,
                                              edge.tid, edge.nameIndex));
    });
    flush("NVTX_EVENTS");
    sqlite3_int64 size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> bytes(sqlite3_serialize(opened, "main", &size, 0),
                                                                sqlite3_free);
    std::fwrite(bytes.get(), 1, size, stdout);
}

void writePprof(const Shape& shape) {
    put(field(1, field(1, 1) + field(2, 2)) + field(6, "") + field(6, "cpu") + field(6, "nanoseconds"));
    for (int name = 0; name < shape.names; ++name)
        put(field(6, zoneName(name)) + field(5, field(1, name + 1) + field(2, name + 3)) +
            field(4, field(1, name + 1) + field(4, field(1, name + 1))));
    forEachStack(shape, [](const Edge& /*edge*/, const std::vector<std::int64_t>& names) {
        std::string sample = field(2, 1000);
        for (const std::int64_t name : names) sample += field(1, name + 1);
        put(field(2, sample));
    });
}

void writeSimpleperf(const Shape& shape) {
    const auto record = [](const std::string& bytes) { put(bytesOf<std::uint32_t>(bytes.size()) + bytes); };
    put("SIMPLEPERF" + bytesOf<std::uint16_t>(1));
    record(field(5, field(1, "cpu-clock")));
    forEachStack(shape, [&](const Edge& edge, const std::vector<std::int64_t>& names) {
        std::string sample = field(1, edge.time * 1000) + field(2, edge.tid) + field(4, 1000);
        for (const std::int64_t name : names) sample += field(3, field(1, 16 * name) + field(2, 1) + field(3, name));
        record(field(1, sample));
    });
    std::string file = field(1, 1) + field(2, "/app/libapp.so");
    for (int name = 0; name < shape.names; ++name) file += field(3, zoneName(name));
    record(field(3, file));
    record("");
}

}  // namespace zs::bench
