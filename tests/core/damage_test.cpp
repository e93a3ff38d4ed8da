#include <zstd.h>

#include "core/base/error.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

std::string manyEvents(int count) {
    std::string text;
    for (int index = 0; index < count; ++index)
        text +=
            zoneEvent("z" + std::to_string(index), index * 10, 5, 1, R"("args":{"list":[{"a":1},{"b":"}"}]})") + "\n";
    return text;
}

std::string zstd(std::string_view bytes) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 3));
    return packed;
}

bool mentions(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

}  // namespace

TEST_CASE("a file that is no trace gets a message that names the cause") {
    using namespace std::string_view_literals;
    CHECK(mentions(loadError(""), "empty"));
    CHECK(mentions(loadError(" \r\n"), "empty"));
    CHECK(mentions(loadError(gzip("")), "empty"));
    CHECK(mentions(loadError("\xFF\xFE[\0]\0"sv), "UTF-16"));
    CHECK(mentions(loadError("[\0{\0"sv), "UTF-16"));
    CHECK(mentions(loadError("name,time\na,1\n"), "not a trace"));
    CHECK(mentions(loadError(R"({"name":"package","version":"1.0"})"), "traceEvents"));
    CHECK(mentions(loadError("[1,2,3]"), "traceEvents"));
    CHECK(mentions(loadError(R"([{"id":1}])"), "traceEvents"));
    CHECK(mentions(loadError(R"([{"name":"a","ph":)"), "cut off"));
    CHECK_THROWS_WITH_AS(loadTraceFile("no/such.json"), "cannot open no/such.json: there is no such file", Error);
    CHECK_THROWS_WITH_AS(loadTraceFile("third_party"), "cannot open third_party: it is a folder with no trace in it",
                         Error);
}

TEST_CASE("a valid trace with no events opens") {
    for (const char* text : {"[]", "[", R"({"traceEvents":[]})"}) {
        const Trace trace = loadText(text);
        CHECK(trace.empty());
        CHECK(trace.problems.empty());
    }
}

TEST_CASE("gzip and zstd read as the plain text does, in one stream or several") {
    const std::string first = "[" + manyEvents(3000);
    const std::string second = zoneEvent("last", 1e6, 1) + "]";
    const std::string plain = dump(loadText(first + second));
    CHECK(dump(loadText(gzip(first + second))) == plain);
    CHECK(dump(loadText(gzip(first) + gzip(second) + std::string(100, '\0'), 100)) == plain);
    CHECK(dump(loadText(zstd(first) + zstd(second))) == plain);
    CHECK(dump(loadText(gzip(gzip(first + second)))) == plain);
}

TEST_CASE("compressed data that is cut off or damaged gives what came before, and says so") {
    const std::string text = "[" + manyEvents(9000) + "]";
    for (const std::string& packed : {gzip(text), zstd(text)}) {
        const Trace trace = loadText(std::string_view(packed).substr(0, packed.size() * 3 / 4));
        CHECK(trace.zoneCount > 3000);
        CHECK(trace.problems.count(problem::kBadCompression) == 1);
    }
    std::string wrongSum = gzip(text);
    wrongSum[wrongSum.size() - 6] ^= 1;
    CHECK(problemCounts(loadText(wrongSum)) == "damaged_compression=1");
}

TEST_CASE("each damaged event costs itself, and is reported at its offset") {
    const std::string good = zoneEvent("good", 1, 1);
    const std::string damaged = R"({"name":"say "hi"","ph":"X","ts":3,"dur":1},)";
    const Trace trace = loadText("[" + good + damaged + damaged + zoneEvent("after", 5, 1) + "]");
    CHECK(outline(trace) == "good 1..2 self=1\nafter 5..6 self=1\n");
    CHECK(trace.problems.list().at(0).offsets ==
          std::vector<std::uint64_t>{1 + good.size(), 1 + good.size() + damaged.size()});
}

TEST_CASE("a stray bracket between events costs none of them") {
    const Trace trace = loadText(R"({"traceEvents":[)" + zoneEvent("a", 1, 1) + "]," + zoneEvent("b", 3, 1) + "]}");
    CHECK(trace.zoneCount == 2);
    CHECK(problemCounts(trace) == "malformed_json=1");
}

TEST_CASE("a bracket that never closes does not swallow the events after it") {
    const Trace trace = loadText(R"([{"name":"open","ph":"X","args":{"list":[1,)" + manyEvents(50) + "]", 100);
    CHECK(trace.zoneCount == 50);
    CHECK(problemCounts(trace) == "malformed_json=1");
}

TEST_CASE("damage in the arguments keeps a zone whose other fields were read") {
    const Trace trace =
        loadText("[" + zoneEvent("kept", 1, 1, 1, R"("args":{"cmd":"say "hi""})") + zoneEvent("next", 3, 1));
    CHECK(outline(trace) == "kept 1..2 self=1\nnext 3..4 self=1\n");
    CHECK(problemCounts(trace) == "damaged_args=1");
}

TEST_CASE("times that do not fit, and values nested without end, are reported") {
    CHECK(problemCounts(loadText(R"([{"ph":"X","ts":1760000000123456789,"dur":1},{"ph":"X","ts":"soon"}])")) ==
          "invalid_event=2");
    CHECK(loadText(R"([{"ph":"X","args":)" + std::string(1'000'000, '[') + "," + zoneEvent("after", 1, 1)).zoneCount ==
          1);
}

TEST_CASE("a path written without escapes keeps all its backslashes") {
    CHECK(outline(loadText("[" + zoneEvent(R"(C:\work\temp\new)", 1, 1))) == "C:\\work\\temp\\new 1..2 self=1\n");
}

TEST_CASE("traces written one after another, or after a program's own output, are all read") {
    const std::string one = R"({"traceEvents":[)" + zoneEvent("a", 1, 1) + "]}\n";
    CHECK(loadText(one + one).zoneCount == 2);
    const Trace chatty = loadText("starting up\n" + one);
    CHECK(chatty.zoneCount == 1);
    CHECK(problemCounts(chatty) == "malformed_json=1");
}

TEST_CASE("a file cut anywhere keeps every whole event before the cut") {
    const std::string text = R"({"traceEvents":[)" + manyEvents(4) + "]}";
    for (std::size_t size = text.find('\n'); size < text.size(); ++size) {
        const std::string_view part = std::string_view(text).substr(0, size);
        const Trace trace = loadText(part, 50);
        CHECK(trace.zoneCount == std::ranges::count(text.substr(0, size + 2), '\n'));
        CHECK(trace.problems.count(problem::kCutOff) == 1);
    }
}

TEST_CASE("property: one changed byte costs at most its neighbourhood, whatever the chunk size") {
    const std::string clean = R"({"traceEvents":[)" + manyEvents(12) + "]}";
    const std::string_view replacements = "\"{}[],:\\ x0\xFF";
    Random random(1);
    for (int round = 0; round < 1500; ++round) {
        std::string text = clean;
        text[16 + random.below(std::ssize(text) - 16)] = replacements[random.below(std::ssize(replacements))];
        INFO(text);
        const Trace trace = loadText(text);
        CHECK(trace.zoneCount >= 10);
        CHECK((trace.zoneCount == 12 || !trace.problems.empty()));
        CHECK(dump(loadText(text, 1 + random.below(400))) == dump(trace));
    }
}

TEST_CASE("a load stops when asked to") {
    std::stop_source stop;
    stop.request_stop();
    CHECK_THROWS_AS(loadTraceFile("tests/data/lmflow.json.gz", {.stop = stop.get_token()}), Cancelled);
}
