#pragma once

#include "core/base/search.h"
#include "core/builder/lane_writer.h"
#include "core/model/table.h"

// For a live capture, whose records come nearly in order. The newest wait, and only those are sorted for a snapshot.
// One that comes later still is put in its place all the same; that only costs more.
namespace zs {

/// Records on their way to a store that is in order of `KeyOf`, and then of arrival. A store has size(), operator[],
/// push() and truncate().
template <class Record, auto KeyOf>
class Reordered {
public:
    static bool before(const Record& a, const Record& b) { return std::invoke(KeyOf, a) < std::invoke(KeyOf, b); }

    void push(const Record& record) { waiting_.push_back(record); }
    /// After settle(), they are in order, and follow all that is in the store.
    [[nodiscard]] const BigVector<Record>& waiting() const { return waiting_; }

    /// Hands over the records up to the first that `mayGo` refuses. Returns how many it dealt with.
    template <class Store, class MayGo>
    std::size_t settle(Store&& store, MayGo mayGo) {
        if (waiting_.empty()) return 1;
        const Record first = *std::ranges::min_element(waiting_, before);
        if (store.size() > 0 && before(first, store[store.size() - 1])) {
            const auto kept =
                partitionPoint<std::size_t>(0, store.size(), [&](std::size_t i) { return !before(first, store[i]); });
            BigVector<Record> all;
            for (std::size_t index = kept; index < store.size(); ++index) all.push_back(store[index]);
            all.insert(all.end(), waiting_.begin(), waiting_.end());
            waiting_ = std::move(all);
            store.truncate(kept);
        }
        stableSort(waiting_, before);
        const std::size_t count = waiting_.size();
        auto next = waiting_.begin();
        for (; next != waiting_.end() && mayGo(*next); ++next) store.push(*next);
        waiting_.erase(waiting_.begin(), next);
        if (waiting_.capacity() > 8 * count) waiting_.shrink_to_fit();
        return count;
    }

private:
    BigVector<Record> waiting_;
};

/// The same for a `Writer` that cannot take back what it has written: the records are kept, and a late one has all of
/// them written again. A writer is forked as a LaneWriter is. `make(store)` gives an empty one, and
/// `write(writer, record)` adds to it.
template <class Record, auto KeyOf, class Writer>
class Replayed {
public:
    void push(const Record& record) { order_.push(record); }
    /// For when what was written no longer holds.
    void startAgain() {
        writer_.reset();
        written_ = 0;
    }
    /// Null if it has none yet.
    [[nodiscard]] const Writer* writer() const { return writer_ ? &*writer_ : nullptr; }

    /// As Reordered::settle(). It writes nothing.
    template <class MayGo>
    std::size_t settle(MayGo mayGo) {
        const auto& waiting = order_.waiting();
        if (written_ > 0 && !waiting.empty() &&
            Order::before(*std::ranges::min_element(waiting, Order::before), log_[written_ - 1]))
            startAgain();
        return order_.settle(log_, mayGo);
    }
    /// Writes what has settled, and returns how many that was.
    template <class Make, class Write>
    std::size_t catchUp(BlockStore& store, Make make, Write write) {
        const std::size_t count = log_.size() - written_;
        if (!writer_ && count > 0) writer_.emplace(make(store));
        for (; written_ < log_.size(); ++written_) write(writer_.value(), log_[written_]);
        return count;
    }
    /// A writer that has had all the records, and `others` too. `store` is a snapshot's.
    template <class Make, class Write>
    Writer snapshot(BlockStore& store, const std::vector<Record>& others, Make make, Write write) const {
        BigVector<Record> rest = order_.waiting();
        rest.insert(rest.end(), others.begin(), others.end());
        stableSort(rest, Order::before);
        const bool goesOn = writer_ && (rest.empty() || !Order::before(rest.front(), log_[written_ - 1]));
        Writer writer = goesOn ? Writer(writer_.value(), store) : make(store);
        auto next = rest.begin();
        for (std::size_t index = goesOn ? written_ : 0; index < log_.size(); ++index) {
            const Record logged = log_[index];
            for (; next != rest.end() && Order::before(*next, logged); ++next) write(writer, *next);
            write(writer, logged);
        }
        for (; next != rest.end(); ++next) write(writer, *next);
        return writer;
    }

private:
    using Order = Reordered<Record, KeyOf>;

    Order order_;
    Table<Record> log_;
    std::optional<Writer> writer_;
    std::size_t written_ = 0;
};

}  // namespace zs
