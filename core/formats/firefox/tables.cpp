#include "core/formats/firefox/tables.h"

#include "core/base/numbers.h"
#include "core/formats/common/events.h"

namespace zs::firefox {
namespace {

constexpr std::size_t kMostColumns = 64;

bool isUsed(std::string_view column) {
    static const std::set<std::string_view> kUsed{"address",  "category",  "count",        "data",       "endTime",
                                                  "fileName", "filename",  "frame",        "func",       "inlineDepth",
                                                  "lib",      "line",      "lineNumber",   "location",   "name",
                                                  "phase",    "prefix",    "prefixOffset", "resource",   "source",
                                                  "stack",    "startTime", "time",         "timeDeltas", "weight"};
    return kUsed.contains(column);
}

Library readLibrary(JsonReader& in) {
    Library library;
    const auto address = [&] { return parseWhole<std::uint64_t>(in.text()).value_or(0); };
    in.object([&](std::string_view key) {
        if (key == "start") library.start = address();
        if (key == "end") library.end = address();
        if (key == "offset") library.offset = address();
        if (key == "path" || (key == "name" && library.path == StringId::Empty)) library.path = in.intern();
        if (key == "codeId") library.buildId = in.intern();
    });
    return library;
}

void readThread(JsonReader& in, TraceBuilder& builder, Thread& thread) {
    in.object([&](std::string_view key) {
        if (key == "name") thread.name = in.intern();
        else if (key == "processName") thread.processName = in.intern();
        else if (key == "pid") thread.pid = identOf(builder, in.text());
        else if (key == "tid") thread.tid = identOf(builder, in.text());
        else if (key == "isMainThread") thread.isMain = in.text() == "true";
        else if (key == "libs") in.array([&] { thread.libraries.push_back(readLibrary(in)); });
        else if (key == "samples") thread.samples.read(in, builder);
        else if (key == "markers") thread.markers.read(in, builder);
        else if (key == "jsAllocations") thread.jsAllocations.read(in, builder);
        else if (key == "nativeAllocations") thread.nativeAllocations.read(in, builder);
        else thread.tables.read(key, in, builder);
    });
}

void readCounter(JsonReader& in, TraceBuilder& builder, RawCounter& counter) {
    const auto readGroup = [&] { in.member("samples", [&] { counter.samples.read(in, builder); }); };
    in.object([&](std::string_view key) {
        if (key == "name") counter.name = in.intern();
        if (key == "category") counter.isMemory = in.text() == "Memory";
        if (key == "pid") counter.pid = identOf(builder, in.text());
        if (key == "relative") counter.isRelative = in.text() != "false";
        if (key == "samples") counter.samples.read(in, builder);
        if (key == "sampleGroups" || key == "sample_groups") in.peek() == '[' ? in.array(readGroup) : readGroup();
    });
}

void readMarkerSchema(JsonReader& in, TraceBuilder& builder, Profile& profile) {
    StringId type{};
    std::vector<StringId> indexed;
    const auto readField = [&] {
        std::string name;
        std::string format;
        in.object([&](std::string_view key) {
            if (key == "key") name = in.text();
            if (key == "format" && in.peek() == '"') format = in.text();
        });
        if (format == "unique-string" || format.ends_with("flow-id")) indexed.push_back(builder.intern("args." + name));
    };
    in.object([&](std::string_view key) {
        if (key == "name") type = in.intern();
        if (key == "data" || key == "fields") in.array(readField);
    });
    for (const StringId field : indexed) profile.indexedFields.emplace(type, field);
}

void readMeta(JsonReader& in, TraceBuilder& builder, Profile& profile, bool isOutermost) {
    const auto readCategory = [&] {
        profile.categories.emplace_back();
        in.member("name", [&] { profile.categories.back() = in.intern(); });
    };
    in.object([&](std::string_view key) {
        if (key == "startTime") profile.start = in.whole(6).value_or(0);
        if (key == "interval") profile.interval = in.whole(6).value_or(0);
        if (key == "preprocessedProfileVersion") profile.processedVersion = in.whole().value_or(0);
        if (key == "categories") in.array(readCategory);
        if (key == "markerSchema") in.array([&] { readMarkerSchema(in, builder, profile); });
        if (isOutermost && (key == "product" || key == "oscpu" || key == "CPUName"))
            builder.trace().info.properties.push_back({std::string(key), std::string(in.text())});
    });
}

}  // namespace

RawTable::Cell RawTable::readCell(JsonReader& in, TraceBuilder& builder) {
    if (const std::optional<std::int64_t> plain = in.plainNumber(6)) return {*plain};
    const char next = in.peek();
    if (next != '{') {
        // Truth values, text and lists are in no column that is used.
        return {next == '[' ? kNull : parseScaledDecimal(in.text(), 6).value_or(kNull)};
    }
    std::vector<Arg> args;
    in.object([&](std::string_view key) {
        if (key != "stack" && key != "cause") in.addArgs(std::string("args.").append(key), args);
    });
    payloads.push_back(args.empty() ? ArgsId::None : builder.trace().args.add(args));
    return {(std::ssize(payloads) - 1) * kFine};
}

void RawTable::read(JsonReader& in, TraceBuilder& builder) {
    *this = {};
    std::size_t rows = 0;
    std::optional<std::uint64_t> used;  // a bit for each column of a row, if the schema came first
    const auto readRow = [&] {
        std::size_t place = 0;
        in.array([&] {
            if (const std::size_t own = place++; own < kMostColumns && (used.value_or(UINT64_MAX) >> own & 1) != 0) {
                if (own >= columns_.size()) columns_.resize(own + 1);
                while (columns_[own].size() < rows) columns_[own].push({});
                columns_[own].push(readCell(in, builder));
            }
        });
        ++rows;
    };
    const auto readColumn = [&](std::string_view name) {
        bool isRows = false;
        Table<Cell> cells;
        in.array([&] {
            isRows = isRows || (cells.empty() && name == "data" && in.peek() == '[');
            isRows ? readRow() : cells.push(readCell(in, builder));
        });
        if (isRows || cells.empty()) return;
        places_[std::string(name)] = columns_.size();
        columns_.push_back(std::move(cells));
    };
    in.object([&](std::string_view key) {
        if (key == "weightType") weightType = in.text();
        else if (isUsed(key) && in.peek() == '[') readColumn(key);
        if (key != "schema") return;
        used = 0;
        in.object([&](std::string_view name) {
            const auto place = static_cast<std::size_t>(in.whole().value_or(-1));
            if (place >= kMostColumns || !isUsed(name)) return;
            places_[std::string(name)] = place;
            *used |= std::uint64_t{1} << place;
        });
    });
}

RawTable::Column RawTable::operator[](std::string_view name) const {
    const auto found = places_.find(name);
    return Column(found != places_.end() && found->second < columns_.size() ? &columns_[found->second] : nullptr);
}

void Tables::read(std::string_view key, JsonReader& in, TraceBuilder& builder) {
    if (key == "stringArray" || key == "stringTable") in.array([&] { strings.push_back(in.intern()); });
    if (key == "stackTable") stacks.read(in, builder);
    if (key == "frameTable") frames.read(in, builder);
    if (key == "funcTable") functions.read(in, builder);
    if (key == "resourceTable") resources.read(in, builder);
    if (key == "sources") sources.read(in, builder);
}

void Profile::read(JsonReader& in, TraceBuilder& builder, int depth) {
    constexpr int kDeepest = 8;
    in.object([&](std::string_view key) {
        // Until 2022 the developer tools saved the profile inside a recording of their own.
        if (key == "profile" && depth == 0) read(in, builder, 1);
        if (key == "markers" && depth == 0)
            in.array([&] {
                builder.trace().problems.report(problem::kUnsupported, in.offset(), "markers of the developer tools");
            });
        if (key == "meta") readMeta(in, builder, *this, depth == 0);
        if (key == "libs" && in.peek() == '[') in.array([&] { libraries.push_back(readLibrary(in)); });
        if (key == "shared") in.object([&](std::string_view inner) { shared.read(inner, in, builder); });
        if (key == "threads") in.array([&] { readThread(in, builder, threads.emplace_back()); });
        if (key == "counters") in.array([&] { readCounter(in, builder, counters.emplace_back()); });
        if (key == "processes" && depth < kDeepest)
            in.array([&] { children.emplace_back(std::make_unique<Profile>())->read(in, builder, depth + 1); });
    });
}

}  // namespace zs::firefox
