// Writes a profile or a list of spans of about the given size: make_profile FORMAT MEGABYTES
#include <fmt/format.h>

#include <cstdio>
#include <functional>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace {

std::size_t written = 0;
std::size_t wanted = 0;
std::mt19937_64 dice;

template <class... Args>
void put(fmt::format_string<Args...> pattern, Args&&... args) {
    const std::string text = fmt::format(pattern, std::forward<Args>(args)...);
    written += std::fwrite(text.data(), 1, text.size(), stdout);
}
/// Calls `item(number)` with commas in between, until that share of the size is written. Returns how often.
std::size_t fill(double share, const std::function<void(std::size_t)>& item, const char* separator = ",") {
    std::size_t count = 0;
    for (; static_cast<double>(written) < share * static_cast<double>(wanted); item(count++))
        put("{}", count > 0 ? separator : "");
    return count;
}
void list(std::size_t count, const std::function<void(std::size_t)>& item) {
    for (std::size_t index = 0; index < count; item(index++)) put("{}", index > 0 ? "," : "");
}

/// A tree of calls in which a program wanders, as it does from one sample to the next.
struct Program {
    static constexpr std::size_t kFunctions = 5000;

    Program() {
        for (std::size_t node = 1; node < nodes; ++node)
            children[parents[node] = node < 12 ? node - 1 : node / 2 + 5].push_back(node);
    }
    static std::size_t functionOf(std::size_t node) { return node * 7919 % kFunctions; }
    static std::string nameOf(std::size_t function) {
        return fmt::format("engine::module{}::update_{}", function % 37, function);
    }
    /// Half of the samples are where the last was.
    std::size_t next() {
        for (; at != 0 && dice() % 2 == 0; at = parents[at]) {
        }
        while (!children[at].empty()) at = children[at][dice() % children[at].size()];
        return at;
    }
    [[nodiscard]] std::vector<std::size_t> stackOf(std::size_t node) const {
        std::vector<std::size_t> functions{functionOf(node)};
        for (; node != 0; node = parents[node]) functions.insert(functions.begin(), functionOf(parents[node]));
        return functions;
    }

    std::size_t nodes = wanted / 2000;
    std::vector<std::size_t> parents = std::vector<std::size_t>(nodes);
    std::vector<std::vector<std::size_t>> children{nodes};
    std::size_t at = 0;
};

void perf(Program& program) {
    fill(
        1,
        [&](std::size_t sample) {
            put("server 4100/{} [003] {}.{:06}:    1001001 cpu-clock: \n", 4100 + sample / 1000 % 8,
                100 + sample / 1000, sample % 1000 * 1000);
            const std::vector<std::size_t> stack = program.stackOf(program.next());
            for (auto function = stack.rbegin(); function != stack.rend(); ++function) {
                const std::size_t offset = function == stack.rbegin() ? dice() % 32 * 4 : 64;
                put("\t    {:12x} {}+{:#x} (/srv/app/server)\n", 0x400000 + *function * 256 + offset,
                    Program::nameOf(*function), offset);
            }
        },
        "\n");
}

void folded(Program& program) {
    fill(
        1,
        [&](std::size_t line) {
            put("thread {}", line / 5000);
            for (const std::size_t function : program.stackOf(program.next())) put(";{}", Program::nameOf(function));
            put(" {}\n", 1 + dice() % 100);
        },
        "");
}

void speedscope(Program& program) {
    put(R"({{"$schema":"https://www.speedscope.app/file-format-schema.json","profiles":[{{"type":"sampled","name":"main","unit":"seconds","samples":[)");
    const std::size_t count =
        fill(0.95, [&](std::size_t) { put("[{}]", fmt::join(program.stackOf(program.next()), ",")); });
    put(R"(],"weights":[)");
    list(count, [](std::size_t) { put("0.001"); });
    put(R"(]}}],"shared":{{"frames":[)");
    list(Program::kFunctions, [](std::size_t function) {
        put(R"({{"name":"{}","file":"app.py","line":{}}})", Program::nameOf(function), function + 1);
    });
    put("]}}}}");
}

void cpuprofile(Program& program) {
    put(R"({{"nodes":[)");
    list(program.nodes, [&](std::size_t node) {
        put(R"({{"id":{},"callFrame":{{"functionName":"{}","scriptId":"9","url":"file:///srv/app.js","lineNumber":{},"columnNumber":2}},"children":[{}]}})",
            node, Program::nameOf(Program::functionOf(node)), Program::functionOf(node),
            fmt::join(program.children[node], ","));
    });
    put(R"(],"startTime":0,"samples":[)");
    const std::size_t count = fill(0.59, [&](std::size_t) { put("{}", program.next()); });
    put(R"(],"timeDeltas":[)");
    list(count, [](std::size_t) { put("{}", 1000 + dice() % 100); });
    put("]}}");
}

void firefox(Program& program) {
    put(R"({{"meta":{{"interval":1,"version":34,"startTime":0}},"threads":[)");
    fill(1, [&](std::size_t thread) {
        put(R"({{"name":"worker","pid":1,"tid":{},"samples":{{"schema":{{"stack":0,"time":1,"eventDelay":2,"threadCPUDelta":3}},"data":[)",
            thread);
        list(6 * program.nodes, [&](std::size_t sample) {
            put("[{},{}.{:06},0,{}]", program.next(), sample, dice() % 100'000, 900'000 + dice() % 100'000);
        });
        put(R"(]}},"stackTable":{{"schema":{{"prefix":0,"frame":1}},"data":[)");
        list(program.nodes, [&](std::size_t node) {
            put("[{},{}]", node == 0 ? "null" : std::to_string(program.parents[node]), Program::functionOf(node));
        });
        put(R"(]}},"frameTable":{{"schema":{{"location":0}},"data":[)");
        list(Program::kFunctions, [](std::size_t function) { put("[{}]", function); });
        put(R"(]}},"stringTable":[)");
        list(Program::kFunctions, [](std::size_t function) { put(R"("{}")", Program::nameOf(function)); });
        put("]}}");
    });
    put("]}}");
}

/// Requests of ten spans, in which each even span is of another service than its parent.
struct Span {
    explicit Span(std::size_t number)
        : trace(fmt::format("{:032x}", (number / 10 + 1) * 0x9E3779B97F4A7C15)),
          id(idOf(number)),
          parent(number % 10 == 0 ? "" : idOf(number - 1)),
          name(fmt::format("GET /items/{}", number % 10)),
          service(number % 10 / 2),
          start(1'800'000'000'000'000 + number / 10 * 500 + number % 10 * 50),
          micros(2000 - number % 10 * 150) {}
    static std::string idOf(std::size_t number) { return fmt::format("{:016x}", (number + 1) * 0xC2B2AE3D27D4EB4F); }

    std::string trace, id, parent, name;
    std::size_t service, start, micros;
};

void otlp(Program& /*program*/) {
    fill(
        1,
        [](std::size_t batch) {
            put(R"({{"resourceSpans":[{{"resource":{{"attributes":[{{"key":"service.name","value":{{"stringValue":"service{}"}}}}]}},"scopeSpans":[{{"spans":[)",
                batch % 5);
            list(200, [&](std::size_t index) {
                const Span span(batch / 5 * 1000 + index / 2 * 10 + batch % 5 * 2 + index % 2);
                put(R"({{"traceId":"{}","spanId":"{}","parentSpanId":"{}","name":"{}","kind":2,"startTimeUnixNano":"{}000","endTimeUnixNano":"{}000",)"
                    R"("attributes":[{{"key":"http.method","value":{{"stringValue":"GET"}}}},{{"key":"http.status_code","value":{{"intValue":"200"}}}}],"status":{{"code":0}}}})",
                    span.trace, span.id, span.parent, span.name, span.start, span.start + span.micros);
            });
            put("]}}]}}]}}");
        },
        "\n");
}

void jaeger(Program& /*program*/) {
    put(R"({{"data":[)");
    fill(1, [](std::size_t request) {
        put(R"({{"traceID":"{}","spans":[)", Span(request * 10).trace);
        list(10, [&](std::size_t index) {
            const Span span(request * 10 + index);
            put(R"({{"traceID":"{0}","spanID":"{1}","operationName":"{3}","references":[{{"refType":"CHILD_OF","traceID":"{0}","spanID":"{2}"}}],"startTime":{4},"duration":{5},)"
                R"("tags":[{{"key":"http.method","type":"string","value":"GET"}},{{"key":"http.status_code","type":"int64","value":200}}],"logs":[],"processID":"p{6}"}})",
                span.trace, span.id, span.parent, span.name, span.start, span.micros, span.service);
        });
        put(R"(],"processes":{{)");
        list(5, [](std::size_t service) { put(R"("p{0}":{{"serviceName":"service{0}","tags":[]}})", service); });
        put("}}}}");
    });
    put("]}}");
}

void zipkin(Program& /*program*/) {
    put("[");
    fill(1, [](std::size_t number) {
        const Span span(number);
        put(R"({{"traceId":"{}","parentId":"{}","id":"{}","kind":"SERVER","name":"{}","timestamp":{},"duration":{},"localEndpoint":{{"serviceName":"service{}","ipv4":"10.0.0.1"}},)"
            R"("tags":{{"http.method":"GET","http.status_code":"200"}}}})",
            span.trace, span.parent, span.id, span.name, span.start, span.micros, span.service);
    });
    put("]");
}

void ninja(Program& /*program*/) {
    put("# ninja log v5\n");
    fill(
        1,
        [](std::size_t line) {
            const std::size_t step = line % 100'000;  // builds of about Chromium's size, one after the other
            put("{}\t{}\t{}\tobj/third_party/component{}/source/generated/unit_{}.o\t{:016x}\n", step * 10,
                step * 10 + 635, 1'800'000'000'000'000'000 + line * 10'000'000, step % 500, step, dice());
        },
        "");
}

}  // namespace

int main(int argc, char** argv) try {
    const std::map<std::string, void (*)(Program&)> writers{
        {"perf", perf},       {"folded", folded}, {"speedscope", speedscope}, {"cpuprofile", cpuprofile},
        {"firefox", firefox}, {"otlp", otlp},     {"jaeger", jaeger},         {"zipkin", zipkin},
        {"ninja", ninja}};
    if (argc != 3 || !writers.contains(argv[1])) return 2;
    wanted = std::stoul(argv[2]) * 1'000'000;
    Program program;
    writers.at(argv[1])(program);
} catch (const std::exception&) {
    return 1;
}
