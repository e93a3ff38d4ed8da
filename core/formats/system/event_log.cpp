#include "core/formats/system/event_log.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/base/varint.h"
#include "core/io/parallel.h"

namespace zs::system {

namespace {

/// The first byte of a stored event has its kind, and says which fields differ from those of the event before.
enum StoredFlag : std::uint8_t { KindBits = 31, NewPlace = 32, NewValue = 64, NewDetail = 128 };
static_assert(raw(Event::Kind::Text) <= KindBits);

}  // namespace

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
    constexpr std::size_t kFullRun = std::size_t{1} << 19;
    constexpr std::size_t kRoom = 10 * kMaxVarintBytes;
    if (stream >= openRuns_.size()) openRuns_.resize(stream + 1);
    std::size_t& open = openRuns_[stream];
    const bool isFull = open != 0 && runs_[open - 1].size + kRoom > kFullRun;
    if (open == 0 || event.time < runs_[open - 1].last.time || isFull) {
        runs_.emplace_back();
        open = runs_.size();
    }
    SortedRun& run = runs_[open - 1];
    if (run.size + kRoom > run.capacity) {
        run.capacity = isFull ? kFullRun : std::bit_ceil(run.size + kRoom);
        Buffer<std::uint8_t> larger = allocateBuffer<std::uint8_t>(run.capacity);
        std::copy_n(run.bytes.get(), run.size, larger.get());
        run.bytes = std::move(larger);
    }
    Event& last = run.last;
    std::uint8_t* out = &run.bytes[run.size + 1];
    std::uint8_t head = raw(event.kind);
    putVarint(out, static_cast<std::uint64_t>(event.time - std::exchange(last.time, event.time)));
    putVarint(out, protozero::encode_zigzag64(event.subject));
    putVarint(out, raw(event.name));
    if (event.offset != last.offset || event.tid != last.tid || event.cpu != last.cpu) {
        head |= NewPlace;
        putVarint(out, event.offset - std::exchange(last.offset, event.offset));
        putVarint(out, protozero::encode_zigzag64(last.tid = event.tid));
        putVarint(out, last.cpu = event.cpu);
    }
    if (event.value != last.value) {
        head |= NewValue;
        putVarint(out, protozero::encode_zigzag64(last.value = event.value));
    }
    if (event.detail != last.detail) {
        head |= NewDetail;
        putVarint(out, raw(last.detail = event.detail));
    }
    run.bytes[run.size] = head;
    run.size = static_cast<std::size_t>(out - run.bytes.get());
}

bool EventLog::SortedRun::readNext() {
    if (position == size) return false;
    const std::uint8_t* in = &bytes[position];
    const std::uint8_t head = *in++;
    last.kind = static_cast<Event::Kind>(head & KindBits);
    last.time += static_cast<Nanos>(takeVarint(in));
    last.subject = protozero::decode_zigzag64(takeVarint(in));
    last.name = static_cast<StringId>(takeVarint(in));
    if ((head & NewPlace) != 0) {
        last.offset += takeVarint(in);
        last.tid = protozero::decode_zigzag64(takeVarint(in));
        last.cpu = static_cast<std::uint16_t>(takeVarint(in));
    }
    if ((head & NewValue) != 0) last.value = protozero::decode_zigzag64(takeVarint(in));
    if ((head & NewDetail) != 0) last.detail = static_cast<StringId>(takeVarint(in));
    position = static_cast<std::size_t>(in - bytes.get());
    return true;
}

/// A run joins the heap only when its time has come, which keeps the heap as small as the streams are few.
class EventLog::Merge {
public:
    Merge(std::span<SortedRun> runs, Ties ties) : ties_(ties) {
        for (SortedRun& run : runs) {
            run.last = {};
            run.readNext();
            waiting_.push_back(headOf(run));
        }
        std::ranges::sort(waiting_, std::greater());
    }

    /// Replaces `out` with the next events. False if there are none.
    bool take(std::vector<Event>& out, const std::function<Nanos(Nanos)>& nextOther) {
        constexpr std::size_t kBatch = 4096;
        for (out.clear(); out.size() < kBatch && (current_ != nullptr || chooseRun());) {
            const Nanos interruption = nextOther(out.emplace_back(current_->last).time);
            if (!current_->readNext()) {
                std::exchange(current_, nullptr)->bytes.reset();
                continue;
            }
            const Head own = headOf(*current_);
            const auto goesOn = [&](const Head& rival) {
                return ties_ == Ties::ByCore ? own.time <= rival.time : own < rival;
            };
            if (own.time <= interruption && (heap_.empty() || goesOn(heap_.front())) &&
                (waiting_.empty() || goesOn(waiting_.back())))
                continue;
            heap_.push_back(own);
            std::ranges::push_heap(heap_, std::greater());
            current_ = nullptr;
        }
        return !out.empty();
    }

private:
    struct Head {
        Nanos time;
        std::uint16_t cpu;
        std::uint64_t offset;
        SortedRun* run;
        auto operator<=>(const Head&) const = default;
    };

    [[nodiscard]] Head headOf(SortedRun& run) const {
        return {run.last.time, ties_ == Ties::ByCore ? run.last.cpu : std::uint16_t{0}, run.last.offset, &run};
    }

    bool chooseRun() {
        const bool joins = !waiting_.empty() && (heap_.empty() || heap_.front() > waiting_.back());
        std::vector<Head>& from = joins ? waiting_ : heap_;
        if (from.empty()) return false;
        if (!joins) std::ranges::pop_heap(heap_, std::greater());
        current_ = from.back().run;
        from.pop_back();
        return true;
    }

    Ties ties_;
    std::vector<Head> waiting_;
    std::vector<Head> heap_;
    SortedRun* current_ = nullptr;
};

void EventLog::drain(const std::function<Nanos(Nanos)>& nextOther,
                     const std::function<void(std::span<const Event>)>& visit) {
    sortBatch();
    Merge merge(runs_, ties_);
    std::array<std::vector<Event>, 4> batches;
    Pipeline{.slots = batches.size(),
             .produce = [&](std::size_t slot) { return merge.take(batches[slot], nextOther); },
             .transform = [](std::size_t) {},
             .consume = [&](std::size_t slot) { visit(batches[slot]); }}
        .run();
    runs_.clear();
    openRuns_.clear();
}

}  // namespace zs::system
