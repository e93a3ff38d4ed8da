// What a strange file may cost.
#include <fmt/core.h>
#include <zstd.h>

#include <fstream>

#include "core/io/memory.h"
#include "tests/support/driver.h"
#include "tests/support/fuzzing.h"
#include "tests/support/protobuf.h"
#include "tests/support/saved.h"
#include "tests/support/system.h"
#include "tests/support/tracy_file.h"

using namespace zs;
using namespace zs::test;

namespace limits_test {

constexpr int kMillion = 1'000'000;

std::string repeated(std::string_view text, std::size_t times) {
    std::string all(text);
    while (all.size() < text.size() * times) all += all;
    return all.substr(0, text.size() * times);
}

std::string zstd(std::string_view bytes) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    return packed;
}

/// What `zonescope info` says, in a process that may take only so much memory and a minute of CPU time.
std::string saidUnderCaps(std::string_view bytes, std::uint64_t megabytes = 2000) {
    const TempFolder folder;
    Program program({"info", folder.write("trace", bytes)}, {.megabytes = megabytes});
    const std::optional<int> status = program.wait();
    REQUIRE(status);
    return fmt::format("status {}: {}", *status, program.said());
}

void checkRefusal(std::string_view bytes, const char* limit) {
    const std::string said = saidUnderCaps(bytes);
    CHECK(said.starts_with("status 1"));
    CHECK(doctest::String(said.c_str()) == doctest::Contains(limit));
}

TEST_CASE("limits: async zones that never end are no nesting, although each overlaps all later ones") {
    const Trace trace =
        loadText("[" + repeated(R"({"ph":"b","name":"a","cat":"c","id":1,"ts":1},)", 110'000) + zoneEvent("z", 5, 1));
    CHECK(trace.zoneCount == 110'001);
}

TEST_CASE("limits: a million nested zones are refused in every format") {
    constexpr const char* kLimit = "more than 100,000 calls that nest";
    checkRefusal("[" + repeated(R"({"ph":"B","name":"a","ts":1},)", kMillion), kLimit);
    checkRefusal("# tracer: nop\n" + repeated(" a-1 [000] 1.000000: tracing_mark_write: B|1|a\n", kMillion), kLimit);
    checkRefusal(repeated(field(1, field(8, 5) + field(10, 1) + field(11, field(9, 1) + field(11, 7) + field(23, "a"))),
                          kMillion),
                 kLimit);
    checkRefusal(R"({"mainThreadId":1,"freq":1,"threads":[{"chains":[)" + repeated(R"({"children":[)", kMillion) +
                     repeated("]}", kMillion) + "]}]}",
                 kLimit);
    TracyFile deep{.edges = std::vector<TracyFile::Edge>(kMillion, {1000, 1})};
    checkRefusal(packTracy(deep.body()), kLimit);
}

TEST_CASE("limits: a million JSON levels overflow no stack") {
    const std::string nest = repeated("[", kMillion) + repeated("]", kMillion);
    CHECK(saidUnderCaps("[" + zoneEvent("a", 1, 1, 1, R"("args":{"a":)" + nest + "}") + zoneEvent("b", 3, 1))
              .find("arguments nest more than 200 deep were kept without them") != std::string::npos);
    CHECK(saidUnderCaps(R"([{"name":"a","args":)" + nest + R"(,"ph":"i","ts":1},)" + zoneEvent("b", 3, 1))
              .find("Events that nest more than 200 deep were skipped") != std::string::npos);
    CHECK(saidUnderCaps(R"({"other":)" + nest + R"(,"traceEvents":[)" + zoneEvent("a", 1, 1)).starts_with("status 0"));
    checkRefusal(R"({"mainThreadId":1,"threads":[{"timeUnit":)" + nest + "}]}", "timeUnit");
}

TEST_CASE("limits: the deepest trace that is allowed works in every analysis and panel") {
    std::string text = "[";
    for (int depth = 0; depth < 100'000; ++depth) text += zoneEvent("e", depth, 2 * (100'000 - depth));
    CHECK(exercise("chrome", text, makeFuzzInterface().get()));
}

TEST_CASE("limits: endless text, countless tracks and compression bombs are refused") {
    checkRefusal("[" + zoneEvent(repeated("a", 64'000'001), 1, 1), "more than 64,000,000 bytes in one name");
    checkRefusal(gzip("# tracer: nop\n") + repeated(gzip(repeated("a", 1 << 22)), 70),
                 "more than 256,000,000 bytes in one line");
    std::string threads = "[";
    for (int tid = 0; tid <= kMillion; ++tid) threads += R"({"ph":"i","ts":1,"tid":)" + std::to_string(tid) + "},";
    checkRefusal(threads, "more than 1,000,000 threads");

    constexpr const char* kRatio = "more than 2,000 unpacked bytes for each packed one";
    const std::string spaces = repeated(" ", 1 << 24);
    checkRefusal(zstd("[") + repeated(zstd(spaces), 100), kRatio);
    checkRefusal(gzip(gzip("[") + repeated(gzip(spaces), 100)), kRatio);
    checkRefusal(repeated(field(1, field(50, zstd(field(1, field(900, spaces))))), 100), kRatio);
}

TEST_CASE("limits: running out of memory is a message") {
    // Linux would grant this much, and kill the program when it was used.
    CHECK_THROWS_AS(allocateBuffer<char>(memoryRoom().ram + memoryRoom().swap), std::bad_alloc);
#ifndef __SANITIZE_ADDRESS__
    if (!kEmulator.empty()) return;  // neither Wine nor qemu keeps a cap on memory
    std::string text = "[";
    for (int index = 0; index < kMillion; ++index)
        text += R"({"ph":"X","ts":1,"dur":0,"name":")" + std::to_string(index) + "\"},";
    CHECK(saidUnderCaps(text, 100).find("out of memory; free some") != std::string::npos);
#endif
}

TEST_CASE("a .zscope file that shrinks while it is open is a message") {
    const TempFolder folder;
    const std::string path = folder.write("a.zscope", saved(loadTraceFile("tests/data/tracy/toygame-0.14.0.tracy")));
    const auto cut = [&] {
        std::ofstream(path) << "other";
        const bool wasCut = std::filesystem::file_size(path) == 5;
        CHECK((wasCut || kSystem == System::Windows));  // which refuses to cut a mapped file
        return wasCut;
    };
    SUBCASE("in the middle of reading") {
        const Trace trace = loadTraceFile(path);
        const std::string whole = outline(trace);
        if (cut()) CHECK_THROWS_WITH(outline(trace), doctest::Contains("cut or overwritten while it was open"));
        else CHECK(outline(trace) == whole);
    }
    SUBCASE("in the window") {
        Driver ui;
        ui.open(path);
        const bool wasCut = cut();
        ui.settle();
        CHECK((ui.interface.workspace().session == nullptr) == wasCut);
        CHECK(ui.mentions("cut or overwritten while it was open") == wasCut);
    }
}

}  // namespace limits_test
