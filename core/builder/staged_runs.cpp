#include "core/builder/staged_runs.h"

#include <utility>

#include "core/base/varint.h"

namespace zs {
namespace {

enum RunFlag : std::uint16_t {
    SeenBits = 3,
    ByWakeup = 4,
    FromIdle = 8,
    InInterrupt = 16,
    EndsWait = 32,
    WaitIsCut = 64,
    HasPriority = 128,
    KnowsIo = 256,
    WaitedForIo = 512
};

std::uint32_t flagsOf(const Run& run) {
    const auto when = [](bool holds, RunFlag flag) { return holds ? std::uint32_t{flag} : 0U; };
    return raw(run.seen) | when(run.readyByWakeup, ByWakeup) | when(run.wokenFromIdle, FromIdle) |
           when(run.wokenInInterrupt, InInterrupt) | when(run.endsWait, EndsWait) | when(run.waitIsCut, WaitIsCut) |
           when(run.priority.has_value(), HasPriority) | when(run.waitedForIo.has_value(), KnowsIo) |
           when(run.waitedForIo.value_or(false), WaitedForIo);
}

}  // namespace

[[gnu::flatten]] void StagedRuns::push(const Run& run) {
    constexpr std::size_t kRoom = 12 * kMaxVarintBytes;
    if (used_ + kRoom > bytes_.size()) {
        bytes_.reserve(used_ + used_ / 4 + 2 * kRoom);
        bytes_.resize(bytes_.capacity());
    }
    // Adding 1 turns None into 0.
    const Details details{raw(run.waker) + 1,
                          raw(run.host) + 1,
                          raw(run.endReason),
                          raw(run.endState),
                          raw(run.blockedIn),
                          run.cpu,
                          static_cast<std::uint16_t>(run.priority.value_or(0)),
                          flagsOf(run)};
    std::uint8_t* out = &bytes_[used_ + 1];
    putVarint(out, protozero::encode_zigzag64(run.time.start - std::exchange(pushedEnd_, run.time.end)));
    putVarint(out, static_cast<std::uint64_t>(run.time.length()));
    putVarint(out, static_cast<std::uint64_t>(run.delay));
    unsigned changed = 0;
    for (std::size_t index = 0; index < details.size(); ++index)
        changed |= (details[index] != pushed_[index] ? 1U : 0U) << index;
    for (unsigned left = changed; left != 0; left &= left - 1) putVarint(out, details[std::countr_zero(left)]);
    pushed_ = details;
    bytes_[used_] = static_cast<std::uint8_t>(changed);
    used_ = static_cast<std::size_t>(out - bytes_.data());
    ++size_;
}

[[gnu::flatten]] std::vector<Run> StagedRuns::take(std::size_t count) {
    assert(count <= size_);
    std::vector<Run> runs;
    runs.reserve(count);
    const std::uint8_t* in = bytes_.data();
    while (runs.size() < count) {
        const unsigned changed = *in++;
        const Nanos start = takenEnd_ + protozero::decode_zigzag64(takeVarint(in));
        takenEnd_ = start + static_cast<Nanos>(takeVarint(in));
        const auto delay = static_cast<Nanos>(takeVarint(in));
        for (unsigned left = changed; left != 0; left &= left - 1)
            taken_[std::countr_zero(left)] = static_cast<std::uint32_t>(takeVarint(in));
        const auto [waker, host, reason, state, blockedIn, cpu, priority, flags] = taken_;
        runs.push_back(
            {.time = {start, takenEnd_},
             .delay = delay,
             .waker = SystemThreadId{waker - 1},
             .host = TrackId{host - 1},
             .endReason = StringId{reason},
             .endState = StringId{state},
             .blockedIn = StringId{blockedIn},
             .cpu = static_cast<std::uint16_t>(cpu),
             .priority = (flags & HasPriority) != 0 ? std::optional(static_cast<std::int16_t>(priority)) : std::nullopt,
             .waitedForIo = (flags & KnowsIo) != 0 ? std::optional((flags & WaitedForIo) != 0) : std::nullopt,
             .seen = static_cast<Run::Seen>(flags & SeenBits),
             .readyByWakeup = (flags & ByWakeup) != 0,
             .wokenFromIdle = (flags & FromIdle) != 0,
             .wokenInInterrupt = (flags & InInterrupt) != 0,
             .endsWait = (flags & EndsWait) != 0,
             .waitIsCut = (flags & WaitIsCut) != 0});
    }
    const std::uint8_t* const end = bytes_.data() + used_;
    bytes_ = BigVector<std::uint8_t>(in, end);
    used_ = bytes_.size();
    size_ -= count;
    return runs;
}

}  // namespace zs
