// The SQLite export of Nsight Systems. Its zones get the categories and the `correlation` that PyTorch's profiler gives
// the same CUPTI records, so that they are analysed alike.
#include <sqlite3.h>

#include <set>

#include "core/base/error.h"
#include "core/formats/common/events.h"
#include "core/io/mapped_file.h"
#include "core/io/sqlite_heap.h"

namespace zs::nsys {
namespace {

/// The row at hand. A column that the table lacks reads as NULL does.
class Row {
public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {
        for (int index = 0; index < sqlite3_column_count(statement); ++index)
            places_[sqlite3_column_name(statement, index)] = index;
    }
    [[nodiscard]] bool has(std::string_view name) const { return places_.contains(name); }
    std::optional<std::int64_t> operator[](std::string_view name) const {
        const auto found = places_.find(name);
        if (found == places_.end() || sqlite3_column_type(statement_, found->second) == SQLITE_NULL)
            return std::nullopt;
        return sqlite3_column_int64(statement_, found->second);
    }
    [[nodiscard]] std::string_view text(std::string_view name) const {
        const auto found = places_.find(name);
        const unsigned char* const bytes =
            found == places_.end() ? nullptr : sqlite3_column_text(statement_, found->second);
        return bytes != nullptr ? reinterpret_cast<const char*>(bytes) : "";
    }

private:
    sqlite3_stmt* statement_;
    std::map<std::string, int, std::less<>> places_;
};

class Importer {
public:
    Importer(std::span<const std::uint8_t> bytes, TraceBuilder& builder, const std::stop_token& stop)
        : builder_(builder), trace_(builder.trace()), stop_(stop), mostRows_(bytes.size()) {
        sql::guardHeap();
        sqlite3* database = nullptr;
        sqlite3_open(":memory:", &database);
        database_.reset(database);
        // The file is not trusted, so none of its own SQL may run.
        for (const int option :
             {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_TRUSTED_SCHEMA})
            sqlite3_db_config(database, option, 0, nullptr);
        sqlite3_drop_modules(database, nullptr);
        sqlite3_deserialize(database, "main", const_cast<std::uint8_t*>(bytes.data()), std::ssize(bytes),
                            std::ssize(bytes), SQLITE_DESERIALIZE_READONLY);
    }

    void read() {
        forEachRow("sqlite_master", [&](const Row& row) {
            if (row.text("type") == "table") tables_.emplace(row.text("name"));
        });
        if (!tables_.contains("StringIds"))
            throw Error(tables_.empty() && !trace_.problems.empty()
                            ? "it is an SQLite database that is cut off or damaged"
                            : "it is an SQLite database, but no export of Nsight Systems");
        take("StringIds", [&](const Row& row) { strings_[row["id"].value_or(0)] = intern(row.text("value")); });
        take("PROCESSES", [&](const Row& row) { processNames_[pidOf(row["globalPid"])] = intern(row.text("name")); });
        take("ThreadNames",
             [&](const Row& row) { threadNames_[row["globalTid"].value_or(0)] = string(row["nameId"]); });
        take("TARGET_INFO_SESSION_START_TIME", [&](const Row& row) {
            trace_.info.clockBase = std::clamp<Nanos>(row["utcEpochNs"].value_or(0), 0, kTimeLimit);
        });
        take("ENUM_CUDA_MEMCPY_OPER", [&](const Row& row) { copyKinds_[row["id"].value_or(0)] = row.text("label"); });
        take("NVTX_EVENTS", [&](const Row& row) { addAnnotation(row); });
        take("CUPTI_ACTIVITY_KIND_RUNTIME", [&](const Row& row) { addCall(row, "cuda_runtime"); });
        take("CUPTI_ACTIVITY_KIND_KERNEL", [&](const Row& row) {
            addGpuWork(row, "kernel", string(row[row.has("demangledName") ? "demangledName" : "shortName"]));
        });
        take("CUPTI_ACTIVITY_KIND_MEMCPY", [&](const Row& row) {
            addGpuWork(row, "gpu_memcpy", intern("Memcpy " + copyKinds_[row["copyKind"].value_or(0)]));
        });
        take("CUPTI_ACTIVITY_KIND_MEMSET", [&](const Row& row) { addGpuWork(row, "gpu_memset", intern("Memset")); });
        // The calls of other libraries, such as OSRT_API and CUDNN_EVENTS, all have the same columns.
        for (const std::string& table : std::exchange(tables_, {})) {
            forEachRow(table, [&](const Row& row) {
                if (row.has("end") && row.has("globalTid") && (row.has("nameId") || row.has("textId")))
                    addCall(row, table);
                else if (row.has("start") || row.has("timestamp"))
                    trace_.problems.report(problem::kUnsupported, std::nullopt, trace_.strings[intern(table)]);
            });
        }
    }

private:
    static std::int64_t pidOf(std::optional<std::int64_t> globalId) { return globalId.value_or(0) >> 24 & 0xFFFFFF; }
    StringId intern(std::string_view text) { return builder_.internBytes(text, 0); }
    StringId string(std::optional<std::int64_t> id) { return id ? strings_[*id] : StringId::Empty; }

    void take(const std::string& table, const std::function<void(const Row&)>& visit) {
        if (tables_.erase(table) > 0) forEachRow(table, visit);
    }
    void forEachRow(const std::string& table, const std::function<void(const Row&)>& visit) {
        const std::unique_ptr<char, void (*)(void*)> query(sqlite3_mprintf("SELECT * FROM \"%w\"", table.c_str()),
                                                           sqlite3_free);
        sqlite3_stmt* prepared = nullptr;
        int status = sqlite3_prepare_v2(database_.get(), query.get(), -1, &prepared, nullptr);
        const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);
        // A damaged table may lead round in a circle.
        for (const Row row(prepared);
             prepared != nullptr && mostRows_ > 0 && (status = sqlite3_step(prepared)) == SQLITE_ROW; --mostRows_) {
            throwIfStopped(stop_);
            visit(row);
        }
        if (status != SQLITE_DONE)
            trace_.problems.report(problem::kMalformedRecord, std::nullopt,
                                   fmt::format("the rest of the table {}", trace_.strings[intern(table)]));
    }

    ProcessId processOf(std::int64_t pid) {
        const ProcessId process = builder_.process({pid});
        trace_.processes[raw(process)].name = processNames_[pid];
        return process;
    }
    TrackId threadOf(const Row& row) {
        const std::int64_t id = row["globalTid"].value_or(0);
        const TrackId thread = builder_.thread(processOf(pidOf(id)), {id & 0xFFFFFF});
        trace_.tracks[raw(thread)].name = threadNames_[id];
        return thread;
    }
    ArgsId argsOf(const Row& row, std::initializer_list<std::string_view> columns) {
        std::vector<Arg> args;
        for (const std::string_view column : columns) {
            if (const auto value = row[column])
                args.push_back(
                    {builder_.intern(fmt::format("args.{}", column == "correlationId" ? "correlation" : column)),
                     ArgValue::ofInt(*value)});
        }
        return args.empty() ? ArgsId::None : trace_.args.add(args);
    }
    static TimeRange timeOf(const Row& row) { return {row["start"].value_or(kBadTime), row["end"].value_or(kBadTime)}; }

    void addAnnotation(const Row& row) {
        constexpr std::array<std::int64_t, 4> kOnlyNames{33, 39, 75, 76};  // of a category, a thread or a domain
        constexpr std::int64_t kMark = 34;
        if (std::ranges::count(kOnlyNames, row["eventType"]) > 0) return;
        const StringId name = row["textId"] ? string(row["textId"]) : intern(row.text("text"));
        const ZoneFacts facts{.site = builder_.site(name), .category = intern("nvtx")};
        const Nanos start = timeOf(row).start;
        if (row["end"]) return addZone(builder_, threadOf(row), timeOf(row), facts);
        if (row["eventType"] == kMark) return addInstant(builder_, threadOf(row), start, name, {}, facts.category);
        trace_.problems.report(problem::kUnfinishedZone, std::nullopt);
        if (checkTime(builder_, start))
            builder_.stage(threadOf(row), {.kind = StagedEvent::Kind::Unfinished, .time = start, .facts = facts});
    }

    void addCall(const Row& row, std::string_view category) {
        const StringId name = string(row[row.has("nameId") ? "nameId" : "textId"]);
        addZone(builder_, threadOf(row), timeOf(row),
                {.site = builder_.site(name), .category = intern(category), .args = argsOf(row, {"correlationId"})});
    }

    void addGpuWork(const Row& row, std::string_view category, StringId name) {
        const std::int64_t pid = pidOf(row["globalPid"]);
        const std::int64_t device = row["deviceId"].value_or(0);
        const std::int64_t stream = row["streamId"].value_or(0);
        const auto [entry, isNew] = streams_.try_emplace({pid, device, stream});
        if (isNew) {
            const StringId title = intern(fmt::format("GPU {} of {}", device, pid));
            const ProcessId host = processOf(pid);
            const ProcessId process = builder_.process({.text = title, .isText = true});
            trace_.processes[raw(process)].name = title;
            trace_.processes[raw(process)].parent = host;
            entry->second = builder_.thread(process, {stream});
            trace_.tracks[raw(entry->second)].name = intern(fmt::format("stream {}", stream));
        }
        addZone(builder_, entry->second, timeOf(row),
                {.site = builder_.site(name),
                 .category = intern(category),
                 .args = argsOf(row, {"correlationId", "bytes", "gridX", "gridY", "gridZ", "blockX", "blockY", "blockZ",
                                      "registersPerThread", "staticSharedMemory", "dynamicSharedMemory"})});
    }

    TraceBuilder& builder_;
    Trace& trace_;
    const std::stop_token& stop_;
    std::size_t mostRows_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_{nullptr, sqlite3_close};
    std::set<std::string> tables_;
    BigMap<std::int64_t, StringId> strings_;
    std::map<std::int64_t, StringId> processNames_;
    std::map<std::int64_t, StringId> threadNames_;
    std::map<std::int64_t, std::string> copyKinds_;
    std::map<std::array<std::int64_t, 3>, TrackId> streams_;
};

}  // namespace

Confidence recognises(std::string_view head) {
    return onlyIf(head.starts_with({"SQLite format 3\0", 16}), Confidence::Certain);
}

Trace open(std::shared_ptr<MappedFile> file,
           const LoadOptions& options) {  // NOLINT(performance-unnecessary-value-param)
    return buildTrace("nsys", options, [&](TraceBuilder& builder) {
        Importer(file->bytes(), builder, options.stop).read();
        requireEvents(builder, "an export of Nsight Systems");
    });
}

}  // namespace zs::nsys
