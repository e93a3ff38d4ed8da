#include "core/formats/perfetto/probes.h"

namespace zs::perfetto {
namespace {

using system::Source;
using system::Tasks;

/// Its ids in the containers that it is in, from the outermost.
std::vector<std::int64_t> innerIds(std::string_view message, std::uint32_t number) {
    std::vector<std::int64_t> ids;
    forEachField(message, [&](const Field& field) {
        if (field.id == number)
            forEachVarint(field, [&](std::uint64_t id) { ids.push_back(static_cast<std::int32_t>(id)); });
    });
    return ids;
}

void readProcess(Context& context, Nanos time, std::string_view bytes) {
    std::string line;
    std::string_view name;
    std::size_t words = 0;
    forEachField(bytes, [&](const Field& field) {
        if (field.id != pb::TreeProcess::Cmdline) return;
        if (words++ == 0) name = field.bytes;
        line.append(words > 1 ? " " : "").append(field.bytes);
    });
    if (words == 1) name = name.substr(0, name.find(' '));  // a program that rewrote its command line as one string
    const auto fields = fieldsOf<pb::TreeProcess::CmdlineIsComm>(bytes);
    // A kernel's worker adds the name of its last job to its own.
    if (name.starts_with("kworker/")) line = name = name.substr(0, name.find_first_of("-+"));
    const Field age = fields[pb::TreeProcess::StartFromBoot];
    const auto uid = fields[pb::TreeProcess::Uid] ? std::optional(fields[pb::TreeProcess::Uid].int32()) : std::nullopt;
    const std::int64_t pid = context.recording.idOf(fields[pb::TreeProcess::Pid].int32());
    if (const auto ids = innerIds(bytes, pb::TreeProcess::Nspid); !ids.empty())
        context.namespaces.addProcess(pid, ids.size() - 1, ids.back());
    context.recording.at(time, [pid, parent = context.recording.idOf(fields[pb::TreeProcess::Ppid].int32()), uid,
                                start = age ? context.convert(Clocks::kBoottime, age.number) : std::nullopt,
                                name = context.intern(name), line = context.intern(line),
                                isThreadName = fields[pb::TreeProcess::CmdlineIsComm].number != 0](Tasks& tasks) {
        Process& process = tasks.describeProcess(pid, parent, name, line);
        process.uid = uid;
        if (!process.life.start) process.life.start = start;
        // The list leaves out main threads.
        if (pid > 0)
            tasks.name(tasks.thread(pid, pid, Source::Listing), isThreadName ? name : StringId::Empty, Source::Listing);
    });
}

}  // namespace

void readProcessTree(Context& context, std::string_view tree) {
    const Nanos time = context.time.value_or(context.latestTime);
    forEachField(tree, [&](const Field& field) {
        if (field.id == pb::ProcessTree::Processes) readProcess(context, time, field.bytes);
        if (field.id != pb::ProcessTree::Threads) return;
        const auto thread = fieldsOf<pb::TreeThread::Tgid>(field.bytes);
        const std::int64_t tid = context.recording.idOf(thread[pb::TreeThread::Tid].int32());
        const std::int64_t pid = context.recording.idOf(thread[pb::TreeThread::Tgid].int32());
        std::size_t level = 0;
        for (const std::int64_t inner : innerIds(field.bytes, pb::TreeThread::Nstid))
            context.namespaces.addThread(pid, tid, level++, inner);
        context.recording.at(time, [tid, pid, name = context.intern(thread[pb::TreeThread::Name].bytes)](Tasks& tasks) {
            tasks.name(pid > 0 ? tasks.thread(tid, pid, Source::Listing) : tasks.thread(tid), name, Source::Listing);
        });
    });
}

void readProcessStats(Context& context, std::string_view stats) {
    static constexpr std::uint32_t kOomScore = pb::StatsProcess::OomScoreAdj;
    // The counters, by the number of their field.
    static constexpr std::array<std::string_view, 25> kNames{"",
                                                             "",
                                                             "mem.virt",
                                                             "mem.rss",
                                                             "mem.rss.anon",
                                                             "mem.rss.file",
                                                             "mem.rss.shmem",
                                                             "mem.swap",
                                                             "mem.locked",
                                                             "mem.rss.watermark",
                                                             "oom_score_adj",
                                                             "",
                                                             "",
                                                             "chrome.private_footprint_kb",
                                                             "chrome.peak_resident_set_kb",
                                                             "",
                                                             "mem.smaps.rss",
                                                             "mem.smaps.pss",
                                                             "mem.smaps.pss.anon",
                                                             "mem.smaps.pss.file",
                                                             "mem.smaps.pss.shmem",
                                                             "runtime.user_ns",
                                                             "runtime.kernel_ns",
                                                             "mem.smaps.swap.pss",
                                                             "mem.dmabuf_rss"};
    const std::optional<Nanos> time = context.requiredTime();
    forEachField(stats, [&](const Field& process) {
        if (process.id != pb::ProcessStats::Processes || !time) return;
        std::int64_t pid = 0;
        std::vector<std::pair<std::uint32_t, double>> values;
        forEachField(process.bytes, [&](const Field& field) {
            if (field.id == pb::StatsProcess::Pid) pid = context.recording.idOf(field.int32());
            else if (field.id < kNames.size() && !kNames[field.id].empty())
                values.emplace_back(
                    field.id, static_cast<double>(field.integer()) *
                                  (kNames[field.id].starts_with("mem") || kNames[field.id].ends_with("kb") ? 1024 : 1));
            else if (field.id != pb::StatsProcess::Threads && field.id != pb::StatsProcess::IsPeakRssResettable)
                context.report(problem::kUnsupported, "the open files of processes");
        });
        context.recording.at(
            *time, [&builder = context.builder, pid, time = *time, values = std::move(values)](Tasks& tasks) {
                for (const auto& [id, value] : values) {
                    const CounterId counter = builder.counter(tasks.process(pid), builder.intern(kNames[id]));
                    Counter& own = builder.trace().counters[raw(counter)];
                    own.unit = id == kOomScore               ? CounterUnit::Number
                               : kNames[id].ends_with("_ns") ? CounterUnit::Nanoseconds
                                                             : CounterUnit::Bytes;
                    own.system.type = builder.intern(id == kOomScore                  ? "oom_score_adj"
                                                     : own.unit == CounterUnit::Bytes ? "process_memory"
                                                                                      : "proc_stat_runtime");
                    builder.addCounterPoint(counter, {time, value});
                }
            });
    });
}

void readAndroidLog(Context& context, std::string_view log) {
    constexpr std::array<std::uint32_t, 6> kColors{0x8A93A5, 0x7FB2E8, 0x8FCF9F, 0xF0B65A, 0xFF7B72, 0xFF5CB8};
    constexpr std::uint64_t kVerbose = 2;
    forEachField(log, [&](const Field& event) {
        if (event.id != pb::AndroidLog::Events) return;
        const auto fields = fieldsOf<pb::LogEvent::Message>(event.bytes);
        const std::optional<Nanos> time = context.convert(Clocks::kRealtime, fields[pb::LogEvent::Timestamp].number);
        if (!time) return;
        std::string text =
            std::string(fields[pb::LogEvent::Tag].bytes).append(": ").append(fields[pb::LogEvent::Message].bytes);
        // A binary log has arguments in the place of a message.
        forEachField(event.bytes, [&](const Field& field) {
            if (field.id != pb::LogEvent::Args) return;
            const auto [none, name, integer, real, string] = fieldsOf<4>(field.bytes);
            text.append(text.ends_with(' ') ? "" : " ").append(name.bytes).append("=");
            text += integer ? std::to_string(integer.integer())
                    : real  ? std::to_string(std::bit_cast<float>(static_cast<std::uint32_t>(real.number)))
                            : '"' + std::string(string.bytes) + '"';
        });
        const auto severity = fields[pb::LogEvent::Prio].number < kVerbose
                                  ? Severity::Info
                                  : static_cast<Severity>(std::min<std::uint64_t>(
                                        fields[pb::LogEvent::Prio].number - kVerbose, raw(Severity::Fatal)));
        const Message line{.time = *time,
                           .text = context.intern(text),
                           .color = Color::fromRgb(kColors[raw(severity)]),
                           .category = context.intern(fields[pb::LogEvent::Tag].bytes),
                           .kind = MessageKind::AndroidLog,
                           .severity = severity};
        context.recording.at(
            *time, [&builder = context.builder, message = line,
                    pid = context.recording.idOf(fields[pb::LogEvent::Pid].int32()),
                    tid = context.recording.idOf(fields[pb::LogEvent::Tid].int32())](Tasks& tasks) mutable {
                message.thread =
                    tasks[pid > 0 ? tasks.thread(tid > 0 ? tid : pid, pid, Source::Marker) : tasks.thread(tid)].track;
                builder.addMessage(message);
            });
    });
}

}  // namespace zs::perfetto
