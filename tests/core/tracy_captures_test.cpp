#include "tests/support/tracy_answers.h"

using namespace zs;
using namespace zs::test;

namespace {

void checkCapture(const std::filesystem::path& file, const std::filesystem::path& answers) {
    INFO(file.string());
    checkTracyAnswers(loadTraceFile(file), answers, true);
}

}  // namespace

TEST_CASE("the oldest and the newest kind of Tracy capture hold what Tracy finds in them") {
    checkCapture("tests/data/tracy/game-0.9.1.tracy", "tests/data/tracy/game-0.9.1.expected.json");
    checkCapture("tests/data/tracy/toygame-0.14.0.tracy", "tests/data/tracy/toygame-0.14.0.expected.json");
}

TEST_CASE("corpus: every Tracy capture holds what Tracy finds in it" * needsCorpus()) {
    int checked = 0;
    for (const auto& entry : std::filesystem::directory_iterator(kCorpus / "tracy")) {
        if (entry.path().extension() != ".tracy") continue;
        // A rewritten capture, such as game-0.10-zstd, has the answers of its original.
        const std::string stem = entry.path().stem().string();
        checkCapture(entry.path(),
                     kCorpus / "tracy" / (stem.substr(0, stem.find('-', stem.find('-') + 1)) + ".expected.json"));
        ++checked;
    }
    CHECK(checked >= 17);
}
