#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/language.h"

namespace zs {

/// A way in which a file can be damaged, unfinished or beyond us. Scripts depend on the key.
struct ProblemKind {
    std::string_view key;
    std::string_view message;
};

namespace problem {
inline constexpr ProblemKind kCutOff{"cut_off", translatable("The file is cut off; what came before the cut was read")};
inline constexpr ProblemKind kBadCompression{
    "damaged_compression", translatable("The compressed data is damaged; what could be unpacked was read")};
inline constexpr ProblemKind kInvalidUtf8{"invalid_utf8",
                                          translatable("Bytes that are not UTF-8 were replaced with U+FFFD")};
inline constexpr ProblemKind kUnfinishedZone{
    "unfinished_zone",
    translatable("Zones that never ended are drawn to the end of the trace and left out of statistics")};
inline constexpr ProblemKind kStrayEnd{"end_without_begin", translatable("Ends with no matching begin were ignored")};
inline constexpr ProblemKind kEndsBeforeStart{"ends_before_start",
                                              translatable("Zones that end before they start were given no length")};
inline constexpr ProblemKind kBadValue{"invalid_value", translatable("Values that cannot be used were ignored")};
inline constexpr ProblemKind kUnboundFlow{
    "unbound_flow", translatable("Flow events with no partner, or no zone to attach to, have no arrow")};
inline constexpr ProblemKind kMalformedRecord{"malformed_record",
                                              translatable("Records that could not be read were skipped")};
inline constexpr ProblemKind kLostEvents{"lost_events", translatable("The recorder lost events")};
inline constexpr ProblemKind kBadEscape{"bad_escape",
                                        translatable("Backslashes that start no JSON escape were kept as they are")};
inline constexpr ProblemKind kDecimalComma{"decimal_comma",
                                           translatable("Commas inside numbers were read as decimal points")};
inline constexpr ProblemKind kRoundedValue{"rounded_value",
                                           translatable("Counter values beyond 2^53 lost their last digits")};
inline constexpr ProblemKind kUnsupported{"unsupported", translatable("Data of a kind that is not shown was ignored")};
}  // namespace problem

struct Problem {
    std::string kind;
    std::string message;
    std::uint64_t count = 0;
    std::vector<std::uint64_t> offsets;  ///< Of the first few, in the unpacked file, ascending.

    static void describe(auto&& column) {
        column("kind", &Problem::kind);
        column("message", &Problem::message);
        column("count", &Problem::count);
        column("offsets", &Problem::offsets);
    }
};

/// Everything that was repaired or ignored, counted by kind and detail.
class Problems {
public:
    static constexpr std::size_t kMaxOffsets = 100;

    void report(const ProblemKind& kind, std::optional<std::uint64_t> offset, std::string_view detail = {},
                std::uint64_t count = 1);
    /// Adds one that differs from all that are here.
    void adopt(Problem problem) {
        std::pair key(problem.kind, problem.message);
        entries_.emplace(std::move(key), std::move(problem));
    }
    void merge(const Problems& other);
    /// A counter's value as a double. Reports it if that loses digits.
    double counterValue(std::int64_t value, std::uint64_t offset);

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] std::uint64_t total() const;
    [[nodiscard]] std::uint64_t count(const ProblemKind& kind) const;
    [[nodiscard]] std::vector<Problem> list() const;

private:
    std::map<std::pair<std::string, std::string>, Problem> entries_;
};

}  // namespace zs
