#include "core/builder/staging.h"

#include <utility>

#include "core/io/big_vector.h"

namespace zs {

[[gnu::flatten]] void Staging::append(const StagedEvent& event) {
    constexpr std::size_t kMaxRecord = 1 + 8 * kMaxVarintBytes;
    // Large enough that the allocator maps each chunk by itself, and so gives it back when it is freed.
    constexpr std::size_t kMaxChunk = std::size_t{1} << 20;
    if (chunks_.empty() || chunks_.back().used + kMaxRecord > chunks_.back().capacity) {
        const std::size_t capacity =
            chunks_.empty() ? 128 : std::min(chunks_.back().capacity * 4, kMaxChunk * (1 + chunks_.size() / 16));
        chunks_.push_back(
            {.bytes = Buffer<std::uint8_t>(BigAllocator<std::uint8_t>().allocate(capacity)), .capacity = capacity});
    }
    Chunk& chunk = chunks_.back();
    std::uint8_t* const head = &chunk.bytes[chunk.used];
    std::uint8_t* out = head + 1;
    std::uint8_t flags = raw(event.kind);
    const auto putFlagged = [&](Flag flag, std::uint64_t value) {
        flags |= flag;
        putVarint(out, value);
    };

    if (size_++ > 0 && event.time < lastTime_) inTimeOrder_ = false;
    putVarint(out, protozero::encode_zigzag64(event.time - std::exchange(lastTime_, event.time)));
    putVarint(out, raw(event.facts.site));
    if (event.kind == StagedEvent::Kind::Whole) putVarint(out, static_cast<std::uint64_t>(event.duration));
    else putVarint(out, event.offset - std::exchange(lastOffset_, event.offset));
    if (event.facts.category != lastCategory_) putFlagged(NewCategory, raw(event.facts.category));
    lastCategory_ = event.facts.category;
    if (event.facts.args != ArgsId::None)
        putFlagged(HasArgs, raw(event.facts.args) - raw(std::exchange(lastArgs_, event.facts.args)));
    if (event.facts.note != NoteId::None) putFlagged(HasNote, raw(event.facts.note));
    if (event.cpuTime >= 0) putFlagged(HasCpuTime, static_cast<std::uint64_t>(event.cpuTime));
    *head = flags;
    chunk.used += static_cast<std::size_t>(out - head);
}

}  // namespace zs
