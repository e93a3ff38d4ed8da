// Explain against causes that are planted in a simulated game, some threads away from the frame and among noise.
#include <fmt/core.h>

#include <numeric>

#include "core/analysis/explain/hitches.h"
#include "core/model/labels.h"
#include "core/report/explanation.h"
#include "tests/support/simulator.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace root_cause_test {
namespace {

using Kind = Simulator::Kind;
using Thread = Simulator::Thread;

/// Those up to Detour also show in a trace that has flows and no scheduling.
enum class Plant : std::uint8_t {
    Longer,
    MoreOften,
    Unusual,
    OwnCode,
    Detour,
    NoCore,
    Timer,
    Disk,
    Lock,
    SlowCore,
    Nothing
};

/// A main thread and four workers, each of which waits for the next in every frame. Other threads take their cores
/// now and then, and one that nobody waits for has a worse spike in the same frame.
class Game {
public:
    Game(Plant plant, int depth, std::uint64_t seed) : plant_(plant), depth_(depth), random_(seed) {
        for (int place = 0; place <= kWorkers; ++place)
            threads.push_back(
                {fmt::format("worker{}", place), place < 3 ? 10 : 20, 10 * (place / 3 + 1) + place % 3, place, 1});
        Thread helper{"helper", threads[depth].pid, 31, 6, 1};
        Thread decoy{"decoy", 10, 32, 7, 1};
        Thread hog{"hog", 40, 40, depth, 3};
        for (int frame = 0; frame < kFrames; ++frame) {
            for (int place = 0; place <= kWorkers; ++place) addTurn(frame, place);
            decoy.add(Kind::SleepUntil, startOf(frame))
                .call("compact", noisy(frame == slowFrame_ ? 2 * extra_ : 500'000));
        }
        if (plant == Plant::Detour)
            helper.await("ask helper").begin("serve").call("flush log", extra_).post("helper done").end();
        if (plant == Plant::Lock)
            helper.await("ask helper").begin("rehash").add(Kind::Work, extra_).post("helper done").end();
        if (plant == Plant::NoCore) hog.await("ask hog").add(Kind::Work, extra_);
        threads.insert(threads.end(), {helper, decoy, hog});
        for (int core = 0; core <= kWorkers; ++core) {
            Thread& daemon = threads.emplace_back(Thread{"daemon", 50 + core, 50 + core, core, 2});
            for (int burst = 0; burst < 2 * kFrames; ++burst)
                daemon.add(Kind::Sleep, 1 + random_.below(kPeriod)).add(Kind::Work, 20'000 + random_.below(400'000));
        }
    }

    /// How the first part must begin, with its evidence.
    [[nodiscard]] std::pair<std::string, std::string> truth() const {
        const std::string on = depth_ == 0 ? "" : fmt::format(", on worker{}", depth_);
        const std::string own = kTasks[depth_];
        switch (plant_) {
            case Plant::Longer: return {own + " ran longer" + on, ""};
            case Plant::MoreOften: return {own + " item ran more often" + on, ""};
            case Plant::Unusual: return {"collect is not normally there" + on, ""};
            case Plant::OwnCode: return {own + " job ran longer" + on, ""};
            case Plant::Detour: return {"serve is not normally there, on helper", "mostly flush log"};
            case Plant::NoCore: return {"Waited for a core in " + own + on, "went to hog"};
            case Plant::Timer: return {"Slept in " + own + on, "timer"};
            case Plant::Disk: return {"Slept in " + own + on, "disk"};
            case Plant::Lock: return {"", "a lock held by helper, which ran rehash"};
            default: return {"The core ran slower" + on, "MHz"};
        }
    }

    std::vector<Thread> threads;
    [[nodiscard]] ZoneIndex slowFrame() const { return slowFrame_; }

private:
    static constexpr int kWorkers = 4;
    static constexpr int kFrames = 16;
    static constexpr Nanos kPeriod = 60'000'000;
    static constexpr std::array kTasks{"update", "build", "load", "decode", "inflate"};

    static Nanos startOf(int frame) { return 1'000'000 + frame * kPeriod; }
    Nanos noisy(Nanos time) { return time * (70 + random_.below(60)) / 100; }

    void addTurn(int frame, int place) {
        Thread& thread = threads[place];
        const std::string task = kTasks[place];
        const auto has = [&](Plant plant) { return plant == plant_ && frame == slowFrame_ && place == depth_; };
        const auto extra = [&](Plant plant) { return has(plant) ? extra_ : 0; };
        if (place == 0) thread.add(Kind::SleepUntil, startOf(frame)).begin(fmt::format("Frame {}", 1000 + frame));
        else thread.await("ask " + task);
        thread.begin(task + " job").add(Kind::Work, noisy(100'000) + extra(Plant::OwnCode));
        if (has(Plant::SlowCore)) thread.add(Kind::SetKilohertz, Simulator::kFullSpeed * 1'200'000 / extra_);
        thread.begin(task);
        if (has(Plant::NoCore)) thread.post("ask hog");
        thread.add(Kind::Work, noisy(700'000) + extra(Plant::Longer));
        if (has(Plant::Timer) || has(Plant::Disk)) thread.add(has(Plant::Disk) ? Kind::ReadDisk : Kind::Sleep, extra_);
        if (has(Plant::Detour)) thread.post("ask helper").await("helper done");
        if (has(Plant::Lock))
            thread.post("ask helper")
                .begin("Lock contention on a monitor lock (owner tid: 31)")
                .await("helper done")
                .end();
        if (has(Plant::Unusual)) thread.call("collect", extra_);
        thread.end();
        for (Nanos calls = 2 + random_.below(2) + extra(Plant::MoreOften) / 200'000; calls > 0; --calls)
            thread.call(task + " item", noisy(200'000));
        if (has(Plant::SlowCore)) thread.add(Kind::SetKilohertz, Simulator::kFullSpeed);
        if (place < kWorkers)
            thread.post(std::string("ask ") + kTasks[place + 1])
                .begin("wait")
                .await(std::string(kTasks[place + 1]) + " done")
                .end();
        if (place > 0) thread.post(task + " done");
        thread.end();
        if (place == 0) thread.end();
    }

    Plant plant_;
    int depth_;
    Random random_;
    int slowFrame_ = static_cast<int>(1 + random_.below(kFrames - 2));
    Nanos extra_ = 7'000'000 + random_.below(20'000'000);  // a frame takes about 7 ms
};

Trace recordingOf(const Game& game, bool withFlows) {
    const Simulator run(game.threads);
    return loadText(withFlows ? run.json : run.systrace);
}

}  // namespace

TEST_CASE("property: the first cause that Explain names is the planted one, up to four threads away") {
    constexpr int kTraces = 500;
    int right = 0;
    std::string misses;
    for (int seed = 0; seed < kTraces; ++seed) {
        const auto plant = static_cast<Plant>(seed % 10);
        const Game game(plant, seed / 10 % 5, seed);
        const Trace trace = recordingOf(game, plant <= Plant::Detour && seed / 50 % 2 == 1);
        const Conventions conventions = findConventions(trace);
        Explainer explainer(trace, conventions);
        const Hitches hitches = findHitches(explainer, mainFrames(trace, conventions));
        REQUIRE(hitches.frames);
        const Explanation result = explainer.explain(*hitches.frames, game.slowFrame());
        CHECK(std::accumulate(result.parts.begin(), result.parts.end(), Nanos{0},
                              [](Nanos sum, const ExcessPart& part) { return sum + part.excess; }) == result.excess());
        Nanos reached = result.time.start;
        for (const Stint& leg : result.path) CHECK(std::exchange(reached, leg.time.end) == leg.time.start);
        CHECK(reached == result.time.end);

        const report::Wording words(trace);
        const std::string title = words.title(result, result.parts.at(0));
        const std::string detail = words.detail(result.parts[0]);
        const auto [wantedTitle, evidence] = game.truth();
        const bool isFound = !hitches.groups.empty() && hitches.groups[0].frame == game.slowFrame();
        if (isFound && (wantedTitle.empty() || title == wantedTitle) && detail.find(evidence) != std::string::npos)
            ++right;
        else misses += fmt::format("{}: {} ({}), not {} ({})\n", seed, title, detail, wantedTitle, evidence);
    }
    CHECK_MESSAGE(right >= kTraces * 95 / 100, misses);
    MESSAGE(right, " of ", kTraces, " planted causes were named");
}

TEST_CASE("property: noise alone is given no cause") {
    constexpr int kTraces = 200;
    int quiet = 0;
    for (int seed = 0; seed < kTraces; ++seed) {
        const Trace trace = recordingOf(Game(Plant::Nothing, 0, seed), seed % 2 == 1);
        const Conventions conventions = findConventions(trace);
        Explainer explainer(trace, conventions);
        const Hitches hitches = findHitches(explainer, mainFrames(trace, conventions));
        REQUIRE(hitches.frames);
        if (hitches.count == 0 && !explainer.explain(*hitches.frames, hitches.frames->worst().value()).isSlow) ++quiet;
    }
    CHECK(quiet >= kTraces * 95 / 100);
    MESSAGE(quiet, " of ", kTraces, " traces were given no cause");
}

}  // namespace root_cause_test
