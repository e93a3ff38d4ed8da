// thread and process. A row's place is its utid or upid.
#include "core/sql/catalog.h"

namespace zs::sql {
namespace {

struct Entry {
    bool exists = false;
    Value number;
    Value name;
    Value start;
    Value end;
    Value owner;  ///< A thread's process, or a process's parent.
    Value isMain;
    Value uid;
    Value commandLine;
    std::uint8_t machine = 0;
    std::int64_t sortIndex = 0;
};

using Entries = std::vector<Entry>;

Value identValue(const Trace& trace, const Ident& ident) {
    return ident.isText ? textOrNull(trace.strings[ident.text]) : Value(ident.number);
}

void listAll(const Catalog& catalog, Entries& threads, Entries& processes) {
    const Trace& trace = catalog.trace;
    const Entry idle{.exists = !trace.cpus.empty() || catalog.isForLibrary,
                     .number = whole(0),
                     .name = std::string_view("swapper"),
                     .owner = whole(0),
                     .isMain = whole(1)};
    threads.push_back(idle);
    processes.push_back({.exists = idle.exists, .number = whole(0)});
    std::map<std::int64_t, std::size_t> byPid;
    for (const Process& process : trace.processes) {
        if (!process.pid.isText) byPid[process.pid.number] = processes.size();
        processes.push_back({.exists = process.isReal,
                             .number = identValue(trace, process.pid),
                             .name = catalog.text(process.name != StringId::Empty ? process.name : process.pid.text),
                             .start = whole(process.life.start),
                             .end = whole(process.life.end),
                             // A process that was listed with no parent is the idle task's child.
                             .owner = process.parent ? catalog.upid(*process.parent)
                                      : idle.exists && process.commandLine != StringId::Empty ? whole(0)
                                                                                              : Value(),
                             .uid = whole(process.uid),
                             .commandLine = catalog.text(process.commandLine),
                             .machine = process.machine,
                             .sortIndex = process.sortIndex});
    }
    for (const Track& track : trace.tracks) {
        const Process& process = trace.process(track.process);
        threads.push_back({.exists = track.kind == TrackKind::Thread,
                           .number = identValue(trace, track.tid),
                           .name = catalog.text(track.name != StringId::Empty ? track.name : track.tid.text),
                           .start = whole(track.life.start),
                           .end = whole(track.life.end),
                           .owner = catalog.upid(track.process),
                           .isMain = process.isReal ? whole(track.isMain || track.tid == process.pid) : Value(),
                           .machine = track.system.machine,
                           .sortIndex = track.sortIndex});
        Value& processName = processes[raw(track.process) + 1].name;
        if (track.kind == TrackKind::Thread && track.tid == process.pid && isNull(processName))
            processName = threads.back().name;
    }
    // Threads of other programs, which are known only from their time on the cores.
    for (const SystemThread& thread : trace.systemThreads) {
        Entry& entry = threads.emplace_back(
            Entry{.exists = thread.track == TrackId::None, .number = thread.tid, .name = catalog.text(thread.name)});
        if (!entry.exists || !thread.pid) continue;
        const auto [process, isNew] = byPid.try_emplace(*thread.pid, processes.size());
        if (isNew)
            processes.push_back({.exists = true, .number = *thread.pid, .name = catalog.text(thread.processName)});
        entry.owner = whole(process->second);
        entry.isMain = whole(thread.tid == *thread.pid);
    }
}

}  // namespace

void addThreadTables(Catalog& catalog) {
    const auto threads = std::make_shared<Entries>();
    const auto processes = std::make_shared<Entries>();
    listAll(catalog, *threads, *processes);
    for (const auto& entries : {threads, processes}) {
        const bool isThread = entries == threads;
        ListTable& table = catalog.list(isThread ? "thread" : "process", entries->size(),
                                        [entries](Place at) { return (*entries)[at.index].exists; });
        const auto field = [&](Value Entry::* member) {
            return [entries, member](Place at) { return (*entries)[at.index].*member; };
        };
        table.id(isThread ? "utid" : "upid");
        table.id();
        table.integer(isThread ? "tid" : "pid", field(&Entry::number));
        table.text("name", field(&Entry::name));
        table.integer("start_ts", field(&Entry::start));
        table.integer("end_ts", field(&Entry::end));
        table.integer(isThread ? "upid" : "parent_upid", field(&Entry::owner));
        if (isThread) {
            table.integer("is_main_thread", field(&Entry::isMain));
            table.integer("is_idle", [](Place at) { return whole(at.index == 0); });
        } else {
            table.integer("uid", field(&Entry::uid));
            table.text("cmdline", field(&Entry::commandLine));
            // Android's uid is the user's number times this, plus the app's.
            constexpr std::int64_t kPerUser = 100'000;
            for (const bool isApp : {true, false}) {
                table.integer(isApp ? "android_appid" : "android_user_id", [entries, isApp](Place at) {
                    const std::optional<std::int64_t> uid = integerIn((*entries)[at.index].uid);
                    return uid ? whole(isApp ? *uid % kPerUser : *uid / kPerUser) : Value();
                });
            }
        }
        const std::uint64_t firstSet =
            catalog.addArgSets(entries->size(), [&catalog, entries, isThread](std::size_t index) {
                const std::int64_t hint = (*entries)[index].sortIndex;
                return std::vector<NamedArg>(
                    hint != 0 && catalog.isForLibrary ? 1 : 0,
                    {isThread ? "thread_sort_index_hint" : "process_sort_index_hint", ArgValue::ofInt(hint)});
            });
        table.integer("arg_set_id", [firstSet](Place at) { return whole(firstSet + at.index); });
        table.integer("machine_id", [entries](Place at) { return whole((*entries)[at.index].machine); });
    }
}

}  // namespace zs::sql
