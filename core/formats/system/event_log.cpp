#include "core/formats/system/event_log.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <tuple>
#include <utility>

#include "core/base/prefetch.h"
#include "core/base/varint.h"
#include "core/io/parallel.h"
#include "core/platform/memory.h"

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
    assert(event.time <= kTimeLimit);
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
    constexpr std::size_t kFullRun = std::size_t{1} << 17;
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

[[gnu::always_inline]] inline bool EventLog::SortedRun::readNext() {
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

/// A tournament among the runs, which needs no branch that cannot be foreseen. A run joins only when its time has come,
/// which keeps the tree as small as the streams are few.
class alignas(kApart) EventLog::Merge {
public:
    Merge(std::span<SortedRun> runs, Ties ties) : ties_(ties) {
        for (SortedRun& run : runs) {
            run.last = {};
            run.readNext();
            waiting_.push_back(&run);
            allBytes_ += run.capacity;
        }
        std::ranges::sort(waiting_, std::greater(), [](const SortedRun* run) { return run->last.time; });
        grow();
    }

    /// Replaces `out` with the next events. False if there are none.
    bool take(std::vector<Event>& out, const std::function<Nanos(Nanos)>& nextOther) {
        constexpr std::size_t kBatch = 4096;
        for (out.clear(); out.size() < kBatch;) {
            while (!waiting_.empty() && waiting_.back()->last.time <= tree_[1].time) join();
            const Entry best = tree_[1];
            if (playing_[best.place] == nullptr) break;
            const bool goesOn =
                best.time == current_.time && ties_ == Ties::ByCore && best.time <= nextOther(lastTime_);
            const std::size_t place = goesOn ? current_.place : best.place;
            SortedRun& run = *playing_[place];
            lastTime_ = out.emplace_back(run.last).time;
            if (!run.readNext()) {
                release(run);
                playing_[place] = nullptr;
                free_.push_back(place);
            }
            current_ = entryOf(place);
            play(current_);
        }
        return !out.empty();
    }

private:
    struct Entry {
        Nanos time = INT64_MAX;
        std::size_t place = 0;
    };

    /// An empty place comes after all events, and ties with no other.
    [[nodiscard]] Entry entryOf(std::size_t place) const {
        return {playing_[place] != nullptr ? playing_[place]->last.time : INT64_MAX - 1 - static_cast<Nanos>(place),
                place};
    }
    [[nodiscard]] auto rankInTie(Entry entry) const {
        const SortedRun* const run = playing_[entry.place];
        return std::tuple(ties_ == Ties::ByCore ? run->last.cpu : 0, run->last.offset, run);
    }

    /// Plays the matches from an entry's place up to the final.
    void play(Entry best) {
        for (std::size_t node = playing_.size() + best.place; node > 1; node /= 2) {
            tree_[node] = best;
            const Entry rival = tree_[node ^ 1];
            bool loses = rival.time < best.time;
            if (rival.time == best.time) [[unlikely]]
                loses = rankInTie(rival) < rankInTie(best);
            best = {std::min(best.time, rival.time),
                    best.place ^ ((best.place ^ rival.place) & -static_cast<std::size_t>(loses))};
        }
        tree_[1] = best;
    }

    /// What is made of the events takes large blocks, which cannot use the runs' memory until the system has it back.
    void release(SortedRun& run) {
        constexpr std::size_t kWorthReturning = std::size_t{2} << 20;
        run.bytes.reset();
        freedBytes_ += run.capacity;
        if (freedBytes_ < std::max(kWorthReturning, allBytes_ / 32)) return;
        freedBytes_ = 0;
        returnFreedMemory();
    }

    void join() {
        if (free_.empty()) grow();
        playing_[free_.back()] = waiting_.back();
        play(entryOf(free_.back()));
        free_.pop_back();
        waiting_.pop_back();
    }

    void grow() {
        const std::size_t size = std::max<std::size_t>(2 * playing_.size(), 1);
        for (; playing_.size() < size; playing_.push_back(nullptr)) free_.push_back(playing_.size());
        tree_.assign(2 * size, {});
        for (std::size_t place = 0; place < size; ++place) play(entryOf(place));
    }

    Ties ties_;
    std::vector<SortedRun*> waiting_;
    std::vector<SortedRun*> playing_;
    std::vector<std::size_t> free_;  // places in playing_
    std::vector<Entry> tree_;  // the winner at 1, and that of the matches 2n and 2n + 1 at n
    Entry current_;  // of the run that gave the last event
    Nanos lastTime_ = 0;
    std::size_t allBytes_ = 0;
    std::size_t freedBytes_ = 0;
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
