#include "core/formats/systrace/text_importer.h"

#include <re2/re2.h>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/formats/system/task_state.h"
#include "core/formats/systrace/fields.h"
#include "core/formats/systrace/trace_cmd.h"
#include "core/io/read_buffer.h"

namespace zs::systrace {
namespace {

using Kind = system::Event::Kind;

constexpr ProblemKind kTicks{
    "unknown_clock",
    translatable("Times are counts of a clock that the file does not name; each count is shown as a nanosecond")};

/// Reads `key=value` pairs in the order in which the kernel prints them.
class Pairs {
public:
    explicit Pairs(std::string_view text) : rest_(text) {}

    /// The value after `key`, up to `end`; a thread's name may hold spaces.
    std::string_view text(std::string_view key, std::string_view end = " ") {
        const std::size_t at = rest_.find(key);
        if (at == std::string_view::npos) {
            whole_ = false;
            return {};
        }
        rest_.remove_prefix(at + key.size());
        const std::string_view value = rest_.substr(0, rest_.find(end));
        rest_.remove_prefix(value.size());
        return value;
    }
    std::int64_t number(std::string_view key, int base = 10) {
        const auto value = parseWhole<std::int64_t>(text(key), base);
        whole_ = whole_ && value;
        return value.value_or(0);
    }
    [[nodiscard]] bool whole() const { return whole_; }

private:
    std::string_view rest_;
    bool whole_ = true;
};

}  // namespace

void TextImporter::takeAll(ByteSource& source, const LoadOptions& options) {
    ReadBuffer input(source, options.chunkBytes);
    for (std::uint64_t offset = input.offset(); const auto line = input.line(); offset = input.offset()) {
        throwIfStopped(options.stop);
        // The kernel ends every line, and what is left of a cut one may read as something else.
        const bool cut = input.offset() - offset == line->size() && !trimmed(*line).empty();
        const std::optional<Line> last = cut ? parseLine(*line) : std::nullopt;
        if (cut && !last) return builder_.trace().problems.report(problem::kCutOff, offset);
        if (last && !last->text.starts_with('E'))
            builder_.trace().problems.report(problem::kCutOff, offset,
                                             "or its last line, which was kept, only lacks a line end");
        take(*line, offset);
    }
}

void TextImporter::take(std::string_view text, std::uint64_t offset) {
    std::optional<Line> line = parseLine(text);
    if (!line) return takeOther(trimmed(text), offset);
    sawTrace_ = true;
    if (line->isTicks && !std::exchange(sawTicks_, true)) builder_.trace().problems.report(kTicks, offset);
    const std::optional<std::string> rewritten = inKernelForm(*line);
    if (rewritten) line->text = *rewritten;
    const system::Event event{.time = line->time, .offset = offset, .tid = line->tid, .cpu = line->cpu};
    if (line->task != "<...>" || line->tgid)
        recording_.identify(event, line->task == "<...>" ? "" : line->task, line->tgid.value_or(system::kUnknownId));
    if (!import(*line, event)) builder_.trace().problems.report(problem::kMalformedRecord, offset, line->event);
}

bool TextImporter::import(const Line& line, system::Event event) {
    const std::string_view name = line.event;
    Pairs pairs(line.text);
    const auto intern = [&](std::string_view text) { return builder_.internBytes(text, event.offset); };
    if (name == "tracing_mark_write" || name == "0" || name == "print") {
        if (line.text.starts_with("trace_event_clock_sync: parent_ts=")) {
            if (const Nanos parent = parseScaledDecimal(pairs.text("parent_ts="), 9).value_or(0);
                parent > 0 && line.time > 0)
                clockShift_ = parent - line.time;
        }
        recording_.addMarker(event, line.text);
        return true;
    }
    if (name == "sched_switch") {
        event.kind = Kind::Switch;
        const std::string_view leaving = pairs.text("prev_comm=", " prev_pid=");
        event.tid = pairs.number("prev_pid=");
        std::string state(pairs.text("prev_state="));
        std::erase(state, '|');
        if (const auto bits = parseWhole<std::uint64_t>(state)) state = system::stateLetters(*bits);
        if (line.task == "<...>" && pairs.whole())
            recording_.identify(event, leaving, line.tgid.value_or(system::kUnknownId));
        event.detail = intern(state);
        event.name = intern(pairs.text("next_comm=", " next_pid="));
        event.subject = pairs.number("next_pid=");
        event.value = pairs.number("next_prio=");
    } else if (name == "sched_waking" || name == "sched_wakeup" || name == "sched_wakeup_new") {
        event.kind = name == "sched_waking" ? Kind::Waking : Kind::Wakeup;
        event.value = line.inInterrupt ? 1 : 0;
        event.name = intern(pairs.text("comm=", " pid="));
        event.subject = pairs.number("pid=");
    } else if (name == "cpu_idle" || name == "cpu_frequency") {
        event.kind = name == "cpu_idle" ? Kind::Idle : Kind::Frequency;
        event.value = pairs.number("state=");
        event.subject = pairs.number("cpu_id=");
    } else if (name == "sched_blocked_reason") {
        event.kind = Kind::Blocked;
        event.subject = pairs.number("pid=");
        event.value = pairs.number("iowait=");
        event.name = intern(pairs.text("caller=", "+"));
    } else if (name == "task_newtask") {
        event.kind = Kind::NewTask;
        event.subject = pairs.number("pid=");
        event.name = intern(pairs.text("comm=", " clone_flags="));
        event.value = pairs.number("clone_flags=", 16);
    } else if (name == "task_rename") {
        event.kind = Kind::Rename;
        event.subject = line.text.starts_with("pid=") ? pairs.number("pid=") : line.tid;
        event.name = intern(pairs.text("newcomm=", " oom_score_adj="));
    } else if (name == "sched_process_free") {
        event.kind = Kind::Free;
        event.subject = pairs.number(" pid=");
    } else if (name == "binder_transaction_received") {
        event.kind = Kind::BinderReceived;
        event.subject = pairs.number("transaction=");
    } else if (name == "binder_command" || name == "binder_return") {
        event.kind = Kind::BinderCode;
        event.value = line.text.starts_with("cmd=0x") ? pairs.number("cmd=0x", 16) : pairs.number("cmd=");
    } else if (name == "binder_transaction") {
        system::BinderTransaction sent{.id = pairs.number("transaction="),
                                       .node = pairs.number("dest_node="),
                                       .process = pairs.number("dest_proc=")};
        sent.isReply = pairs.number("reply=") != 0;
        sent.flags = pairs.number("flags=0x", 16);
        sent.code = pairs.number("code=0x", 16);
        if (pairs.whole()) recording_.addBinder(event, sent);
        return pairs.whole();
    } else {
        event.kind = Kind::Kernel;
        recording_.addNamed(event, intern(name), fieldsOf(line, builder_, event.offset));
        return true;
    }
    if (pairs.whole()) recording_.add(event);
    return pairs.whole();
}

void TextImporter::takeOther(std::string_view text, std::uint64_t offset) {
    // The kernel's words and trace-cmd's. Either may lack the count.
    static const RE2 kLost(R"(CPU:\d+ \[(?:LOST )?(\d*) ?EVENTS(?: DROPPED)?\])");
    static const RE2 kEntries(R"(# entries-in-buffer/entries-written: (\d+)/(\d+).*)");
    Problems& problems = builder_.trace().problems;
    std::uint64_t kept = 0;
    std::uint64_t count = 0;
    const re2::StringPiece piece(text.data(), text.size());
    sawTrace_ = sawTrace_ || text.starts_with("# tracer:");
    std::string digits;
    if (RE2::FullMatch(piece, kLost, &digits)) count = parseWhole<std::uint64_t>(digits).value_or(1);
    else RE2::FullMatch(piece, kEntries, &kept, &count);
    if (count > kept)
        return problems.report(problem::kLostEvents, offset, "the kernel's buffer was full", count - kept);
    if (text.empty() || text.starts_with('#') || text == "TRACE:" || text == "done" ||
        text.starts_with("capturing trace...") || isTraceCmdHeading(text))
        return;
    if (!takeListing(text, offset))
        problems.report(problem::kMalformedRecord, offset, "a line that is no ftrace event");
}

bool TextImporter::takeListing(std::string_view text, std::uint64_t offset) {
    static const RE2 kProcess(R"(\S+\s+(\d+)\s+(\d+)\s+(?:\S+\s+){5}(\S+).*)");
    static const RE2 kThread(R"(\S+\s+(\d+)\s+(\d+)\s+(.*))");
    if (text == "PROCESS DUMP" || (listing_ != Listing::None && text.starts_with("USER "))) {
        listing_ = text.find("PPID") != std::string_view::npos  ? Listing::Processes
                   : text.find("TID") != std::string_view::npos ? Listing::Threads
                                                                : Listing::Heading;
        return true;
    }
    std::int64_t pid = 0;
    std::int64_t other = 0;
    std::string written;
    const bool isProcess = listing_ == Listing::Processes;
    if (listing_ < Listing::Processes || !RE2::FullMatch(re2::StringPiece(text.data(), text.size()),
                                                         isProcess ? kProcess : kThread, &pid, &other, &written))
        return false;
    recording_.at(-kTimeLimit, [=, &trace = builder_.trace(),
                                name = builder_.internBytes(written, offset)](system::Tasks& tasks) {
        if (!isProcess)
            return tasks.name(tasks.thread(other, pid, system::Source::Listing), name, system::Source::Kernel);
        const auto parent = other > 0 ? std::optional(tasks.process(other)) : std::nullopt;
        const ProcessId id = tasks.process(pid);
        trace.processes[raw(id)].name = name;
        trace.processes[raw(id)].parent = parent;
    });
    return true;
}

void TextImporter::finish(const std::stop_token& stop) {
    // Beside JSON events, the kernel's are moved onto their clock. Alone, they keep their own times.
    recording_.replay(stop, builder_.trace().tracks.empty() ? 0 : clockShift_);
}

}  // namespace zs::systrace
