#include "tests/support/traces.h"

#include <fmt/core.h>
#include <zlib.h>

#include <fstream>
#include <sstream>
#include <thread>

#include "core/base/error.h"
#include "core/model/labels.h"
#include "core/platform/paths.h"
#include "core/sql/database.h"

namespace zs::test {
namespace {

void writeTree(const Trace& trace, ZoneId id, std::string& out) {
    const Zone zone = trace.zone(id);
    const auto micros = [](Nanos time) { return static_cast<double>(time) / 1000; };
    out += fmt::format("{}{} {}..", std::string(std::size_t{2} * trace.lane(id.lane).depth(), ' '),
                       trace.name(zone.facts.site), micros(zone.start));
    if (!zone.unfinished) out += fmt::format("{} self={}", micros(zone.end()), micros(zone.selfTime()));
    if (zone.facts.args != ArgsId::None) out += " " + argsText(trace, zone.facts.args);
    out += '\n';
    const ZoneRun children = trace.childrenOf(id);
    for (ZoneIndex child = children.first; child < children.last; ++child)
        writeTree(trace, {children.lane, child}, out);
}

}  // namespace

Trace loadText(std::string_view text, std::size_t chunkBytes) {
    MemorySource source(text);
    return loadTrace(source, {.chunkBytes = chunkBytes});
}

std::string loadError(std::string_view text) {
    try {
        loadText(text);
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

std::string zoneEvent(std::string_view name, double start, double duration, int tid, std::string_view more) {
    return fmt::format(R"({{"name":"{}","ph":"X","ts":{},"dur":{},"pid":1,"tid":{}{}{}}},)", name, start, duration, tid,
                       more.empty() ? "" : ",", more);
}

std::vector<ZoneId> idsIn(const ZoneSet& zones) {
    std::vector<ZoneId> ids;
    zones.forEach([&](ZoneId id) { ids.push_back(id); });
    return ids;
}

std::vector<ZoneId> allZones(const Trace& trace) {
    std::vector<ZoneId> zones;
    for (std::size_t lane = 0; lane < trace.lanes.size(); ++lane) {
        for (ZoneIndex index = 0; index < trace.lanes[lane].size(); ++index)
            zones.push_back({static_cast<LaneId>(lane), index});
    }
    return zones;
}

ZoneId zoneNamed(const Trace& trace, std::string_view name) {
    for (const ZoneId id : allZones(trace)) {
        if (trace.name(trace.zone(id).facts.site) == name) return id;
    }
    throw Error(fmt::format("no zone is named {}", name));
}

std::string outline(const Trace& trace) {
    std::string out;
    for (const ZoneId id : allZones(trace)) {
        if (trace.lane(id.lane).depth() == 0) writeTree(trace, id, out);
    }
    return out;
}

std::string dump(const Trace& trace) {
    std::string out = outline(trace);
    for (const Message& message : trace.messages)
        out += fmt::format("{} {} {}\n", message.time, trace.strings[message.text], trackTitle(trace, message.thread));
    for (const Counter& counter : trace.counters)
        out += fmt::format("{} {}\n", trace.strings[counter.name], counter.points.size());
    for (const Problem& problem : trace.problems.list()) {
        out += fmt::format("{} {}", problem.message, problem.count);
        for (const std::uint64_t offset : problem.offsets) out += fmt::format(" @{}", offset);
    }
    return out;
}

std::multiset<std::string> arrowsOf(const Trace& trace, bool onlyForwards) {
    std::multiset<std::string> arrows;
    for (std::size_t index = 0; index < trace.flows.size(); ++index) {
        const Flow& flow = trace.flows[index];
        if (!onlyForwards || trace.startOf(flow.from) < trace.startOf(flow.to))
            arrows.insert(fmt::format("{}@{}>{}@{}", trace.nameOf(flow.from), trace.startOf(flow.from),
                                      trace.nameOf(flow.to), trace.startOf(flow.to)));
    }
    return arrows;
}

std::string problemCounts(const Trace& trace) {
    std::string out;
    for (const Problem& problem : trace.problems.list())
        out += fmt::format("{}{}={}", out.empty() ? "" : " ", problem.kind, problem.count);
    return out;
}

std::string readFile(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw Error("cannot read " + path.string());
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

std::string ask(const Trace& trace, std::string_view script) {
    std::string out;
    sql::Database(trace).run(script, [&](const sql::Rows& rows) {
        out.clear();
        for (std::vector<sql::Value> row; rows.next(row); out += '\n') {
            for (const sql::Value& cell : row) out += (&cell == row.data() ? "" : "|") + sql::toText(cell);
        }
    });
    return out;
}

std::string zlib(std::string_view bytes) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
             static_cast<uLong>(bytes.size()));
    return packed.substr(0, size);
}

std::string gzip(std::string_view bytes) {
    std::string input(bytes);
    std::string packed(compressBound(static_cast<uLong>(input.size())) + 32, '\0');
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(input.data()),
                    .avail_in = static_cast<uInt>(input.size()),
                    .next_out = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_out = static_cast<uInt>(packed.size())};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

bool haveCorpus() {
    if (std::filesystem::exists(kCorpus)) return true;
    MESSAGE("skipped: there is no ../shared folder with the corpus");
    return false;
}

bool eventually(const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    for (; std::chrono::steady_clock::now() < deadline; std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
        if (holds()) return true;
    }
    return false;
}

TempFolder::TempFolder() {
    std::random_device random;
    path = realPath(std::filesystem::temp_directory_path()) / fmt::format("zonescope-{:x}{:x}", random(), random());
    if (!std::filesystem::create_directory(path)) throw Error("cannot make a temporary folder");
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

std::string TempFolder::write(const std::string& name, std::string_view bytes) const {
    std::filesystem::path file = path / name;
    std::ofstream(file, std::ios::binary) << bytes;
    return file.make_preferred().string();
}

}  // namespace zs::test
