#include "tests/support/busy_program.h"

#include <fmt/core.h>

#include <bit>

namespace zs::test {

BusyProgram::BusyProgram(std::uint32_t protocol, std::uint64_t seed)
    : protocol_(*tracy::wire::findProtocol(protocol)), random_(seed), script_(protocol) {
    for (const int tid : {1, 2, 3})
        script_.thread(tid)
            .add(Kind::Message, {{Field::Time, 1}, {Field::Name, 90}})
            .answer(Kind::ThreadName, tid, fmt::format("t{}", tid));
    messages = {"1|hello", "1|hello", "1|hello"};
    script_.answer(Kind::String, 90, "hello")
        .thread(1)
        .add(Kind::LockAnnounce, {{Field::Id, 1}, {Field::Location, 99}})
        .location("mutex");
    script_.add(Kind::GpuContext, {{Field::Thread, 1}, {Field::Value, std::bit_cast<std::uint32_t>(1.0F)}});
}

std::uint64_t BusyProgram::earlier() {
    std::uint64_t time = now - static_cast<std::uint64_t>(random_.scaled(random_.below(40) == 0 ? 31 : 26));
    while (!times_.insert(time).second) --time;
    return time;
}

void BusyProgram::answerLater(std::uint64_t subject, std::function<void()> answer) {
    if (asked_.insert(subject).second) answers_.push_back(std::move(answer));
}

void BusyProgram::withStack(Kind kind, WireScript::Values values, Kind stack, std::uint8_t takes) {
    if (protocol_.stacksComeFirst)
        script_.add(Kind::StackPayload, {}, bytesOf(std::uint64_t{0})).add(stack).add(kind, values, {}, takes);
    else script_.add(kind, values, {}, takes).add(Kind::StackPayload, {}, bytesOf(std::uint64_t{0})).add(stack);
}

void BusyProgram::zone() {
    if (random_.below(4) < depths_[thread_] - 1) {
        if (random_.below(3) == 0)
            script_.add(protocol_.keysTexts ? Kind::KeyedText : Kind::Text, {}, std::to_string(now))
                .add(Kind::ZoneText);
        script_.end(now);
        --depths_[thread_];
        return;
    }
    const std::uint64_t place = 100 + random_.below(3 + static_cast<std::int64_t>(now / 1'000'000'000));
    script_.begin(now, place);
    ++depths_[thread_];
    answerLater(place, [this, place] { script_.location(fmt::format("zone{}", place)); });
}

void BusyProgram::message() {
    const std::uint64_t time = earlier();
    const std::uint64_t address = 1000 + random_.below(50);
    script_.add(Kind::Message, {{Field::Time, time}, {Field::Name, address}});
    answerLater(address, [this, address] { script_.answer(Kind::String, address, fmt::format("text{}", address)); });
    messages.insert(fmt::format("{}|text{}", time, address));

    // Both addresses have one name.
    const std::uint64_t plot = 2000 + address % 2;
    if (protocol_.number >= 59)
        script_.add(Kind::PlotInt, {{Field::Time, time}, {Field::Name, plot}, {Field::Value, address}});
    else
        script_.add(Kind::PlotTagged,
                    {{Field::Time, time}, {Field::Name, plot}, {Field::Format, 2}, {Field::Value, address}});
    answerLater(plot, [this, plot] { script_.answer(Kind::PlotName, plot, "plot"); });
    points.insert(fmt::format("{}|{}", time, address));
}

void BusyProgram::allocation() {
    const std::uint64_t address = 16 + 16 * random_.below(random_.below(20) == 0 ? 5000 : 30);
    if (const auto block = alive_.extract(address)) {
        const auto [time, size] = block.mapped();
        script_.add(Kind::Free, {{Field::Time, now}, {Field::Thread, thread_}, {Field::Address, address}});
        allocations[time] = fmt::format("{}|{}|{}", time, now - time, size);
        return;
    }
    const auto [time, size] = alive_[address] = {earlier(), 1 + random_.below(999)};
    withStack(Kind::Allocate,
              {{Field::Time, time}, {Field::Thread, thread_}, {Field::Address, address}, {Field::Size, size}},
              Kind::SerialStack, tracy::wire::TakesSerialStack);
    allocations[time] = fmt::format("{}|-1|{}", time, size);
}

void BusyProgram::lock() {
    const auto add = [&](Kind kind) {
        if (protocol_.serialLocks && (kind != Kind::LockRelease || protocol_.number < 58))
            script_.add(kind, {{Field::Id, 1}, {Field::Time, now}, {Field::Thread, thread_}});
        else script_.add(kind, {{Field::Id, 1}, {Field::Time, now}});
    };
    if (holder_ == thread_) {
        add(Kind::LockRelease);
        holder_ = 0;
        return;
    }
    add(Kind::LockWait);
    if (holder_ != 0 && random_.below(20) != 0) return;  // or else the holder's release is lost
    add(Kind::LockObtain);
    holder_ = thread_;
}

void BusyProgram::sample() {
    const std::uint64_t time = earlier();
    const std::uint64_t address = 5000 + random_.below(static_cast<std::int64_t>(now / 1'000'000'000));
    script_.add(Kind::StackPayload, {}, bytesOf(address, std::uint64_t{5000}))
        .add(Kind::Sample, {{Field::Thread, thread_}, {Field::Time, time}});
    for (const std::uint64_t own : {address, std::uint64_t{5000}}) {
        answerLater(own, [this, own] {
            script_.text("app").add(Kind::FrameCount, {{Field::Address, own}, {Field::Size, 1}});
            script_.text(fmt::format("f{}", own)).add(Kind::SecondText, {}, "a.cpp").add(Kind::StackFrame);
        });
    }
    samples.insert(fmt::format("{}|f{}", time, address));
}

void BusyProgram::contextSwitch() {
    const std::uint64_t cpu = random_.below(2);
    const std::uint64_t next = 1 + random_.below(5);
    if (std::ranges::count(running_, next) > 0) return;
    script_.add(Kind::Wakeup, {{Field::Time, now - 1}, {Field::Thread, next}});
    script_.add(Kind::ContextSwitch, {{Field::Time, now},
                                      {Field::Cpu, cpu},
                                      {Field::Thread, running_[cpu]},
                                      {Field::NewThread, next},
                                      {Field::Reason, 100},
                                      {Field::State, 103 + random_.below(2)}});
    running_[cpu] = next;
}

void BusyProgram::gpuZone() {
    script_.add(Kind::GpuBegin, {{Field::Time, now}, {Field::Query, queries_}, {Field::Location, 98}});
    answerLater(98, [this] { script_.location("pass"); });
    script_.add(Kind::GpuEnd, {{Field::Time, now}, {Field::Query, queries_ + 1}});
    const std::uint64_t start = earlier();
    gpuTimes_.emplace_back(queries_++, start);
    gpuTimes_.emplace_back(queries_++, std::min(now, start + random_.scaled(26)));
    for (; gpuTimes_.size() > 9; gpuTimes_.pop_front()) {
        const auto [query, time] = gpuTimes_.front();
        script_.add(Kind::GpuTime,
                    {{Field::Query, query},
                     {Field::GpuTime, protocol_.gpuTimeDeltas ? time - std::exchange(lastGpuTime_, time) : time}});
    }
}

std::string BusyProgram::next(bool answersAll) {
    std::string bytes;
    for (int count = 0; count < 500; ++count) {
        now += 2 + random_.below(4'000'000);
        if (random_.below(10) == 0) script_.thread(thread_ = static_cast<std::uint32_t>(1 + random_.below(3)));
        if (random_.below(60) == 0) bytes += script_.take();
        const std::int64_t choice = random_.below(10);
        if (choice < 3) zone();
        if (choice == 3) message();
        if (choice == 4) allocation();
        if (choice == 5) lock();
        if (choice == 6 && protocol_.number >= 38) sample();
        if (choice == 7 && protocol_.number >= 20) contextSwitch();
        if (choice == 8) gpuZone();
        if (choice == 9) script_.add(Kind::FrameMark, {{Field::Time, now}});
    }
    for (; answersAll && !answers_.empty(); answers_.pop_front()) answers_.front()();
    return bytes + script_.take();
}

std::string rowsOf(const Trace& trace) {
    std::string rows;
    for (const char* query :
         {"SELECT s.name, ts, dur, depth, self_dur, text, t.name FROM slice s JOIN track t ON t.id = track_id",
          "SELECT ts, text, name FROM message JOIN thread USING(utid)", "SELECT ts, name, value FROM counters",
          "SELECT ts, dur, size, address, stack FROM allocation",
          "SELECT ts, dur, state, tid, l.name FROM lock_event l JOIN thread USING(utid)",
          "SELECT ts, tid, stack, weight FROM sample JOIN thread USING(utid)",
          "SELECT ts, dur, cpu, tid FROM sched JOIN thread USING(utid)",
          ("SELECT ts, dur, state, tid, (SELECT tid FROM thread w WHERE w.utid = waker_utid) "
           "FROM thread_state JOIN thread USING(utid)"),
          "SELECT ts, dur, name, is_whole FROM frame"})
        rows += ask(trace, std::string(query) + " ORDER BY 1, 2, 3") + "--\n";
    return rows;
}

}  // namespace zs::test
