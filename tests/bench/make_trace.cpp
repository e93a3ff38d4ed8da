// Writes a large trace to standard output, and its zone count and summed duration (ns) to standard error.
// Every shape holds the same zones. The peers' figures were taken on these bytes, so they must not change.
//   complete    Chrome JSON, X events, children first, as scope timers write them
//   pairs       Chrome JSON, B/E events
//   args        Chrome JSON, indented X events with PyTorch-like arguments
//   trackevent  Perfetto protobuf, a sequence per thread, interned names
//   atrace      ftrace text with B/E markers (times stretched 1000 times, since it counts microseconds)
//   sched       Perfetto protobuf with no zones: ZONES context switches and their wakings, in compact bundles
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "tests/bench/sched_workload.h"
#include "tests/bench/workload.h"

namespace {

using zs::bench::GeneratedZone;
using zs::bench::zoneName;
using zs::test::field;

enum class Shape : std::uint8_t { Complete, Pairs, Args, TrackEvent, Atrace };
constexpr std::array<std::string_view, 5> kShapes{"complete", "pairs", "args", "trackevent", "atrace"};

void writePacket(int tid, const std::string& body) {
    const std::string packet = field(1, body + field(10, tid));
    std::fwrite(packet.data(), 1, packet.size(), stdout);
}

std::string micros(std::int64_t time) { return fmt::format("{}.{:03}", time / 1000, time % 1000); }

class Writer {
public:
    using Zones = zs::bench::Workload<Writer>;

    explicit Writer(Shape shape) : shape_(shape) {
        for (int name = 0; name < Zones::kNames; ++name) names_.push_back(zoneName(name));
    }

    void write(std::int64_t zones, std::uint64_t seed, int threads) {
        const bool isJson = shape_ < Shape::TrackEvent;
        if (shape_ == Shape::TrackEvent) describeThreads();
        else std::fputs(isJson ? "{\"traceEvents\":[" : "# tracer: nop\n#\n", stdout);
        Zones(*this, zones, seed, threads).run();
        flush();
        if (isJson) std::fputs("\n]}\n", stdout);
        fmt::print(stderr, "{} {}\n", zones, shape_ == Shape::Atrace ? total_ * 1000 : total_);
    }

    void begin(const GeneratedZone& zone) { edge(zone, true); }

    void end(const GeneratedZone& zone) {
        edge(zone, false);
        total_ += zone.end - zone.start;
        if (shape_ == Shape::Complete) {
            // This shape is piped by the billion, so it does without the formatter.
            put(separator())
                .put(R"({"name":")")
                .put(names_[zone.name])
                .put(R"(","cat":"engine","ph":"X","ts":)")
                .putMicros(zone.start);
            put(R"(,"dur":)").putMicros(zone.end - zone.start).put(R"(,"pid":41,"tid":)").put(zone.tid).put("}");
            if (end_ > &text_[text_.size() / 2]) flush();
        } else if (shape_ == Shape::Args) {
            fmt::print(R"({}  {{
    "ph": "X", "cat": "cpu_op", "name": "{}", "pid": 41, "tid": {},
    "ts": {}, "dur": {},
    "args": {{
      "External id": {}, "Input type": ["float", "Scalar"], "Input Dims": [[{}, 768], []], "Ev Idx": {}
    }}
  }})",
                       separator(), zoneName(zone.name), zone.tid, micros(zone.start), micros(zone.end - zone.start),
                       zone.serial, 8 << (zone.name % 6), zone.serial - 1);
        }
    }

private:
    Writer& put(std::string_view text) {
        end_ = std::ranges::copy(text, end_).out;
        return *this;
    }
    Writer& put(std::int64_t number) {
        end_ = std::to_chars(end_, end_ + 20, number).ptr;
        return *this;
    }
    Writer& putMicros(std::int64_t time) {
        put(time / 1000).put(1000 + time % 1000).end_[-4] = '.';
        return *this;
    }
    void flush() { std::fwrite(text_.data(), 1, std::exchange(end_, text_.data()) - text_.data(), stdout); }
    const char* separator() { return std::exchange(first_, false) ? "\n" : ",\n"; }

    void edge(const GeneratedZone& zone, bool begins) {
        const std::int64_t time = begins ? zone.start : zone.end;
        if (shape_ == Shape::Pairs) {
            fmt::print(R"({}{{"ts":{},"ph":"{}","pid":41,"tid":{},"name":"{}"}})", separator(), micros(time),
                       begins ? 'B' : 'E', zone.tid, zoneName(zone.name));
        } else if (shape_ == Shape::TrackEvent) {
            const std::string event =
                field(9, begins ? 1 : 2) + field(11, zone.tid) + (begins ? field(10, zone.name + 1) : "");
            writePacket(zone.tid, field(8, time) + field(11, event) + field(13, 2));
        } else if (shape_ == Shape::Atrace) {
            fmt::print("          worker-{}   (   41) [{:03}] ...1 {}.{:06}: tracing_mark_write: {}\n", zone.tid,
                       zone.tid % Zones::kThreads, time / 1000000, time % 1000000,
                       begins ? "B|41|" + zoneName(zone.name) : "E|41");
        }
    }

    static void describeThreads() {
        std::string names;
        for (int name = 0; name < Zones::kNames; ++name)
            names += field(2, field(1, name + 1) + field(2, zoneName(name)));
        for (int tid = Zones::kFirstTid; tid < Zones::kFirstTid + Zones::kThreads; ++tid) {
            writePacket(tid, field(13, 1) + field(12, names) +
                                 field(60, field(1, tid) + field(4, field(1, 41) + field(2, tid))));
        }
    }

    Shape shape_;
    std::int64_t total_ = 0;
    bool first_ = true;
    std::vector<std::string> names_;
    std::vector<char> text_ = std::vector<char>(1 << 17);
    char* end_ = text_.data();
};

}  // namespace

int main(int argc, char** argv) {
    if (argc > 2 && argv[1] == std::string_view("sched")) {
        zs::bench::writeSchedule(std::atoll(argv[2]), [](const std::string& packet) { writePacket(1, packet); });
        return 0;
    }
    const auto* shape = std::ranges::find(kShapes, std::string_view(argc > 2 ? argv[1] : ""));
    if (shape == kShapes.end()) {
        std::fputs("usage: make_trace complete|pairs|args|trackevent|atrace|sched ZONES [SEED [THREADS]]\n", stderr);
        return 2;
    }
    Writer(static_cast<Shape>(shape - kShapes.begin()))
        .write(std::atoll(argv[2]), argc > 3 ? std::atoll(argv[3]) : 1,
               argc > 4 ? std::atoi(argv[4]) : Writer::Zones::kThreads);
}
