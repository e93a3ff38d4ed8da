#include <absl/cleanup/cleanup.h>
#include <fcntl.h>
#include <unistd.h>

#include "core/io/output_file.h"
#include "tests/support/commands.h"
#include "tests/support/runs.h"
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
        CHECK(runCommand({"convert", "-o", first, second, "--force"}).status == 0);
        CHECK(modeOf(first) == mode);
    }
    CHECK(outline(loadTraceFile(first)) == outline(loadTraceFile(second)));
}

TEST_CASE("an input is never replaced, under any name or as standard input") {
    const TempFolder folder;
    const std::string input = folder.write("a.json", stepsWith(100));
    std::filesystem::create_symlink(input, folder.path / "soft.json");
    std::filesystem::create_hard_link(input, folder.path / "hard.json");
    for (const char* name : {"a.json", "./a.json", "soft.json", "hard.json"})
        CHECK(runCommand({"convert", input, "-o", folder.path / name, "--force"}).status == 1);

    const int saved = dup(STDIN_FILENO);
    const int file = open(input.c_str(), O_RDONLY | O_CLOEXEC);
    dup2(file, STDIN_FILENO);
    const absl::Cleanup restore = [&] {
        dup2(saved, STDIN_FILENO);
        close(saved);
        close(file);
    };
    CHECK(runCommand({"convert", "-", "-o", input, "--force"}).status == 1);
    CHECK(runCommand({"render", "-", "-o", input}).status == 2);
    CHECK(readFile(input) == stepsWith(100));
}

TEST_CASE("what is made from a private trace is private") {
    const TempFolder folder;
    const std::string input = folder.write("a.json", stepsWith(100));
    setMode(input, 0600);
    REQUIRE(runCommand({"convert", input, "-o", folder.path / "a.zscope"}).status == 0);
    CHECK(modeOf(folder.path / "a.zscope") == 0600);
}

TEST_CASE("convert carries the marks that were made in the window, and for a part those inside it") {
    const TempFolder folder;
    const char* const config = std::getenv("XDG_CONFIG_HOME");
    const absl::Cleanup restore = [before = std::string(config != nullptr ? config : "")] {
        setenv("XDG_CONFIG_HOME", before.c_str(), 1);
    };
    setenv("XDG_CONFIG_HOME", folder.path.c_str(), 1);
    const std::string input = folder.write("a.json", stepsWith(100));
    const ui::ViewStore store(folder.path / "zonescope");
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
    CHECK(runCommand({"render", "-o", first, "assets/demo.tracy"}).status == 1);
    CHECK(runCommand({"render", "-o", picture, "assets/demo.tracy"}).status == 1);
    CHECK(readFile(first) == stepsWith(100));
    CHECK(readFile(picture) == "\x89PNG");
}
