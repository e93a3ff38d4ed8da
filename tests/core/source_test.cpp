#include "core/analysis/source/code_costs.h"
#include "core/analysis/source/disassembly.h"
#include "core/platform/symbols.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

TEST_CASE("source comes only from a regular file of text, found beside the trace or through a mapping") {
    using enum SourceText::State;
    const TempFolder folder;
    const SourcePlaces places{{{"C:\\build", folder.path.string()}},
                              folder.write("trace.json", "[" + zoneEvent("a", 0, 1))};
    const Trace trace = loadTraceFile(places.traceFile);
    folder.write("a.cpp", "\xEF\xBB\xBFone\r\n\ttwo\r\n");
    folder.write("a.bin", std::string(4, '\0'));
    for (const char* path : {"a.cpp", "C:\\build\\a.cpp"})
        CHECK(findSource(trace, path, places).lines == std::vector<std::string>{"one", "    two"});
    CHECK(findSource(trace, "a.bin", places).state == NotText);
    CHECK(findSource(trace, ".", places).state == Missing);
    CHECK(candidatesFor("\\\\server\\share\\a.cpp", places).empty());
    CHECK(mappingBetween("/ci/job/src/ui/a.cpp", "/home/me/game/src/ui/a.cpp") ==
          std::pair<std::string, std::string>("/ci/job", "/home/me/game"));
}

TEST_CASE("a file's name is never more than a part of one word of the editor's command") {
    const std::filesystem::path file = std::filesystem::absolute("-x; rm {line} 'a b'.cpp");
    CHECK(editorCommand("\"my editor\" -g {file}:{line}", file, 7) ==
          std::vector<std::string>{"my editor", "-g", file.string() + ":7"});
    CHECK(editorCommand("vi", file, 7) == std::vector<std::string>{"vi", file.string()});
    CHECK(editorCommand(" ", file, 7).empty());
}

TEST_CASE("a line's total counts recursion once") {
    const Trace trace = loadText(readFile("tests/data/fuzz/pprof/seed-all"));
    const StringId work = findCallName(trace, "work").value_or(StringId());
    const CodeCosts costs = codeCosts(trace, usualQueryFor(trace, work), {work}, {});
    CHECK(costs.whole == 20'000'000);
    REQUIRE(costs.files.size() == 1);
    const auto& lines = costs.files[0].lines;
    CHECK(std::tuple(lines.at(9).self, lines.at(12).self, lines.at(12).total) == std::tuple(20'000'000, 0, 20'000'000));
}

TEST_CASE("both kinds of machine code are decoded, and both languages' names demangled") {
    const std::vector<Decoded> x64 = disassemble("\x48\x89\xE5\xEB\xFB", 0x1000, false);
    REQUIRE(x64.size() == 2);
    CHECK(x64[0].text.ends_with("rbp, rsp"));
    CHECK(x64[1].target == 0x1000);
    CHECK(disassemble("\xC0\x03\x5F\xD6", 0, true).at(0).text.starts_with("ret"));
    CHECK(demangled("_ZN2zs4loadEi") == "zs::load(int)");
    CHECK(demangled("_ZN4core3ptr13drop_in_place17h0123456789abcdefE") == "core::ptr::drop_in_place");
    CHECK(demangled("_Zebra") == "_Zebra");
}
