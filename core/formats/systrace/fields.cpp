#include "core/formats/systrace/fields.h"

#include <re2/re2.h>

#include <map>

#include "core/base/numbers.h"

namespace zs::systrace {
namespace {

/// For the events that the kernel does not print as `field=value`.
const RE2* patternOf(std::string_view event) {
    static constexpr const char* kRequest =
        R"((?P<major>\d+),(?P<minor>\d+) (?P<rwbs>\S+) (?:(?P<bytes>\d+) )?\(.*\) (?P<sector>\d+) \+ (?P<nr_sector>\d+))";
    static constexpr const char* kWakeSource = R"((?P<name>.*) state=(?P<state>\w+))";
    static constexpr const char* kWork = R"(work struct (?P<work>\S+?)(?:: function (?P<function>\S+)|$))";
    static constexpr const char* kSoftIrq = R"(vec=(?P<vec>\d+))";
    static constexpr const char* kClock = R"((?P<name>\S+) state=(?P<state>\d+) cpu_id=(?P<cpu_id>\d+))";
    static const auto kPatterns = [] {
        std::map<std::string_view, RE2> patterns;
        for (const auto& [name, pattern] :
             {std::pair("block_io_start", kRequest),
              {"block_io_done", kRequest},
              {"block_rq_issue", kRequest},
              {"block_rq_complete", kRequest},
              {"wakeup_source_activate", kWakeSource},
              {"wakeup_source_deactivate", kWakeSource},
              {"workqueue_execute_start", kWork},
              {"workqueue_execute_end", kWork},
              {"softirq_entry", kSoftIrq},
              {"softirq_exit", kSoftIrq},
              {"clock_set_rate", kClock},
              {"clock_enable", kClock},
              {"clock_disable", kClock},
              {"sys_enter", R"(NR (?P<id>-?\d+) \((?P<args>.*)\))"},
              {"sys_exit", R"(NR (?P<id>-?\d+) = (?P<ret>\S+))"},
              {"suspend_resume", R"((?P<action>.*)\[(?P<val>\d+)\] (?:(?P<start>begin)|end))"},
              {"cpu_frequency_limits", R"(min=(?P<min_freq>\d+) max=(?P<max_freq>\d+) cpu_id=(?P<cpu_id>\d+))"},
              {"gpu_frequency", R"((?:state|gpu_freq)=(?P<state>\d+)\S* gpu_id=(?P<gpu_id>\d+))"},
              {"lowmemory_kill", R"((?P<comm>.*) \((?P<pid>\d+)\))"},
              {"cpuhp_enter", R"(cpu: *(?P<cpu>\d+) target: *(?P<target>\d+) step: *(?P<idx>\d+))"},
              {"cpuhp_exit", R"( ?cpu: *(?P<cpu>\d+) +state: *(?P<state>\d+) step: *(?P<idx>\d+))"},
              {"netif_receive_skb", R"(dev=(?P<name>\S+) .*len=(?P<len>\d+))"},
              {"net_dev_xmit", R"(dev=(?P<name>\S+) .*len=(?P<len>\d+) rc=(?P<rc>\d+))"},
              {"rss_stat",
               R"((?:mm_id=(?P<mm_id>\d+) curr=(?P<curr>\d) )?(?:member|type)=(?P<member>\w+) size=(?P<size>-?\d+))"}})
            patterns.try_emplace(name, pattern, RE2::Latin1);
        return patterns;
    }();
    const auto found = kPatterns.find(event);
    return found != kPatterns.end() ? &found->second : nullptr;
}

std::optional<ArgValue> numberOf(std::string_view text) {
    static const std::map<std::string_view, std::int64_t> kWords{
        {"begin", 1}, {"MM_FILEPAGES", 0}, {"MM_ANONPAGES", 1}, {"MM_SWAPENTS", 2}, {"MM_SHMEMPAGES", 3}};
    if (const auto number = parseWhole<std::int64_t>(text)) return ArgValue::ofInt(*number);
    const bool isHex = text.starts_with("0x");
    if (const auto number = parseWhole<std::uint64_t>(text.substr(isHex ? 2 : 0), isHex ? 16 : 10))
        return ArgValue::ofUnsigned(*number);
    return kWords.contains(text) ? std::optional(ArgValue::ofInt(kWords.at(text))) : std::nullopt;
}

/// Where the next ` field=` starts.
std::size_t nextPair(std::string_view text, std::size_t from) {
    for (std::size_t equals = text.find('=', from); equals != std::string_view::npos;
         equals = text.find('=', equals + 1)) {
        const std::size_t start =
            equals == 0
                ? 0
                : text.find_last_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", equals - 1) +
                      1;
        if (start < equals && start >= from && (start == 0 || text[start - 1] == ' ')) return start;
    }
    return text.size();
}

}  // namespace

std::vector<Arg> fieldsOf(const Line& line, TraceBuilder& builder, std::uint64_t offset) {
    std::vector<Arg> fields;
    const auto add = [&](std::string_view name, std::string_view text) {
        const std::optional<ArgValue> number = numberOf(text);
        fields.push_back(
            {builder.intern(name), number ? *number : ArgValue::ofText(builder.internBytes(text, offset))});
    };
    std::array<re2::StringPiece, 8> groups;
    const RE2* const pattern = patternOf(line.event);
    if (pattern != nullptr && pattern->Match({line.text.data(), line.text.size()}, 0, line.text.size(),
                                             RE2::ANCHOR_START, groups.data(), groups.size())) {
        for (const auto& [index, name] : pattern->CapturingGroupNames()) {
            if (const re2::StringPiece text = groups[static_cast<std::size_t>(index)]; !text.empty())
                add(name, {text.data(), text.size()});
        }
        // As a program gets a device's number, and as Perfetto records it.
        if (line.event.starts_with("block_"))
            fields.push_back(
                {builder.intern("dev"), ArgValue::ofUnsigned(fields[0].value.bits << 8 | (fields[1].value.bits & 0xFF) |
                                                             (fields[1].value.bits >> 8) << 20)});
        return fields;
    }
    std::size_t start = nextPair(line.text, 0);
    if (start > 0) add("text", trimmed(line.text.substr(0, start)));
    while (start < line.text.size()) {
        const std::size_t equals = line.text.find('=', start);
        const std::size_t end = nextPair(line.text, equals + 1);
        std::string_view value = trimmed(line.text.substr(equals + 1, end - equals - 1));
        if (value.ends_with(',')) value.remove_suffix(1);
        add(line.text.substr(start, equals - start), value);
        start = end;
    }
    return fields;
}

}  // namespace zs::systrace
