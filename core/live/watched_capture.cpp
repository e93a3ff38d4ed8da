#include "core/live/watched_capture.h"

#include "core/io/allocation.h"
#include "core/io/memory.h"
#include "core/live/meter.h"

namespace zs::live {

WatchedCapture::WatchedCapture(Address address, std::filesystem::path scratchFolder, std::function<void()> changed)
    : address_(std::move(address)), changed_(std::move(changed)) {
    thread_ = std::jthread([this, folder = std::move(scratchFolder)](const std::stop_token& abandon) {
        std::string failure;
        try {
            return run(abandon, folder);
        } catch (const Cancelled&) {
            failure.clear();
        } catch (const std::bad_alloc& error) {
            failure = whyNoMemory(error);
        } catch (const std::exception& error) {
            failure = error.what();
        }
        publish([&](State& state) { state = {Phase::Ended, failure, state.program, 0, state.trace}; });
    });
}

WatchedCapture::State WatchedCapture::state() const {
    const std::lock_guard lock(mutex_);
    return state_;
}

void WatchedCapture::publish(const std::function<void(State&)>& change) {
    State next = state();
    change(next);
    {
        const std::lock_guard lock(mutex_);
        std::swap(state_, next);
    }
    changed_();
}

void WatchedCapture::run(const std::stop_token& abandon, const std::filesystem::path& scratchFolder) {
    using Clock = std::chrono::steady_clock;
    const auto wantsAbandon = [&] { return abandon.stop_requested(); };
    Connection connection = connect(
        address_,
        {.wantsStop = [&] { return wantsStop_ || wantsAbandon(); },
         .waiting = [&](const std::string& advice) { publish([&](State& state) { state.message = advice; }); }});
    const Scratch::Use spill(std::make_shared<Scratch>(scratchFolder, availableBytes() / 2));
    tracy::wire::Recording recording(connection.protocol);
    Meter meter;
    std::uint64_t shownBytes = 0;
    Clock::time_point due;
    const auto received = [&](std::string_view bytes) {
        meter.add(bytes.size());
        const Clock::time_point start = Clock::now();
        if (recording.welcome() == nullptr || start < due) return;
        const Phase phase = wantsStop_ || recording.hasTerminated() ? Phase::Stopping : Phase::Receiving;
        const State shown = state();
        const bool hasGrown = std::exchange(shownBytes, meter.bytes()) != meter.bytes();
        if (!hasGrown && shown.phase == phase && shown.bytesPerSecond == meter.bytesPerSecond()) return;
        const Scratch::Use heap(nullptr);  // a snapshot's own tables are short-lived
        const auto trace = hasGrown ? std::make_shared<const Trace>(recording.snapshot()) : shown.trace;
        publish([&](State& state) {
            state = {phase, "", recording.welcome()->program.name, meter.bytesPerSecond(), trace};
        });
        // Snapshots get a fifth of the time at most, or the program's queue would grow.
        due = Clock::now() + std::max<Clock::duration>(std::chrono::milliseconds(40), 4 * (Clock::now() - start));
    };
    const Ending ending =
        receive(std::move(connection), recording, {[&] { return wantsStop_.load(); }, wantsAbandon, received});
    throwIfStopped(abandon);
    const auto trace = std::make_shared<const Trace>(recording.finish());
    publish([&](State& state) { state = {Phase::Ended, ending.message, recording.welcome()->program.name, 0, trace}; });
}

}  // namespace zs::live
