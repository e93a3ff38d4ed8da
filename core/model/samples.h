#pragma once

#include <string>

#include "core/base/language.h"
#include "core/model/table.h"

namespace zs {

/// Why a trace that is only such totals has no median, histogram or instances, for the user.
inline constexpr std::string_view kOnlyTotals =
    translatable("the file has totals for each chain of calls, and no single calls");

enum class SampleUnit : std::uint8_t { Nanoseconds, Count, Bytes };
inline constexpr std::array<const char*, 3> kSampleUnitNames{"ns", "count", "bytes"};

/// Samples that measure one thing. The weights of different sets are never added.
struct SampleSet {
    std::string name;  ///< Such as `running`, `waits` or `cpu-cycles`.
    SampleUnit unit = SampleUnit::Nanoseconds;
    bool hasTimes = true;
    bool areWaits = false;  ///< Each was taken as its thread left the CPU, and says nothing of where it ran.
    bool countsCalls = false;  ///< Each sums up calls that were timed, and has CallTotals.

    static SampleSet running() { return {.name = "running"}; }
    static SampleSet waits() { return {.name = "waits", .unit = SampleUnit::Count, .areWaits = true}; }
    static SampleSet calls() { return {.name = "calls", .hasTimes = false, .countsCalls = true}; }

    bool operator==(const SampleSet&) const = default;

    static void describe(auto&& column) {
        column("name", &SampleSet::name);
        column("unit", &SampleSet::unit, upTo(SampleUnit::Bytes));
        column("has_times", &SampleSet::hasTimes);
        column("are_waits", &SampleSet::areWaits);
        column("counts_calls", &SampleSet::countsCalls);
    }
};

struct Sample {
    Nanos time = 0;
    StackId stack{};
    /// What it adds to its innermost frame. A reader leaves it 0 for a time that the file does not give.
    std::int64_t weight = 0;
    std::optional<std::uint16_t> cpu;

    static void describe(auto&& column) {
        column("ts", &Sample::time, kSortedTime);
        column("stack", &Sample::stack);
        column("weight", &Sample::weight, kSum);
        column("cpu", &Sample::cpu);
    }
};

/// All calls of one function under one chain of callers. The weight of their sample is their self time.
struct CallTotals {
    SiteId site{};
    std::uint32_t depth = 0;
    std::uint64_t runs = 0;
    std::optional<Nanos> total;
    std::optional<Nanos> min;
    std::optional<Nanos> max;
    std::optional<Nanos> firstStart;
    std::optional<Nanos> lastStart;
    std::uint32_t recursion = 0;  ///< The deepest that it called itself directly; that time is counted once.
    std::uint32_t firstOrigin = 0;
    std::uint32_t originCount = 0;

    static void describe(auto&& column) {
        column("site", &CallTotals::site);
        column("depth", &CallTotals::depth);
        column("runs", &CallTotals::runs);
        column("total", &CallTotals::total, kSum);
        column("min", &CallTotals::min, kSum);
        column("max", &CallTotals::max, kSum);
        column("first_start", &CallTotals::firstStart, kSum);
        column("last_start", &CallTotals::lastStart, kSum);
        column("recursion", &CallTotals::recursion);
        column("first_origin", &CallTotals::firstOrigin);
        column("origin_count", &CallTotals::originCount);
    }
};

/// One thread's samples of one set.
struct SampleList {
    SampleSetId set{};
    Table<Sample> samples;
    Table<CallTotals> calls;  ///< One for each sample, or none. Each is followed by all that are under it.
    Column<StringId> origins;  ///< The functions that queued asynchronous calls.

    [[nodiscard]] std::optional<Nanos> selfTime(std::size_t call) const {
        return calls[call].total ? std::optional(samples[call].weight) : std::nullopt;
    }

    static void describe(auto&& column) {
        column("set", &SampleList::set);
        column("sample", &SampleList::samples);
        column("call", &SampleList::calls);
        column("origin", &SampleList::origins);
    }
};

}  // namespace zs
