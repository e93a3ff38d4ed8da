#include "core/formats/container/container.h"
#include "tests/support/fuzzing.h"
#include "tests/support/saved.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace mutation_test {

/// Writes right checksums over a .zscope file's chunks, wherever the original has them.
void resealLike(std::string& bytes, const std::string& original) {
    for (std::uint64_t at = zscope::kFirstChunk; at + sizeof(zscope::ChunkHeader) < original.size();) {
        zscope::ChunkHeader header;
        std::memcpy(&header, &original[at], sizeof header);
        const std::uint64_t start = at + sizeof header;
        const std::uint64_t size = zscope::padded(header.contentsSize) + header.arraysSize;
        if (size > bytes.size() || start + size + 8 * CheckedPages::pagesFor(size) > bytes.size()) return;
        at = start + size;
        for (std::uint64_t page = start; page < start + size; page += CheckedPages::kPageBytes, at += 8) {
            const std::uint64_t sum = CheckedPages::checksum({reinterpret_cast<const std::uint8_t*>(&bytes[page]),
                                                              std::min(CheckedPages::kPageBytes, start + size - page)},
                                                             page);
            std::memcpy(&bytes[at], &sum, sizeof sum);
        }
    }
}

std::string mutated(std::string bytes, Random& random, bool keepsSize) {
    for (auto left = random.below(3); left >= 0 && !bytes.empty(); --left) {
        const auto at = random.below(std::ssize(bytes));
        switch (random.below(keepsSize ? 3 : 5)) {
            case 0: bytes[at] = static_cast<char>(bytes[at] ^ 1 << random.below(8)); break;
            case 1: bytes[at] = "\x00\x01\x7F\x80\xFF-9\""[random.below(8)]; break;
            case 2: bytes[at] = bytes[random.below(std::ssize(bytes))]; break;
            case 3: bytes.erase(at, random.scaled(6)); break;
            default: bytes.insert(at, bytes.substr(random.below(std::ssize(bytes)), random.scaled(8)));
        }
    }
    return bytes;
}

std::vector<std::filesystem::path> inputsOf(std::string_view target) {
    std::vector<std::filesystem::path> files(
        std::filesystem::directory_iterator(std::filesystem::path("tests/data/fuzz") / target), {});
    std::ranges::sort(files);
    return files;
}

TEST_CASE("each seed, and each input that a fuzzer found, is refused or can be used in full") {
    const auto interface = makeFuzzInterface();
    for (const std::string& target : fuzzTargets()) {
        for (const std::filesystem::path& file : inputsOf(target)) {
            INFO(file.string());
            std::string bytes = readFile(file);
            if (target == "zscope" && !file.filename().string().starts_with("seed")) resealLike(bytes, readFile(file));
            const bool opened = exercise(target, bytes, interface.get());
            CHECK((opened || !file.filename().string().starts_with("seed")));
        }
    }
}

TEST_CASE("property: mutated files are refused with a message, or can be used") {
    const auto interface = makeFuzzInterface();
    Random random(1);
    for (const std::string& target : fuzzTargets()) {
        std::vector<std::filesystem::path> seeds = inputsOf(target);
        std::erase_if(seeds,
                      [](const std::filesystem::path& file) { return !file.filename().string().starts_with("seed"); });
        int opened = 0;
        for (int round = 0; round < 300; ++round) {
            INFO(target, ", round ", round);
            const std::string original = readFile(seeds[round % seeds.size()]);
            std::string bytes = mutated(original, random, target == "zscope");
            if (target == "zscope") resealLike(bytes, original);
            opened += exercise(target, bytes, round % 30 == 0 ? interface.get() : nullptr) ? 1 : 0;
        }
        CHECK(opened > 30);
    }
}

}  // namespace mutation_test
