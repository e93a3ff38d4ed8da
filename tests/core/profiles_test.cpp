#include <absl/strings/str_replace.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <numeric>
#include <sstream>

#include "core/analysis/calls/call_tree.h"
#include "core/formats/json/json_reader.h"
#include "tests/support/packets.h"
#include "tests/support/saved.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace profiles_test {

std::string seed(const std::string& name) { return readFile("tests/data/fuzz/" + name); }

std::string samplesOf(const Trace& trace) {
    return ask(trace, "SELECT s.name, ts, stack, weight FROM sample JOIN sample_set s ON s.id = set_id");
}
std::string slicesOf(const Trace& trace) {
    return ask(trace, "SELECT name, ts, dur, depth, thread_name FROM thread_slice");
}
std::string answersOf(const Trace& trace) {
    return samplesOf(trace) + slicesOf(trace) + ask(trace, "SELECT slice_out, slice_in FROM flow") +
           ask(trace, "SELECT arg_set_id, key, display_value FROM args ORDER BY 1, 2") +
           ask(trace, "SELECT ts, value FROM counter");
}

TEST_CASE("V8: samples out of order, idle time, lines, heap profiles and the old layout") {
    const Trace cpu = loadText(seed("cpuprofile/seed-cpu"));
    CHECK(samplesOf(cpu) ==
          "running|1000000|main|100000\nrunning|1100000|main;(anonymous my app.js:10)|100000\n"
          "running|1200000|main;(anonymous my app.js:10)|100000\nrunning|1400000|main|100000\n");
    CHECK(ask(cpu, "SELECT DISTINCT file FROM stack_frame WHERE line IN (11, 12)") == "/srv/my app.js\n");
    CHECK(samplesOf(loadText(seed("cpuprofile/seed-heap"))) == "inuse_space||main;grow|1024\ninuse_space||main|64\n");
    CHECK(samplesOf(loadText(seed("cpuprofile/seed-old"))) ==
          "running|1000100000|main|200000\nrunning|1000300000|main|200000\n");
}

TEST_CASE("V8: a profile in chunks starts with its event, on that event's thread") {
    const Trace trace = loadText(R"json([
        {"ph":"P","name":"Profile","id":"0x1","pid":1,"tid":2,"ts":100,"args":{"data":{"startTime":999999}}},
        {"ph":"P","name":"ProfileChunk","id":"0x1","pid":1,"tid":9,"ts":500,"args":{"data":{"cpuProfile":{"nodes":[
            {"id":1,"callFrame":{"functionName":"(root)"}},{"id":2,"parent":1,"callFrame":{"functionName":"tick"}}],
            "samples":[2,2]},"timeDeltas":[10,20]}}}])json");
    CHECK(ask(trace, "SELECT ts, tid, stack, weight FROM sample JOIN thread USING(utid)") ==
          "110000|2|tick|20000\n130000|2|tick|20000\n");
}

TEST_CASE("perf script: names with spaces, several events, tabs, mangled and missing symbols") {
    const Trace trace = loadText(seed("perf/seed-all"));
    CHECK(samplesOf(trace) ==
          "running|5000000000|main;zs::load();clear_page|1000000\nrunning|5001000000|main;app+0x403004|1000000\n"
          "running|5003000000|main|500000\npage-faults|5002000000|main|3\n");
    CHECK(ask(trace, "SELECT file, line, path FROM stack_frame JOIN module m ON m.id = module_id WHERE line > 0") ==
          "load.cpp|7|/srv/my app (old)\n");
    CHECK(ask(trace, "SELECT name FROM thread WHERE tid = 11") == "Web Content\n");
}

TEST_CASE("profiles with no times keep each type of value, and have no timeline") {
    const Trace pprof = loadText(seed("pprof/seed-all"));
    CHECK(samplesOf(pprof) ==
          "cpu||main;work;work|20000000\ncpu||main|10000000\nsamples||main;work;work|2\nsamples||main|1\n");
    CHECK(ask(pprof, "SELECT line FROM stack_frame WHERE is_inlined") == "9\n");
    const Trace folded = loadText(seed("folded/seed-all") + "no count\n");
    CHECK(samplesOf(folded) ==
          "samples||main;load;parse|30\nsamples||main;load|10\nsamples||main;draw a frame;main|5\n");
    CHECK(problemCounts(folded) == "malformed_record=1");
    CHECK(!(pprof.hasTimes() || folded.hasTimes()));
}

TEST_CASE("speedscope, Firefox and simpleperf give their samples, and their calls or markers") {
    CHECK(answersOf(loadText(seed("speedscope/seed-all"))) ==
          "running|0|main|1000000\nrunning|1000000|main;load|2000000\nmain|0|4000000|0|calls\nload|1000000|2000000|1|"
          "calls\n");
    const Trace raw = loadText(seed("firefox/seed-raw"));
    CHECK(samplesOf(raw) ==
          "running|1000000|(root)|1000000\nrunning|2000000|(root);tick|1000000\nrunning|3000000|(root);libxul.so+0x10|"
          "1000000\n");
    CHECK(ask(raw, "SELECT ts, dur, EXTRACT_ARG(arg_set_id, 'args.size') FROM slice ORDER BY ts") ==
          "1000000|1500000|3\n3000000|0|\n");
    CHECK(answersOf(loadText(seed("firefox/seed-processed"))) ==
          "running|1000000|main|2000000\nrunning|3000000|main;app::work|6000000\n1000000|100\n2000000|60\n");
    CHECK(samplesOf(loadText(seed("simpleperf/seed-all"))) ==
          "running|1000|main;read|500\nrunning|1500|main;libc.so+0x30|500\n");
}

TEST_CASE("corpus: the flame chart of samply's weighted samples has all their time" * needsCorpus()) {
    const Trace trace = loadTraceFile(kCorpus / "firefox/samply-ls-weights.json");
    Nanos drawn = 0;
    for (const Lane& lane : trace.lanes) {
        if (lane.depth() == 0 && trace.track(lane.track()).kind == TrackKind::Sampled) drawn += lane.whole().busy;
    }
    CHECK(static_cast<double>(drawn) == doctest::Approx(13'083 * 250e3).epsilon(0.01));
}

TEST_CASE("a Perfetto heap profile gives what the last dump has") {
    const auto dump = [](int allocated, int freed) {
        return packet(field(12, field(5, field(1, 1) + field(2, "grow")) + field(6, field(1, 1) + field(2, 1)) +
                                    field(7, field(1, 1) + field(2, 1))) +
                      field(37, field(5, field(1, 40) + field(2, field(1, 1) + field(2, allocated) + field(3, freed) +
                                                                     field(5, 4) + field(6, 1)))));
    };
    CHECK(samplesOf(loadText(dump(100, 0) + dump(400, 150))) ==
          "inuse_space||grow|250\nalloc_space||grow|400\ninuse_objects||grow|3\nalloc_objects||grow|4\n");
}

TEST_CASE("spans: a service is a process, children nest or get a flow, and an error is marked") {
    for (const std::string format : {"otlp", "jaeger", "zipkin"}) {
        INFO(format);
        const Trace trace = loadText(seed(format + "/seed-all"));
        CHECK(ask(trace, "SELECT name, ts, dur, depth, thread_name, process_name FROM thread_slice WHERE dur > 0") ==
              "GET /cart|1000|8000|0|shop 1|shop\nprice|2000|4000|1|shop 1|shop\nstock|3000|5000|0|shop "
              "2|shop\nSELECT|4000|3000|0|db 1|db\n");
        CHECK(ask(trace,
                  "SELECT a.name, b.name FROM flow JOIN slice a ON a.id = slice_out JOIN slice b ON b.id = slice_in") ==
              std::string("GET /cart|stock\n") + (format == "zipkin" ? "" : "price|SELECT\n") + "stock|SELECT\n");
        CHECK(ask(trace, "SELECT name FROM slice WHERE EXTRACT_ARG(arg_set_id, 'args.error') IS NOT NULL") ==
              "stock\n");
        CHECK(ask(trace, "SELECT text FROM message") == "retry\n");
        CHECK(problemCounts(trace).empty());
    }
    CHECK(ask(loadText(seed("otlp/seed-all")), "SELECT key, display_value FROM args WHERE key GLOB '*items*'") ==
          "args.items[0]|4\nargs.items[1].ok|true\n");
}

TEST_CASE("property: each span keeps its times and its parent, in any order and even in a circle") {
    Random random(5);
    for (int round = 0; round < 60; ++round) {
        const auto count = 1 + random.below(20);
        std::string text = "[";
        std::multiset<std::string> expected;
        for (std::int64_t id = 1; id <= count; ++id) {
            const auto parent = random.below(count + 1), start = 1 + random.below(10), duration = 1 + random.below(10);
            text += fmt::format(
                R"({{"traceId":"a","id":"{0}","parentId":"{1}","name":"{0}","timestamp":{2},"duration":{3},"localEndpoint":{{"serviceName":"s{4}"}}}},)",
                id, parent, start, duration, random.below(2));
            expected.insert(fmt::format("{}|{}|{}|{}", id, start, duration, parent == id ? 0 : parent));
        }
        std::istringstream rows(
            ask(loadText(text + "]"),
                "SELECT s.name, s.ts / 1000, s.dur / 1000, ifnull(p.name, 0) FROM slice s LEFT JOIN flow ON slice_in = "
                "s.id LEFT JOIN slice p ON p.id = ifnull(s.parent_id, slice_out)"));
        std::multiset<std::string> found;
        for (std::string row; std::getline(rows, row);) found.insert(row);
        CHECK(found == expected);
    }
}

TEST_CASE("Ninja, ART, Fuchsia, XPlane and Nsight Systems give their zones") {
    CHECK(slicesOf(loadText(seed("ninja/seed-all"))) ==
          "a.o|0|10000000|0|Job 1\nc.h|10000000|20000000|0|Job 1\nb.o|0|20000000|0|Job 2\n");
    for (const char* name : {"art/seed-plain", "art/seed-streamed"})
        CHECK(ask(loadText(seed(name)), "SELECT name, ts, dur, thread_dur FROM slice") ==
              "app.Main.run|0|40000|15000\napp.Main.run|50000|-1|\napp.Io.read|10000|20000|5000\n");
    CHECK(slicesOf(loadText(seed("fxt/seed-all"))) ==
          "main|1000|4000|0|main\nread|2000|1000|1|main\nread|2400|0|2|main\n");
    CHECK(slicesOf(loadText(seed("xplane/seed-all"))) == "main|1000|4000|0|python\nread|2000|1000|1|python\n");
    CHECK(slicesOf(loadText(seed("nsys/seed-all"))) ==
          "step|1000|4000|0|\ncudaLaunchKernel|2000|1000|1|\ngemm|4000|4000|0|stream 7\n");
}

TEST_CASE("archives and folders open as one trace, and say what they pass over") {
    for (const std::string& bytes :
         {seed("archive/seed-zip"), seed("archive/seed-tar"), gzip(seed("archive/seed-tar"))}) {
        const Trace trace = loadText(bytes);
        CHECK(ask(trace, "SELECT name, ts, process_name FROM thread_slice") ==
              "a|1000|Process 1 [a.json]\nb|2000|Process 1 [ranks/b.json]\n");
        CHECK(problemCounts(trace) == "passed_over=1");
    }
    const TempFolder folder;
    folder.write("a.json", readFile("tests/data/profiles.json"));
    for (const char* name : {"b.folded", "c.folded"}) folder.write(name, "main;load 10\n");
    const Trace merged = loadTraceFile(folder.path);
    CHECK(ask(merged, "SELECT stack, sum(weight) FROM sample GROUP BY 1") == "main;load|20\n");
    CHECK(problemCounts(merged) == "passed_over=1");
}

TEST_CASE("an archive that is cut off gives all of its last member that is there") {
    std::string json = "[";
    for (int index = 0; index < 3000; ++index) json += zoneEvent("a", index, 1);
    // A tar's header has the size in octal at 124, and at 148 the sum of its bytes with that field blank.
    std::string header = seed("archive/seed-tar").substr(0, 512);
    header.replace(0, 100, std::string("a.json").append(94, '\0'));
    header.replace(124, 11, fmt::format("{:011o}", json.size())).replace(148, 9, "        0");
    header.replace(148, 7, fmt::format("{:06o}{}", std::accumulate(header.begin(), header.end(), 0), '\0'));
    for (const std::size_t kept : {std::size_t{900}, json.size() / 2, json.size() - 100}) {
        const Trace trace = loadText(header + json.substr(0, kept));
        CHECK(trace.zoneCount == loadText(json.substr(0, kept)).zoneCount);
        CHECK(trace.problems.count(problem::kBadCompression) > 0);
    }
}

TEST_CASE("profiles that are added up keep their default type of value") {
    const TempFolder folder;
    for (const char* name : {"a.pb", "b.pb"}) folder.write(name, seed("pprof/seed-all"));
    CHECK(ask(loadTraceFile(folder.path), "SELECT name FROM sample_set") == "cpu\nsamples\n");
}

TEST_CASE("folded stacks may start with a bracket, and under their own suffix may all be one frame deep") {
    for (const std::string first : {"[unknown];f", "{main};f", "[unknown]"})
        CHECK(samplesOf(loadText(first + " 5\nmain 3\n")) == "samples||" + first + "|5\nsamples||main|3\n");
    CHECK(loadText(R"([{"name":"a;b","ph":"X","ts":1,"dur":1},{"ts": 12)").zoneCount == 1);
    const TempFolder folder;
    CHECK(samplesOf(loadTraceFile(folder.write("flat.folded", "load 5\n"))) == "samples||load|5\n");
    CHECK_THROWS(loadTraceFile(folder.write("flat.txt", "load 5\n")));
}

TEST_CASE("perf script that is cut inside a line loses that sample and says so; one with no last line feed is whole") {
    const std::string sample = "app 7 1.5: 1000 cpu-clock:\n\t10 inner+0x1 (/app)\n\t20 main+0x1 (/app)";
    const std::string two = sample + "\n\n" + sample;
    CHECK(problemCounts(loadText(two)).empty());
    CHECK(loadText(two).sampleCount() == 2);
    const Trace cut = loadText(two.substr(0, two.size() - 13));
    CHECK(problemCounts(cut) == "cut_off=1");
    CHECK(samplesOf(cut) == "running|1500000000|main;inner|1000\n");
}

TEST_CASE("a symbol is demangled without the hash that LLVM gives a local function") {
    CHECK(samplesOf(loadText("main;_ZN2zs4loadEv$b4e1d033ad46939d81c939563fd90ffd 1\n")) ==
          "samples||main;zs::load()|1\n");
}

TEST_CASE("a format that is known and not read is named, with the command that converts it") {
    using namespace std::string_literals;
    for (const auto& [start, command] : {std::pair("PERFILE2"s, "perf script"),
                                         {"FLR\0"s, "jfrconv"},
                                         {"go 1.22 trace\0"s, "go tool trace"},
                                         {"\x17\x08"
                                          "Dtracing"s,
                                          "trace-cmd report"},
                                         {"/* CTF 1.8 */"s, "ctf2ctf"},
                                         {"NVIDIA Tegra Profiler Report"s, "nsys export"}})
        CHECK(loadError(start + std::string(200, '\1')).find(command) != std::string::npos);
}

TEST_CASE("property: JSON gives the same values in pieces of any size") {
    Random random(9);
    for (int round = 0; round < 100; ++round) {
        nlohmann::json document = nlohmann::json::object();
        for (auto left = random.below(60); left > 0; --left) {
            const std::string key =
                std::string(random.below(50), 'k') + (random.below(4) == 0 ? "é\"" : "") + std::to_string(left);
            if (random.below(2) == 0) document[key] = random.scaled(61) * (random.below(4) == 0 ? -1 : 1);
            else document[key] = std::string(random.scaled(11), 'v') + (random.below(3) == 0 ? "\\\n中" : "");
        }
        const std::string text = document.dump(static_cast<int>(random.below(3)) - 1);
        MemorySource source(text);
        TraceBuilder builder;
        const LoadOptions options{.chunkBytes = static_cast<std::size_t>(1 + random.below(2000))};
        JsonReader in(source, builder, options);
        nlohmann::json found = nlohmann::json::object();
        in.forEachDocument([&] {
            in.object([&](std::string_view key) {
                const nlohmann::json value =
                    in.peek() == '"' ? nlohmann::json(in.text()) : nlohmann::json(in.whole().value_or(7));
                found[std::string(key)] = value;
            });
        });
        CHECK(found == document);
    }
}

TEST_CASE("property: the zones inferred from samples hold each sample's stack") {
    Random random(3);
    for (int round = 0; round < 40; ++round) {
        std::string text;
        std::vector<std::string> stacks;
        for (int sample = 0; sample < 30; ++sample) {
            text += fmt::format("app 1/1 1.{:06}: 1000 cpu-clock:\n", sample);
            std::string& stack = stacks.emplace_back();
            for (auto depth = random.below(4); depth >= 0; --depth) {
                const auto function = random.below(2);
                text += fmt::format("\t{:x} f{} (app)\n", 16 * function + random.below(2), function);
                stack.insert(0, fmt::format("f{};", function));
            }
        }
        const Trace trace = loadText(text);
        for (std::size_t sample = 0; sample < stacks.size(); ++sample) {
            std::string found;
            for (const Lane& lane : trace.lanes) {
                for (ZoneIndex index = 0; index < lane.size(); ++index) {
                    if (lane.zone(index).range().contains(1'000'000'500 + 1000 * static_cast<Nanos>(sample)))
                        found.append(trace.name(lane.zone(index).facts.site)).append(";");
                }
            }
            CHECK(found == stacks[sample]);
        }
    }
}

TEST_CASE("property: a simplified tree is the tree of the simplified stacks") {
    const auto pathsOf = [](const std::string& folded, const TreeShape& shape, std::string_view focus,
                            std::string_view merged) {
        const Trace trace = loadText("a;b;c;d 1\n" + folded);
        CallTreeQuery query = defaultCallTree(trace);
        query.shape = shape;
        if (!focus.empty()) query.shape.focus = findCallName(trace, focus);
        if (!merged.empty()) query.shape.merged = {findCallName(trace, merged).value_or(StringId())};
        const CallTree tree = buildCallTree(trace, query);
        std::map<std::string, Nanos> paths;
        for (NodeIndex node = 1; node < tree.nodes.size(); ++node) {
            std::string path;
            for (NodeIndex up = node; up != 0; up = tree.nodes[up].parent)
                path.insert(0, callTitle(trace, tree.nodes[up].key));
            if (tree.nodes[node].self > 0) paths[path] = tree.nodes[node].self;
        }
        return paths;
    };
    Random random(4);
    for (int round = 0; round < 100; ++round) {
        std::string folded;
        std::map<std::string, Nanos> focused{{"bcd", 1}}, merged{{"acd", 1}};
        for (int line = 0; line < 12; ++line) {
            std::string stack = "a";
            for (auto depth = random.below(5); depth > 0; --depth) stack += "abcd"[random.below(4)];
            folded += fmt::format("{} {}\n", fmt::join(stack, ";"), line + 1);
            if (stack.find('b') != std::string::npos) focused[stack.substr(stack.find('b'))] += line + 1;
            std::erase(stack, 'b');
            merged[stack] += line + 1;
        }
        CHECK(pathsOf(folded, {}, "b", "") == focused);
        CHECK(pathsOf(folded, {}, "", "b") == merged);
    }
    CHECK(pathsOf("a;b;b;b;c 5\n", {.foldsRecursion = true}, "", "") ==
          std::map<std::string, Nanos>{{"abc", 5}, {"abcd", 1}});
}

std::string gunzip(const std::string& bytes) {
    const Format* const format = recogniseFormat(std::string_view(bytes).substr(0, kHeadBytes));
    if (format == nullptr || format->unpack == nullptr) return bytes;
    MemorySource source(bytes);
    const MappedFile plain(*format->unpack(source));
    return {plain.bytes().begin(), plain.bytes().end()};
}

void checkSavedOtherwise(const std::string& bytes) {
    const Trace trace = loadText(bytes);
    const std::string answers = answersOf(trace);
    CHECK(answersOf(loadText(saved(trace))) == answers);
    if (bytes.find('\0') != std::string::npos) return;
    CHECK(answersOf(loadText("\xEF\xBB\xBF" + absl::StrReplaceAll(bytes, {{"\n", "\r\n"}}))) == answers);
    // This also sorts the keys.
    if (const auto json = nlohmann::json::parse(bytes, nullptr, false); !json.is_discarded())
        CHECK(answersOf(loadText(json.dump(2))) == answers);
}

TEST_CASE("each format gives the same answers as .zscope, with a byte order mark and CRLF, and pretty-printed") {
    for (const std::string format : {"art", "cpuprofile", "firefox", "folded", "fxt", "jaeger", "ninja", "nsys", "otlp",
                                     "perf", "pprof", "simpleperf", "speedscope", "xplane", "zipkin"}) {
        std::vector<std::filesystem::path> files = filesIn("tests/data/fuzz/" + format);
        std::erase_if(files,
                      [](const std::filesystem::path& file) { return !file.filename().string().starts_with("seed"); });
        if (haveCorpus()) std::ranges::copy(filesIn(kCorpus / format), std::back_inserter(files));
        for (const std::filesystem::path& file : files) {
            INFO(file.string());
            checkSavedOtherwise(gunzip(readFile(file)));
        }
    }
}

}  // namespace profiles_test
