#include "core/formats/perfetto/advice.h"

#include <fmt/core.h>

// The keys and the limits are those of Perfetto's own diagnostics.
namespace zs::perfetto {
namespace {

using Advice = std::map<std::string_view, std::string>;

void checkFtrace(std::string_view config, Nanos started, Advice& advice) {
    enum Setting : std::uint8_t {
        Events = 1,
        BufferKb = 10,
        DrainMs,
        Symbols = 13,
        Syscalls = 18,
        FunctionGraph,
        KeepsOld = 23
    };
    constexpr Nanos kJustBooted = 300'000'000'000;
    const auto fields = fieldsOf<KeepsOld>(config);
    const auto kilobytes = static_cast<std::uint32_t>(fields[BufferKb].number);
    const auto period = static_cast<std::uint32_t>(fields[DrainMs].number);
    if (kilobytes > 0 && kilobytes < 1024)
        advice["tiny_ftrace_buffer"] = fmt::format("Leave out buffer_size_kb: a busy core soon fills {} KB", kilobytes);
    if (kilobytes > 0 && period > 0 && kilobytes / 1.024 / period < 5)
        advice["low_ftrace_drain_bandwidth"] =
            fmt::format("Shorten drain_period_ms: {} KB every {} ms cannot keep up with a burst", kilobytes, period);
    if (fields[DrainMs] && (period < 100 || period > 60'000))
        advice["extreme_ftrace_drain_period"] = fmt::format("Keep drain_period_ms from 100 to 60000, not {}", period);
    if (fields[KeepsOld].number != 0 && started > kJustBooted)
        advice["preserve_ftrace_buffer_late_start"] =
            "Leave out preserve_ftrace_buffer: so long after boot it keeps stale events";
    const bool hasSymbols = fields[Symbols].number != 0;
    if (!hasSymbols && fields[FunctionGraph].number != 0)
        advice["function_graph_requires_symbolize_ksyms"] =
            "Set symbolize_ksyms, or the function graph has only addresses";
    forEachMessage(config, Events, [&](std::string_view event) {
        if (event.starts_with("raw_syscalls/sys_") && !fields[Syscalls])
            advice["syscalls_without_filter"] =
                "List the calls that matter in syscall_events: all of them soon fill the buffer";
        if (!hasSymbols && (event == "workqueue/workqueue_execute_start" || event == "sched/sched_blocked_reason"))
            advice["events_require_symbolize_ksyms"] =
                fmt::format("Set symbolize_ksyms, or {} has only addresses", event);
    });
}

}  // namespace

void advise(Context& context, std::string_view config) try {
    enum Setting : std::uint8_t { Buffers = 1, Sources, WritesFile = 8, WriteMs, FtraceConfig = 100, HeapConfig = 105 };
    constexpr std::uint64_t kDiscard = 2;
    constexpr std::uint64_t kWeekMs = 604'800'000;  // Android's recorder says so when it means only at the end
    Nanos started = 0;
    for (const Metadata fact : context.trace.tables[kMetadata]) {
        if (context.trace.strings[fact.name] == "tracing_started_ns") started = fact.number.value_or(0);
    }
    const bool streams = fieldOf<WritesFile>(config).number != 0 && fieldOf<WriteMs>(config).number < kWeekMs;
    std::vector<bool> discards;
    forEachMessage(config, Buffers,
                   [&](std::string_view buffer) { discards.push_back(fieldOf<4>(buffer).number == kDiscard); });
    Advice advice;
    forEachMessage(config, Sources, [&](std::string_view source) {
        const std::string_view own = fieldOf<1>(source).bytes;
        const auto [none, name, buffer] = fieldsOf<2>(own);
        checkFtrace(fieldOf<FtraceConfig>(own).bytes, started, advice);
        if (streams && (name.bytes == "linux.ftrace" || name.bytes == "track_event") &&
            buffer.number < discards.size() && discards[buffer.number])
            advice["discard_buffer_for_streaming"] =
                fmt::format("Give {} a RING_BUFFER: with DISCARD it stops for good once it is full", name.bytes);
        if (const std::uint64_t interval = fieldOf<1>(fieldOf<HeapConfig>(own).bytes).number;
            interval > 0 && interval < 102'400)
            advice["heapprofd_sampling_interval_too_low"] =
                fmt::format("Raise sampling_interval_bytes: a sample every {} bytes slows the program", interval);
    });
    for (const auto& [key, text] : advice) {
        context.addMetadata(fmt::format("advice.{}", key), {1, true, 0, text});
        context.trace.info.properties.push_back({"Next time", text});
    }
} catch (const protozero::exception&) {
    context.report(problem::kMalformedRecord, "the recording's settings");
}

}  // namespace zs::perfetto
