#include "core/formats/perfetto/clocks.h"

#include <absl/container/flat_hash_set.h>
#include <absl/numeric/int128.h>

#include <algorithm>

#include "core/formats/common/protobuf.h"
#include "core/formats/perfetto/schema.h"

namespace zs::perfetto {

using namespace proto;

namespace {

/// base + reading * multiplier, if that is a usable time.
std::optional<Nanos> scaled(std::int64_t reading, std::int64_t multiplier, Nanos base = 0) {
    const absl::int128 time = absl::int128(reading) * multiplier + base;
    return kAllTime.start <= time && time <= kAllTime.end ? std::optional(static_cast<Nanos>(time)) : std::nullopt;
}

}  // namespace

Clocks::Key Clocks::keyOf(std::uint64_t clock, std::uint32_t sequence) {
    const bool belongsToSequence = clock >= 64 && clock < 128;
    return (belongsToSequence ? Key{sequence} << 32 : 0) | static_cast<std::uint32_t>(clock);
}

void Clocks::addSnapshot(std::string_view snapshot, std::uint32_t sequence) {
    constexpr std::size_t kMostClocks = 32;
    std::vector<std::pair<Key, Nanos>> readings;
    lastFound_.reset();
    ++snapshots_;
    forEachField(snapshot, [&](const Field& field) {
        if (field.id == pb::ClockSnapshot::PrimaryTraceClock && field.number != 0 && !own_) {
            own_ = keyOf(field.number, sequence);
            ++version_;
        }
        if (field.id != pb::ClockSnapshot::Clocks || readings.size() == kMostClocks) return;
        const auto [none, id, reading, incremental, unit] = fieldsOf<4>(field.bytes);
        const std::int64_t multiplier = std::max<std::int64_t>(unit.integer(), 1);
        const std::optional<Nanos> time = scaled(reading.integer(), multiplier);
        if (!time) return;
        Clock& clock = clocks_[readings.emplace_back(keyOf(id.number, sequence), *time).first];
        clock.multiplier = multiplier;
        clock.incremental = incremental.number != 0;
        clock.now = *time;
    });
    for (const auto& [from, fromTime] : readings) {
        for (const auto& [to, toTime] : readings) {
            // No way leads through one sequence's clock to another's.
            if (from == to || (to >> 32 != 0 && from >> 32 == 0)) continue;
            std::vector<Link>& links = clocks_[from].links[to];
            if (links.empty()) ++version_;
            while (!links.empty() && links.back().from > fromTime) links.pop_back();  // the clock was set back
            links.push_back({fromTime, toTime});
        }
    }
}

Clocks::Clock* Clocks::find(Key key) {
    if (!lastFound_ || lastFound_->first != key) {
        const auto found = clocks_.find(key);
        lastFound_ = {key, found == clocks_.end() ? nullptr : &found->second};
    }
    return lastFound_->second;
}

void Clocks::findWay(Key start) {
    const Key own = own_.value_or(kBoottime);
    Clock& clock = clocks_.at(start);
    clock.nextAsOf = version_;
    clock.next.reset();
    // Breadth first, and in order of id, so that the way does not depend on the order of a hash map.
    std::vector<std::pair<Key, Key>> queue{{start, start}};  // a clock, and the first step toward it
    absl::flat_hash_set<Key> seen{start};
    for (std::size_t index = 0; index < queue.size(); ++index) {
        const auto [key, firstStep] = queue[index];
        if (key == own) {
            clock.next = firstStep;
            return;
        }
        const auto before = std::ssize(queue);
        for (const auto& entry : clocks_.at(key).links) {
            if (seen.insert(entry.first).second) queue.emplace_back(entry.first, index == 0 ? entry.first : firstStep);
        }
        std::sort(queue.begin() + before, queue.end());
    }
}

void Clocks::synchronize(std::string_view sync) {
    const auto bootTime = [](std::string_view snapshot) {
        double time = 0;
        forEachField(snapshot, [&](const Field& field) {
            const auto [none, id, reading] = fieldsOf<2>(field.id == pb::ClockSnapshot::Clocks ? field.bytes : "");
            if (id.number == kBoottime) time = static_cast<double>(reading.number);
        });
        return time;
    };
    // The machines read their clocks in turn, the client first. So each reading lies about halfway between two of
    // the other machine's, if they are of one round.
    constexpr double kBetweenRounds = 30e9;
    std::vector<std::pair<double, double>> readings;
    double sum = 0;
    double count = 0;
    forEachField(sync, [&](const Field& field) {
        const auto both = fieldsOf<pb::SyncedClocks::HostClocks>(field.bytes);
        const auto [client, host] = readings.emplace_back(bootTime(both[pb::SyncedClocks::ClientClocks].bytes),
                                                          bootTime(both[pb::SyncedClocks::HostClocks].bytes));
        if (readings.size() < 2) return;
        const auto [lastClient, lastHost] = readings[readings.size() - 2];
        if (std::min({client, host, lastClient, lastHost}) == 0 || client - lastClient >= kBetweenRounds) return;
        sum += (lastClient + client) / 2 - lastHost + client - (lastHost + host) / 2;
        count += 2;
    });
    if (count > 0 && std::abs(sum / count) < kTimeLimit) lead_ = static_cast<Nanos>(sum / count);
}

bool Clocks::isLinked(std::uint32_t clock, std::uint32_t sequence) {
    const Key key = keyOf(clock, sequence);
    if (clock == 0 || key == own_.value_or(kBoottime)) return true;
    const Clock* const found = find(key);
    if (found == nullptr) return false;
    if (found->nextAsOf != version_) findWay(key);
    return found->next.has_value();
}

[[gnu::flatten]] Clocks::Converted Clocks::convert(std::uint32_t clock, std::uint32_t sequence, std::uint64_t reading) {
    const Converted local = convertLocally(clock, sequence, reading);
    if (lead_ == 0 || local.quality == Quality::TooFar) return local;
    const std::optional<Nanos> time = scaled(local.time, 1, -lead_);
    return {time.value_or(0), time ? local.quality : Quality::TooFar};
}

Clocks::Converted Clocks::convertLocally(std::uint32_t clockId, std::uint32_t sequence, std::uint64_t reading) {
    const Key key = keyOf(clockId, sequence);
    Clock* const start = clockId == 0 ? nullptr : find(key);
    const auto number = static_cast<std::int64_t>(reading);
    const std::optional<Nanos> time =
        start == nullptr ? scaled(number, 1) : scaled(number, start->multiplier, start->incremental ? start->now : 0);
    if (!time) return {0, Quality::TooFar};
    if (start == nullptr) {
        const bool isOwn = clockId == 0 || key == own_.value_or(kBoottime) || clocks_.empty();
        return {*time, isOwn ? Quality::Exact : Quality::Unlinked};
    }
    start->now = *time;
    if (const auto& [link, reach, asOf] = start->shortcut;
        asOf == snapshots_ && reach.start <= *time - link.from && *time - link.from <= reach.end)
        return {link.to + (*time - link.from)};
    return followLinks(key, start);
}

[[gnu::noinline]] Clocks::Converted Clocks::followLinks(Key key, Clock* start) {
    const Key own = own_.value_or(kBoottime);
    std::optional<Nanos> time = start->now;
    TimeRange reach = kAllTime;
    const auto keepWithin = [&](Nanos first, Nanos last) {
        reach = {std::max(reach.start, first - *time), std::min(reach.end, last - *time)};
    };
    for (const Clock* clock = start; key != own; clock = &clocks_.at(key)) {
        if (clock->nextAsOf != version_) findWay(key);
        if (!clock->next) return {*time, Quality::Unlinked};
        key = *clock->next;
        const std::vector<Link>& links = clock->links.at(key);
        const auto after = std::ranges::upper_bound(links, *time, {}, &Link::from);
        const Link& link = after == links.begin() ? *after : *(after - 1);
        keepWithin(after == links.begin() ? kAllTime.start : link.from,
                   after == links.end() ? kAllTime.end : after->from - 1);
        time = scaled(*time - link.from, 1, link.to);
        if (!time) return {0, Quality::TooFar};
        keepWithin(kAllTime.start, kAllTime.end);
    }
    start->shortcut = {{start->now, *time}, reach, snapshots_};
    return {*time};
}

}  // namespace zs::perfetto
