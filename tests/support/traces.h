#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <functional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "core/formats/load.h"
#include "core/model/zone_set.h"

namespace zs::test {

Trace loadText(std::string_view text, std::size_t chunkBytes = LoadOptions().chunkBytes);
/// Why `text` does not load; empty if it does.
std::string loadError(std::string_view text);

/// A complete event and a comma, with times in microseconds. `more` is further members.
std::string zoneEvent(std::string_view name, double start, double duration, int tid = 1, std::string_view more = {});

std::vector<ZoneId> allZones(const Trace& trace);
std::vector<ZoneId> idsIn(const ZoneSet& zones);
ZoneId zoneNamed(const Trace& trace, std::string_view name);
/// Each track's zones as an indented tree, in microseconds.
std::string outline(const Trace& trace);
/// The outline, messages, counters and problems: enough to tell two loads apart.
std::string dump(const Trace& trace);
/// Each flow as `name@start>name@start`, in nanoseconds.
std::multiset<std::string> arrowsOf(const Trace& trace, bool onlyForwards = false);
/// Such as `cut_off=1 unfinished_zone=2`.
std::string problemCounts(const Trace& trace);

std::string readFile(const std::filesystem::path& path);
std::string gzip(std::string_view bytes);
std::string zlib(std::string_view bytes);

/// The rows of the last statement, a line each, with bars between the cells.
std::string ask(const Trace& trace, std::string_view script);

/// A folder of other people's traces, beside the checkout. Says that the test is skipped if it is not there.
bool haveCorpus();
inline const std::filesystem::path kCorpus = "../shared/traces";
/// For a test that has nothing to check without it: `TEST_CASE("…" * needsCorpus())`.
inline doctest::skip needsCorpus() { return doctest::skip(!std::filesystem::exists(kCorpus)); }

/// Waits for what another thread does. False if that takes half a minute.
bool eventually(const std::function<bool()>& holds);

/// A folder that is removed with all in it.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view bytes) const;
    std::filesystem::path path;
};

class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}
    /// From 0 to `bound` - 1.
    std::int64_t below(std::int64_t bound) {
        return static_cast<std::int64_t>(engine_() % static_cast<std::uint64_t>(bound));
    }
    /// Of any magnitude up to 2^`bits`.
    std::int64_t scaled(int bits) { return below(std::int64_t{1} << below(bits + 1)); }

private:
    std::mt19937_64 engine_;
};

}  // namespace zs::test
