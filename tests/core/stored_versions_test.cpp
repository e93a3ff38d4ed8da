// Files of earlier and later versions.
#include "core/analysis/find.h"
#include "core/analysis/statistics.h"
#include "core/formats/zscope/stored_column.h"
#include "tests/support/saved.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace stored_versions_test {

/// Each .txt is what the release that wrote version 1 read from the original.
void checkAnswers(const Trace& trace, const std::string& answersFile) {
    std::istringstream lines(readFile(answersFile));
    int answers = 0;
    for (std::string query, answer; std::getline(lines, query) && std::getline(lines, answer); ++answers)
        CHECK_MESSAGE(ask(trace, query) == answer + "\n", query);
    CHECK(answers > 0);
    CHECK(computeStatistics(trace).sites.size() >= 3);
}

/// The file with each table as `change(name, table, flags)` leaves it. An empty name drops the table.
std::string rewritten(const std::string& bytes,
                      const std::function<void(std::string&, zscope::StoredColumn&, std::uint32_t&)>& change,
                      std::uint32_t version = zscope::kVersion) {
    MemorySource source(bytes);
    MappedFile file(source);
    StringSink out;
    zscope::ContainerWriter writer(out, version);
    for (const zscope::Chunk& chunk : zscope::openChunks(file)) {
        zscope::StoredColumn tables;
        std::string name = zscope::decodeTable(chunk, tables);
        zscope::StoredColumn& table = tables[name];
        std::uint32_t flags = 0;
        change(name, table, flags);
        if (name.empty()) continue;
        writer.beginChunk(chunk.tag, flags, zscope::encodeTable(name, table), chunk.arrays.size);
        if (chunk.arrays.size > 0) writer.write({chunk.arrays.at(0, chunk.arrays.size), chunk.arrays.size});
        writer.endChunk();
    }
    writer.finish();
    return out.bytes;
}

std::string withTableRenamed(const std::string& bytes, const std::string& from, const std::string& to,
                             std::uint32_t flags = 0) {
    return rewritten(bytes, [&](std::string& name, auto&, std::uint32_t& own) {
        if (name != from) return;
        name = to;
        own = flags;
    });
}

void renameField(zscope::StoredColumn& column, const std::string& from, const std::string& to) {
    auto layout = std::make_shared<zscope::ArrayLayout>(*column.layout);
    std::ranges::find(layout->fields, from, &zscope::ArrayLayout::Field::name)->name = to;
    column.layout = layout;
}

TEST_CASE("the samples of every version open whole, and again once they are saved anew") {
    for (const std::string version : {"1", "2"}) {
        const Trace totals = loadTraceFile("tests/data/totals-v" + version + ".zscope");
        checkAnswers(totals, "tests/data/totals-v1.txt");
        checkAnswers(loadText(saved(totals)), "tests/data/totals-v1.txt");
        const Trace stored = loadTraceFile("tests/data/timeline-v" + version + ".zscope");
        const Trace again = loadText(saved(stored));
        for (const Trace* trace : {&stored, &again}) {
            checkAnswers(*trace, "tests/data/timeline-v1.txt");
            CHECK(trace->marks.at(0).note == "See bug 12");
            CHECK(trace->frameImages.pixels(0).size() > 100);
            CHECK(storedDistribution(*trace, {findSites(*trace, {.text = "spin"})}).value().total() == 98'437);
            CHECK(trace->crash().has_value());
            CHECK(trace->info.excerpt.has_value());
            CHECK(!trace->info.sourceFiles.empty());
            CHECK(!trace->problems.empty());
            CHECK(trace->problems.count(problem::kUnsupported) == stored.problems.count(problem::kUnsupported));
        }
    }
}

TEST_CASE("a missing table is empty, and an unknown one is passed over with a note unless it is essential") {
    const Trace whole = loadTraceFile("tests/data/tracy/toygame-0.14.0.tracy");
    const std::string bytes = saved(whole);
    for (const std::string table : {"lock", "memory_pool", "counter", "frame_set", "cpu", "statistics"}) {
        const Trace without = loadText(withTableRenamed(bytes, table, ""));
        CHECK(without.locks.empty() == (table == "lock"));
        CHECK(without.counters.empty() == (table == "counter"));
        CHECK(computeStatistics(without).sites == computeStatistics(whole).sites);
        CHECK(problemCounts(without) == problemCounts(whole));
    }
    const Trace later = loadText(withTableRenamed(bytes, "lock", "fence"));
    CHECK(later.problems.count(problem::kUnsupported) == whole.problems.count(problem::kUnsupported) + 1);
    CHECK(loadError(withTableRenamed(bytes, "lock", "fence", 1)) == "its fence table needs a newer Zonescope");
    CHECK(loadError(withTableRenamed(bytes, "string", "")).find("do not agree") != std::string::npos);
    CHECK(loadError(rewritten(bytes, [](auto&...) {}, 3)).ends_with("version 3, and needs a newer Zonescope"));
}

TEST_CASE("columns are found by name: a missing one has its default, and an unknown one is noted") {
    const Trace whole = loadTraceFile("tests/data/tracy/toygame-0.14.0.tracy");
    const Trace trace =
        loadText(rewritten(saved(whole), [](const std::string& name, zscope::StoredColumn& table, auto) {
            if (name == "message") renameField(table, "color", "tint");  // packed
            if (name == "site") renameField(table, "line", "row");  // plain
            if (name != "counter") return;
            table["smooth"] = table["steps"];
            table.inside.erase("steps");
        }));
    CHECK(trace.problems.count(problem::kUnsupported) == whole.problems.count(problem::kUnsupported) + 3);
    for (const char* query : {"SELECT ts, utid, text FROM message", "SELECT DISTINCT name, src_file FROM slice"})
        CHECK(ask(trace, query) == ask(whole, query));
    CHECK(ask(whole, "SELECT count(color) > 0 FROM message") == "1\n");
    CHECK(ask(trace, "SELECT count(color) FROM message") == "0\n");
    CHECK(trace.sites[1].line == 0);
    CHECK(!std::ranges::all_of(whole.counters, &Counter::steps));
    CHECK(std::ranges::all_of(trace.counters, &Counter::steps));
}

}  // namespace stored_versions_test
