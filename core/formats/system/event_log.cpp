#include "core/formats/system/event_log.h"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include "core/base/varint.h"

namespace zs::system {

void EventLog::add(std::size_t stream, const Event& event) {
    // In a file with no order at all nearly every event would start a run, so they are sorted in batches instead.
    constexpr std::size_t kFewRuns = 4096;
    constexpr std::size_t kBatch = std::size_t{1} << 16;
    ++eventCount_;
    isShuffled_ = isShuffled_ || (runs_.size() > kFewRuns && runs_.size() > eventCount_ / 4);
    if (!isShuffled_) return append(stream, event);
    unsorted_.push_back(event);
    if (unsorted_.size() == kBatch) sortBatch();
}

void EventLog::sortBatch() {
    std::ranges::stable_sort(unsorted_, {}, [&](const Event& event) {
        return std::pair(event.time, ties_ == Ties::ByCore ? event.cpu : 0);
    });
    if (!openRuns_.empty()) openRuns_[0] = 0;
    for (const Event& event : unsorted_) append(0, event);
    unsorted_.clear();
}

void EventLog::append(std::size_t stream, const Event& event) {
    // Short runs waste little as they grow, and are given back as the log drains.
    constexpr std::size_t kFullRun = (std::size_t{1} << 20) - 128;
    if (stream >= openRuns_.size()) openRuns_.resize(stream + 1);
    std::size_t& open = openRuns_[stream];
    if (open == 0 || event.time < runs_[open - 1].last.time || runs_[open - 1].bytes.size() > kFullRun) {
        runs_.emplace_back();
        open = runs_.size();
    }
    SortedRun& run = runs_[open - 1];
    std::array<std::uint8_t, 9 * kMaxVarintBytes> record;
    std::uint8_t* out = record.data();
    *out++ = raw(event.kind);
    putVarint(out, protozero::encode_zigzag64(event.time - run.last.time));
    putVarint(out, event.offset - run.last.offset);
    putVarint(out, protozero::encode_zigzag64(event.tid));
    putVarint(out, event.cpu);
    putVarint(out, protozero::encode_zigzag64(event.subject));
    putVarint(out, protozero::encode_zigzag64(event.value));
    putVarint(out, raw(event.name));
    putVarint(out, raw(event.detail));

    const auto size = static_cast<std::size_t>(out - record.data());
    const std::size_t needed = run.bytes.size() + size + kMaxVarintBytes;
    if (needed > run.bytes.capacity()) run.bytes.reserve(std::bit_ceil(needed));
    run.bytes.insert(run.bytes.end(), record.data(), out);
    run.last = event;
}

bool EventLog::SortedRun::readNext() {
    if (position == bytes.size()) return false;
    const std::uint8_t* in = bytes.data() + position;
    last.kind = static_cast<Event::Kind>(*in++);
    last.time += protozero::decode_zigzag64(takeVarint(in));
    last.offset += takeVarint(in);
    last.tid = protozero::decode_zigzag64(takeVarint(in));
    last.cpu = static_cast<std::uint16_t>(takeVarint(in));
    last.subject = protozero::decode_zigzag64(takeVarint(in));
    last.value = protozero::decode_zigzag64(takeVarint(in));
    last.name = static_cast<StringId>(takeVarint(in));
    last.detail = static_cast<StringId>(takeVarint(in));
    position = static_cast<std::size_t>(in - bytes.data());
    return true;
}

void EventLog::drain(const std::function<Nanos(const Event&)>& visit) {
    sortBatch();
    const auto order = [this](const SortedRun* run) {
        return std::tuple(run->last.time, ties_ == Ties::ByCore ? run->last.cpu : 0, run->last.offset, run);
    };
    const auto later = [&](const SortedRun* a, const SortedRun* b) { return order(a) > order(b); };
    // A run joins the heap only when its time has come, which keeps the heap as small as the streams are few.
    std::vector<SortedRun*> waiting;
    for (SortedRun& run : runs_) {
        run.last = {};
        run.readNext();
        waiting.push_back(&run);
    }
    std::ranges::sort(waiting, later);
    std::vector<SortedRun*> heap;
    while (!heap.empty() || !waiting.empty()) {
        const bool joins = !waiting.empty() && (heap.empty() || later(heap.front(), waiting.back()));
        if (!joins) std::ranges::pop_heap(heap, later);
        std::vector<SortedRun*>& from = joins ? waiting : heap;
        SortedRun* run = from.back();
        from.pop_back();
        const auto goesOn = [&](const SortedRun* rival) {
            return ties_ == Ties::ByCore ? run->last.time <= rival->last.time : later(rival, run);
        };
        bool hasMore = true;
        Nanos interruption = 0;
        do {
            interruption = visit(run->last);
            hasMore = run->readNext();
        } while (hasMore && run->last.time <= interruption && (heap.empty() || goesOn(heap.front())) &&
                 (waiting.empty() || goesOn(waiting.back())));
        if (hasMore) {
            heap.push_back(run);
            std::ranges::push_heap(heap, later);
        } else {
            run->bytes = BigVector<std::uint8_t>();
        }
    }
    runs_.clear();
    openRuns_.clear();
}

}  // namespace zs::system
