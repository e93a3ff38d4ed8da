// Work that several threads share, for TSan to watch.
#include <future>

#include "tests/support/saved.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

TEST_CASE("threads: each format loads on all cores, and is analysed on several at once") {
    std::string json = "[";
    for (int index = 0; index < 20'000; ++index) json += zoneEvent("a", index, 0.5, index % 7, R"("args":{"n":1})");
    for (const std::string& bytes :
         {gzip(json), readFile("tests/data/tracy/toygame-0.14.0.tracy"), readFile("tests/data/timeline-v1.zscope"),
          readFile("tests/data/fuzz/perfetto/seed-all"), readFile("tests/data/fuzz/systrace/seed-all")}) {
        const Trace trace = loadText(bytes, 4096);
        auto other = std::async(std::launch::async, [&] { return saved(trace); });
        CHECK(bool(saved(trace) == other.get()));
    }
}
