#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace zs::bench {

struct GeneratedZone {
    int tid = 0;
    int name = 0;
    std::int64_t serial = 0;
    std::int64_t start = 0;
    std::int64_t end = 0;  ///< Not known yet when the zone begins.
};

/// The benchmarks' zones: 8 threads, up to 8 deep, 200 names. One seed always gives the same ones.
/// The sink gets `begin(zone)` and `end(zone)`.
template <class Sink>
class Workload {
public:
    static constexpr int kThreads = 8;
    static constexpr int kFirstTid = 100;
    static constexpr int kNames = 200;

    Workload(Sink& sink, std::int64_t zones, std::uint64_t seed, int threads = kThreads)
        : sink_(sink), limit_(zones), threads_(threads), random_(seed) {}

    void run() {
        std::vector<std::int64_t> clocks(threads_, 5'000'000'000'000);
        while (written_ < limit_) {
            const int thread = below(threads_);
            clocks[thread] = zone(kFirstTid + thread, 0, clocks[thread]);
            clocks[thread] += below(5000) + 1;
        }
    }

private:
    int below(unsigned bound) { return static_cast<int>(random_() % bound); }

    std::int64_t zone(int tid, int depth, std::int64_t start) {
        GeneratedZone own{.tid = tid, .name = depth * 25 + below(25), .serial = ++written_, .start = start};
        sink_.begin(own);
        own.end = start + 40 + below(900);
        for (int children = depth < 7 ? below(4) : 0; children > 0 && written_ < limit_; --children) {
            own.end = zone(tid, depth + 1, own.end);
            own.end += 10 + below(200);
        }
        sink_.end(own);
        return own.end;
    }

    Sink& sink_;
    std::int64_t limit_;
    int threads_;
    std::int64_t written_ = 0;
    std::mt19937_64 random_;
};

inline std::string zoneName(int name) { return "engine::System" + std::to_string(name) + "::update(float)"; }

}  // namespace zs::bench
