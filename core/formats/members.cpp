#include "core/formats/members.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/unread.h"

namespace zs {
namespace {

constexpr ProblemKind kPassedOver{"passed_over",
                                  translatable("Files that could not be opened as traces were passed over")};
constexpr ProblemKind kOwnClock{
    "own_clock", translatable("A file is on a clock of its own, so it was moved to start with the first")};

}  // namespace

Nanos OneTimeline::shiftOf(const Trace& part, Alignment alignment) const {
    if (!first_ || part.empty() || !part.hasTimes()) return 0;
    const Nanos shift =
        alignment == Alignment::Start ? first_->first - part.bounds.start : part.info.clockBase - first_->second;
    return std::clamp(shift, -kTimeLimit - 1, kTimeLimit + 1);
}

bool OneTimeline::isOnAnotherClock(const Trace& part) const {
    constexpr Nanos kDay = 86'400'000'000'000;
    return std::abs(shiftOf(part, Alignment::Clock) - shiftOf(part, Alignment::Start)) > kDay;
}

void OneTimeline::add(const Trace& part, const std::string& label, Alignment alignment, Nanos offset,
                      const std::stop_token& stop) {
    const Nanos shift = shiftOf(part, alignment) + offset;
    merger_.add(part, shift, label, stop);
    if (part.empty() || !part.hasTimes()) return;
    first_ = first_.value_or(std::pair(part.bounds.start, part.info.clockBase));
    spans_.push_back({part.bounds.start + shift, part.bounds.end + shift});
}

Trace OneTimeline::finish(const std::stop_token& stop) {
    Trace trace = merger_.finish(stop);
    // Files that follow each other closely are the parts of one run. A wider gap would hide them all.
    std::ranges::sort(spans_, {}, &TimeRange::start);
    for (std::size_t index = 1; index < spans_.size(); ++index) {
        if ((spans_[index].start - spans_[index - 1].end) / 10 >
            std::max(spans_[index].length(), spans_[index - 1].length()))
            trace.problems.report(kApartInTime, std::nullopt);
        spans_[index].end = std::max(spans_[index].end, spans_[index - 1].end);
    }
    return trace;
}

void Members::add(std::string name, const std::function<Trace()>& load) {
    constexpr std::size_t kMostNamed = 5;
    repairUtf8(name);
    limit::require(limit::kMembers, ++count_);
    // macOS adds these to an archive, for each file's attributes.
    if (fileName(name).starts_with("._") || fileName(name) == ".DS_Store") return;
    std::optional<Trace> part;
    try {
        refuseByName(name);
        part = load();
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        const std::string_view why = error.what();
        const bool isNoTrace = why.starts_with("it is not a") || why.starts_with("the file is empty");
        std::string failure = isNoTrace ? name : fmt::format("{}: {}", name, why);
        if (refusal_.empty() && dynamic_cast<const UnreadFormat*>(&error) != nullptr) refusal_ = why;
        if (firstFailure_.empty() && !isNoTrace) firstFailure_ = failure;
        return problems.report(kPassedOver, std::nullopt,
                               !isNoTrace || ++named_ <= kMostNamed ? failure : "others that are no trace");
    }
    if (part->empty()) return problems.report(kPassedOver, std::nullopt, "ones with no events");
    const auto passOver = [&](const std::string& totals) {
        problems.report(kPassedOver, std::nullopt, totals + ": totals of calls cannot share a timeline");
    };
    if (only_ && only_->first.callTotals() && !part->callTotals()) passOver(std::exchange(only_, std::nullopt)->second);
    if (!only_ && !timeline_) return void(only_.emplace(*std::move(part), std::move(name)));
    if (part->callTotals()) return passOver(name);
    if (only_) place(only_->first, only_->second);
    only_.reset();
    place(*part, name);
}

void Members::place(const Trace& part, const std::string& name) {
    if (!timeline_) timeline_.emplace();
    const bool isApart = timeline_->isOnAnotherClock(part);
    if (isApart) problems.report(kOwnClock, std::nullopt, name);
    timeline_->add(part, name, isApart ? Alignment::Start : Alignment::Clock, 0, stop_);
}

Trace Members::finish(std::string_view kind) {
    if (!only_ && !timeline_) {
        if (!refusal_.empty()) throw UnreadFormat(refusal_);
        throw Error(fmt::format("it is {} {}{}", kind,
                                problems.count(problem::kBadCompression) > 0
                                    ? "that is damaged or cut off before any trace"
                                    : "with no trace in it",
                                firstFailure_.empty() ? "" : "; " + firstFailure_));
    }
    Trace trace = only_ ? std::move(only_->first) : timeline_->finish(stop_);
    trace.problems.merge(problems);
    return trace;
}

}  // namespace zs
