// What each system must do alike.
#include <atomic>
#include <thread>

#include "core/base/text.h"
#include "core/formats/save.h"
#include "core/io/files.h"
#include "core/platform/desktop.h"
#include "core/platform/memory.h"
#include "tests/support/saved.h"
#include "tests/support/system.h"

using namespace zs;
using namespace zs::test;

TEST_CASE("platform: paths and output may hold any character, and a path more than 260 of them") {
    const TempFolder top;
    std::filesystem::path folder = top.path;
    while (folder.native().size() < 300) folder /= "性能 分析 🎮 with spaces";
    makeFolders(folder);
    const std::filesystem::path input = folder / "第一 帧.json";
    const std::filesystem::path output = folder / "保存.zscope";
    writeFileAtomically(input, "[" + zoneEvent("渲染🎮", 1, 2) + "]");
    CHECK(Program({"convert", input.string(), "-o", output.string()}).wait() == 0);

    Program query({"query", output.string(), R"(SELECT name AS "名 称" FROM slice WHERE name LIKE '渲%')", "--csv"});
    CHECK(query.wait() == 0);
    CHECK(query.said() == "名 称\r\n渲染🎮\r\n");
    std::vector<std::filesystem::path> names = listFolder(folder);
    std::ranges::sort(names);
    CHECK(names == std::vector{output.filename(), input.filename()});
    CHECK(realPath(folder / ".." / folder.filename() / input.filename()) == input);
}

TEST_CASE("platform: standard input carries any byte") {
    Program piped({"stats", "-"}, {.input = "tests/data/tracy/toygame-0.14.0.tracy"});
    Program named({"stats", "tests/data/tracy/toygame-0.14.0.tracy"});
    CHECK(piped.wait() == 0);
    CHECK(named.wait() == 0);
    CHECK(piped.said() == named.said());
}

TEST_CASE("platform: a file that is mapped can be saved over, and its reader keeps what it had") {
    const TempFolder folder;
    const Trace first = loadTraceFile("tests/data/tracy/toygame-0.14.0.tracy");
    const std::string path = folder.write("a.zscope", saved(first));
    {
        const Trace mapped = loadTraceFile(path);
        saveTrace(loadText("[" + zoneEvent("second", 1, 2)), path);
        CHECK(loadTraceFile(path).zoneCount == 1);
        CHECK((outline(mapped) == outline(first)));
        CHECK(mapped.file->damage().empty());
    }
    CHECK(listFolder(folder.path).size() == 1);
}

TEST_CASE("platform: what cannot be read or written says why in the same words") {
    const TempFolder folder;
    CHECK_THROWS_WITH(readWholeFile(folder.path / "no/such"), doctest::Contains("there is no such file"));
    CHECK_THROWS_WITH(readWholeFile(folder.path), doctest::Contains("it is a folder"));
    CHECK_THROWS_WITH(writeFileAtomically(folder.path / "no/such", ""), doctest::Contains("No such file or directory"));
    CHECK_THROWS_WITH(writeFileAtomically(folder.path, ""), doctest::Contains("Is a directory"));
    CHECK(canWriteIn(folder.path));
    CHECK_FALSE(canWriteIn(folder.path / "no"));
}

TEST_CASE("platform: holders of a folder's lock take turns") {
    const TempFolder folder;
    std::atomic<int> inside = 0;
    std::atomic<bool> met = false;
    const auto takeTurns = [&] {
        for (int turn = 0; turn < 10; ++turn) {
            const FolderLock lock(folder.path);
            if (++inside > 1) met = true;
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            --inside;
        }
    };
    std::jthread other(takeTurns);
    takeTurns();
    other.join();
    CHECK_FALSE(met);
}

TEST_CASE("platform: a scratch file keeps what is evicted, and uses freed room again") {
    constexpr std::size_t kSize = 1 << 20;
    const TempFolder folder;
    const auto scratch = std::make_shared<Scratch>(folder.path, 0);
    const Scratch::Use use(scratch);
    for (std::uint8_t round = 1; round < 5; ++round) {
        const Buffer<std::uint8_t> buffer = allocateBuffer<std::uint8_t>(kSize);
        const std::span bytes(buffer.get(), kSize);
        std::ranges::fill(bytes, round);
        evict(bytes);
        CHECK(std::ranges::count(bytes, round) == kSize);
    }
    CHECK(scratch->bytesUsed() == kSize);
}

TEST_CASE("platform: there are fonts for Latin, Chinese and the icons") {
    for (const auto& [use, character] : {std::pair(FontUse::Regular, U'a'), std::pair(FontUse::Bold, U'帧'),
                                         std::pair(FontUse::Code, U'a'), std::pair(FontUse::Icons, U'\uF002')}) {
        const SystemFonts fonts(use);
        const std::optional<std::size_t> place = fonts.firstWith(character);
        REQUIRE(place);
        CHECK(infoOf(fonts.face(*place).file).size > 10'000);
    }
}

TEST_CASE("platform: a character's width in a table depends on no locale") {
    CHECK(terminalWidth("a帧🎮e\u0301µ") == 7);
}
