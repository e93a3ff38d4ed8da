#pragma once

#include "core/builder/merge.h"

// Several traces as one.
namespace zs {

enum class Alignment : std::uint8_t {
    Clock,  ///< By the files' own times, with the base added that some formats give.
    Start,
};

inline constexpr ProblemKind kApartInTime{
    "files_apart",
    translatable("A file does not overlap the others in time; if their clocks differ, align them by start")};

/// The times are those of the first trace.
class OneTimeline {
public:
    void add(const Trace& part, const std::string& label, Alignment alignment, Nanos offset,
             const std::stop_token& stop);
    /// Whether its clock would put it more than a day from the first.
    [[nodiscard]] bool isOnAnotherClock(const Trace& part) const;
    Trace finish(const std::stop_token& stop);

private:
    [[nodiscard]] Nanos shiftOf(const Trace& part, Alignment alignment) const;

    TraceMerger merger_;
    std::optional<std::pair<Nanos, Nanos>> first_;  // its start and its clock's base
    std::vector<TimeRange> spans_;
};

/// The files of an archive or a folder. Those that are no trace are passed over, and reported.
class Members {
public:
    explicit Members(std::stop_token stop) : stop_(std::move(stop)) {}

    void add(std::string name, const std::function<Trace()>& load);
    /// Throws Error if none was a trace. `kind` is such as `a folder`.
    Trace finish(std::string_view kind);

    Problems problems;

private:
    void place(const Trace& part, const std::string& name);

    std::stop_token stop_;
    std::optional<std::pair<Trace, std::string>> only_;  // a single trace is not copied
    std::optional<OneTimeline> timeline_;
    std::size_t count_ = 0;
    std::size_t named_ = 0;
    std::string refusal_;
    std::string firstFailure_;
};

}  // namespace zs
