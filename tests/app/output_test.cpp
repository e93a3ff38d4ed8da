#include "core/io/output_file.h"
#include "tests/support/commands.h"
#include "tests/support/runs.h"
#include "tests/support/system.h"
#include "ui/view_store.h"

using namespace zs;
using namespace zs::test;

namespace {

int modeOf(const std::filesystem::path& file) { return static_cast<int>(std::filesystem::status(file).permissions()); }
void setMode(const std::filesystem::path& file, int mode) {
    std::filesystem::permissions(file, static_cast<std::filesystem::perms>(mode));
}

}  // namespace

TEST_CASE("convert replaces a file only with --force, and then keeps its mode") {
    const TempFolder folder;
    const std::string first = folder.write("a.json", stepsWith(100));
    const std::string second = folder.write("b.json", stepsWith(200));
    // What the shell makes of `convert -o *.json`.
    const CommandResult refused = runCommand({"convert", "-o", first, second});
    CHECK(refused.status == 1);
    CHECK(refused.err.find("--force") != std::string::npos);
    CHECK(readFile(first) == stepsWith(100));

    for (const int mode : {0600, 0444, 0664}) {
        setMode(first, mode);
        const int kept = modeOf(first);  // Windows has only a read-only flag
        CHECK(runCommand({"convert", "-o", first, second, "--force"}).status == 0);
        CHECK(modeOf(first) == kept);
    }
    CHECK(outline(loadTraceFile(first)) == outline(loadTraceFile(second)));
}

TEST_CASE("an input is never replaced, under any name or as standard input") {
    const TempFolder folder;
    const std::string input = folder.write("a.json", stepsWith(100));
    // On Windows a soft link needs a right that users lack.
    if (kSystem == System::Windows) std::filesystem::create_hard_link(input, folder.path / "soft.json");
    else std::filesystem::create_symlink(input, folder.path / "soft.json");
    std::filesystem::create_hard_link(input, folder.path / "hard.json");
    for (const char* name : {"a.json", "./a.json", "soft.json", "hard.json"})
        CHECK(runCommand({"convert", input, "-o", folder.path / name, "--force"}).status == 1);

    CHECK(Program({"convert", "-", "-o", input, "--force"}, {.input = input}).wait() == 1);
    CHECK(Program({"render", "-", "-o", input}, {.input = input}).wait() == 2);
    CHECK(readFile(input) == stepsWith(100));
}

TEST_CASE("what is made from a private trace is private" * doctest::skip(kSystem == System::Windows)) {
    const TempFolder folder;
    const std::string input = folder.write("a.json", stepsWith(100));
    setMode(input, 0600);
    REQUIRE(runCommand({"convert", input, "-o", folder.path / "a.zscope"}).status == 0);
    CHECK(modeOf(folder.path / "a.zscope") == 0600);
}

TEST_CASE("convert carries the marks that were made in the window, and for a part those inside it") {
    const TempFolder folder;
    const Variable config(kConfigVariable, folder.path.string());
    const std::string input = folder.write("a.json", stepsWith(100));
    const ui::ViewStore store(configFolder());
    const std::vector<Bookmark> marks{{{1000, 2000}, "early", "kept"}, {{60'000'000, 60'000'000}, "late", "secret"}};
    REQUIRE(store.write(store.keyOf({{{input}}}), {}, {.marks = marks}).empty());

    REQUIRE(runCommand({"convert", input, "-o", folder.path / "all.zscope"}).status == 0);
    CHECK(loadTraceFile(folder.path / "all.zscope").marks == marks);
    REQUIRE(runCommand({"convert", input, "--range", "..5ms", "-o", folder.path / "part.zscope"}).status == 0);
    CHECK(loadTraceFile(folder.path / "part.zscope").marks == std::vector{marks[0]});
}

TEST_CASE("a file that appears while the output is written stays") {
    const TempFolder folder;
    OutputFile file(folder.path / "out", {}, nullptr, {.replaces = false});
    file.write("ours");
    const std::string other = folder.write("out", "theirs");
    CHECK_THROWS_AS(file.finish(), FileExists);
    CHECK(readFile(other) == "theirs");
}

TEST_CASE("render replaces nothing but a picture that may be written") {
    const TempFolder folder;
    const std::string first = folder.write("a.json", stepsWith(100));
    const std::string picture = folder.write("a.png", "\x89PNG");
    setMode(picture, 0444);
    CHECK(runCommand({"render", "-o", first, "tests/data/tracy/toygame-0.14.0.tracy"}).status == 1);
    CHECK(runCommand({"render", "-o", picture, "tests/data/tracy/toygame-0.14.0.tracy"}).status == 1);
    CHECK(readFile(first) == stepsWith(100));
    CHECK(readFile(picture) == "\x89PNG");
}
