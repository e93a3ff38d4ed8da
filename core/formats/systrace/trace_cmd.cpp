#include "core/formats/systrace/trace_cmd.h"

#include <fmt/core.h>
#include <re2/re2.h>

namespace zs::systrace {

std::optional<std::string> inKernelForm(const Line& line) {
    // Nearly every line leaves here.
    const bool isPrint = line.event == "print";
    const bool isSwitch = line.event == "sched_switch" && !line.text.starts_with("prev_comm=");
    const bool isWakeup = line.event.starts_with("sched_wak") && !line.text.starts_with("comm=");
    if (!isPrint && !isSwitch && !isWakeup) return std::nullopt;

    // A thread is `name:tid [priority]`, and its name may hold colons and spaces.
    static const RE2 kSwitch(R"((.*):(\d+) \[(-?\d+)\] (\S+) ==> (.*):(\d+) \[(-?\d+)\])", RE2::Latin1);
    static const RE2 kWakeup(R"((.*):(\d+) \[-?\d+\]( success=\d+)?( CPU:\d+)?)", RE2::Latin1);
    // Before a marker comes the kernel function that wrote it, or its address.
    static const RE2 kPrint(R"((?:ip=\S+ buf=|[\w.]+: )(.*))", RE2::Latin1);
    const re2::StringPiece text(line.text.data(), line.text.size());
    std::array<std::string, 7> parts;
    auto& [name, tid, priority, state, nextName, nextTid, nextPriority] = parts;
    if (isPrint) return RE2::FullMatch(text, kPrint, &name) ? std::optional(name) : std::nullopt;
    if (isSwitch && RE2::FullMatch(text, kSwitch, &name, &tid, &priority, &state, &nextName, &nextTid, &nextPriority))
        return fmt::format("prev_comm={} prev_pid={} prev_state={} next_comm={} next_pid={} next_prio={}", name, tid,
                           state, nextName, nextTid, nextPriority);
    if (isWakeup && RE2::FullMatch(text, kWakeup, &name, &tid)) return fmt::format("comm={} pid={}", name, tid);
    return std::nullopt;
}

bool isTraceCmdHeading(std::string_view text) {
    static const RE2 kHeading(R"(cpus=\d+|version = \d+|CPU \d+ is empty)");
    return RE2::FullMatch(re2::StringPiece(text.data(), text.size()), kHeading);
}

}  // namespace zs::systrace
