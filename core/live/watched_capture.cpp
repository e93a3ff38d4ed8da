#include "core/live/watched_capture.h"

#include "core/base/text.h"
#include "core/io/allocation.h"
#include "core/live/backup.h"
#include "core/live/capture_files.h"
#include "core/live/meter.h"
#include "core/platform/memory.h"

namespace zs::live {

/// One connection.
class WatchedCapture::Run {
public:
    Run(WatchedCapture& owner, const Options& options, const tracy::wire::Protocol& protocol)
        : recording(protocol), owner_(owner), protocol_(protocol), folder_(options.backupFolder) {
        setFlight(options.flight);
    }

    void setFlight(FlightOptions options) {
        options.stem = folder_ / (name_ + "-saved");
        flight.apply(flightOptions_ = options, recording);
    }

    void received(std::string_view bytes) {
        meter_.add(bytes.size());
        if (name_.empty()) early_ += bytes;
        if (recording.welcome() == nullptr) return;
        if (name_.empty()) begin();
        else tryBackup([&] { backup_->add(bytes, recording); });
        std::vector<std::function<void(Run&)>> orders;
        {
            const std::lock_guard lock(owner_.mutex_);
            orders.swap(owner_.orders_);
        }
        for (const auto& order : orders) order(*this);
        noteSaves(flight.update(recording));
        const Clock::time_point now = Clock::now();
        if (bytes.size() < kMostAtOnce || !caughtUp_) caughtUp_ = {now, recording.now()};
        if (now >= due_) show(now);
    }

    void end(const Ending& ending) {
        const auto trace = std::make_shared<const Trace>(recording.finish());
        noteSaves(flight.finish(recording, trace));
        if (backup_ && !backup_->isJournal()) tryBackup([&] { backup_->finish(*trace, {}); });
        backup_.reset();
        owner_.publish([&](State& state) {
            state = {.phase = Phase::Ended,
                     .message = ending.message.empty() ? state.message : ending.message,
                     .program = recording.welcome()->program.name,
                     .trace = trace,
                     .backup = state.backup,
                     .saves = state.saves,
                     .missedTriggers = flight.missed(),
                     .wasLeft = ending.cause == Ending::Cause::Exited || ending.cause == Ending::Cause::Lost};
        });
    }

    tracy::wire::Recording recording;
    FlightRecorder flight;

private:
    using Clock = std::chrono::steady_clock;

    void begin() {
        name_ = recording.welcome()->program.name.empty() ? "capture" : asFileName(recording.welcome()->program.name);
        setFlight(flightOptions_);
        if (folder_.empty()) return;
        try {
            makeFolders(folder_);
            backup_.emplace(numberedFile(folder_ / name_),
                            OutputRules{.replaces = false, .most = std::filesystem::perms::owner_all});
            backup_->begin(protocol_);
            backup_->add(std::exchange(early_, {}), recording);
            backup_->publish();
            owner_.publish([&](State& state) { state.backup = backup_->path(); });
        } catch (const Error& error) {
            giveUpBackup(error);
        }
    }

    void tryBackup(const std::function<void()>& step) {
        try {
            if (backup_) step();
        } catch (const Error& error) {
            giveUpBackup(error);
        }
    }

    void giveUpBackup(const Error& error) {
        backup_.reset();
        owner_.publish([&](State& state) {
            state.message =
                std::string(error.what()) + ". From here on the capture is only in memory, until you save it";
            state.backup.clear();
        });
        hasFailed_ = true;
    }

    void noteSaves(const std::vector<FlightSave>& saves) {
        if (!saves.empty())
            owner_.publish([&](State& state) { state.saves.insert(state.saves.end(), saves.begin(), saves.end()); });
    }

    void show(Clock::time_point start) {
        const Phase phase = owner_.wantsStop_ || recording.hasTerminated() ? Phase::Stopping : Phase::Receiving;
        const State shown = owner_.state();
        const std::vector<tracy::wire::Parameter> parameters = recording.parameters();
        const bool hasGrown = std::exchange(shownBytes_, meter_.bytes()) != meter_.bytes();
        if (!hasGrown && shown.phase == phase && shown.bytesPerSecond == meter_.bytesPerSecond() &&
            shown.parameters == parameters)
            return;
        const auto trace = hasGrown ? std::make_shared<const Trace>(recording.snapshot()) : shown.trace;
        owner_.publish([&](State& state) {
            if (!hasFailed_) state.message.clear();
            state.phase = phase;
            state.program = recording.welcome()->program.name;
            state.trace = trace;
            state.bytesPerSecond = meter_.bytesPerSecond();
            const Nanos passed = std::chrono::nanoseconds(start - caughtUp_->first).count();
            state.behind = std::max<Nanos>(passed - (recording.now() - caughtUp_->second), 0);
            state.awaited = recording.awaited().names + recording.awaited().code;
            state.parameters = parameters;
            state.missedTriggers = flight.missed();
        });
        // Snapshots and the panels' results come and go at every size, and the heap would keep the room of them all.
        if (start > returnedAt_ + std::chrono::seconds(2)) {
            returnFreedMemory();
            returnedAt_ = start;
        }
        // Snapshots get a tenth of the time, or the program's queue would grow; up to half, if the view would lag.
        const Clock::duration took = Clock::now() - start;
        due_ = Clock::now() + std::max(took, std::clamp<Clock::duration>(9 * took, std::chrono::milliseconds(40),
                                                                         std::chrono::milliseconds(150)));
    }

    WatchedCapture& owner_;
    const tracy::wire::Protocol& protocol_;
    std::filesystem::path folder_;
    std::string name_;  // once the program has said who it is
    std::string early_;  // what came until then
    FlightOptions flightOptions_;
    std::optional<Backup> backup_;
    bool hasFailed_ = false;
    Meter meter_;
    Clock::time_point returnedAt_ = Clock::now();
    std::uint64_t shownBytes_ = 0;
    std::optional<std::pair<Clock::time_point, Nanos>>
        caughtUp_;  // the last time that nothing was waiting, by both clocks
    Clock::time_point due_;
};

WatchedCapture::WatchedCapture(Address address, Options options, std::function<void()> changed)
    : address_(std::move(address)), changed_(std::move(changed)) {
    thread_ = std::jthread([this, own = std::move(options)](const std::stop_token& abandon) {
        std::string failure;
        try {
            return capture(abandon, own);
        } catch (const Cancelled&) {
            failure.clear();
        } catch (const std::bad_alloc& error) {
            failure = whyNoMemory(error);
        } catch (const std::exception& error) {
            failure = error.what();
        }
        publish([&](State& state) {
            state.phase = Phase::Ended;
            state.message = failure;
        });
    });
}

WatchedCapture::~WatchedCapture() {
    thread_.request_stop();
    thread_.join();
    if (isDiscarded_ && !state_.backup.empty()) removeFile(state_.backup);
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

void WatchedCapture::post(std::function<void(Run&)> order) {
    const std::lock_guard lock(mutex_);
    orders_.push_back(std::move(order));
}

void WatchedCapture::setParameter(std::uint32_t id, std::int32_t value) {
    post([=](Run& run) { run.recording.setParameter(id, value); });
}

void WatchedCapture::setFlight(const FlightOptions& flight) {
    post([flight](Run& run) { run.setFlight(flight); });
}

void WatchedCapture::requestSave() {
    post([](Run& run) { run.flight.request(); });
}

void WatchedCapture::capture(const std::stop_token& abandon, const Options& options) {
    const auto wantsAbandon = [&] { return abandon.stop_requested(); };
    const Scratch::Use spill(std::make_shared<Scratch>(options.scratchFolder, 2 * kHeapBytes));
    while (true) {
        Connection connection = connect(
            address_,
            {.wantsStop = [&] { return wantsStop_ || wantsAbandon(); },
             .waiting = [&](const std::string& advice) { publish([&](State& state) { state.message = advice; }); },
             .isAgain = options.isAgain});
        Run run(*this, options, connection.protocol);
        try {
            std::optional<PoolYields> yields(std::in_place);
            const Ending ending = receive(std::move(connection), run.recording,
                                          {[&] { return wantsStop_.load(); }, wantsAbandon,
                                           [&](std::string_view bytes) { run.received(bytes); }});
            yields.reset();
            throwIfStopped(abandon);
            return run.end(ending);
        } catch (const NoWelcome&) {
            if (!options.isAgain) throw;
        }
    }
}

}  // namespace zs::live
