#include "core/formats/systrace/line.h"

#include "core/base/numbers.h"
#include "core/formats/system/recording.h"

namespace zs::systrace {
namespace {

/// What comes before the core's number.
bool parseTask(std::string_view text, Line& line) {
    text = trimmed(text);
    line.tgid.reset();
    if (const std::size_t open = text.ends_with(')') ? text.rfind('(') : std::string_view::npos;
        open != std::string_view::npos) {
        line.tgid = parseWhole<std::int64_t>(trimmed(text.substr(open + 1, text.size() - open - 2)));
        text = trimmed(text.substr(0, open));
    }
    const std::size_t dash = text.rfind('-');
    const auto tid = dash == std::string_view::npos ? std::nullopt : parseWhole<std::int64_t>(text.substr(dash + 1));
    line.task = text.substr(0, dash);
    line.tid = tid.value_or(0);
    return tid.has_value();
}

/// What comes after it.
bool parseEvent(std::string_view text, Line& line) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos || !text.starts_with(' ')) return false;
    const std::string_view stamp = text.substr(0, colon);
    std::string_view number = stamp.substr(stamp.rfind(' ') + 1);
    // Some kernels leave no space after the flags.
    if (number.size() == trimmed(stamp).size())
        number.remove_prefix(std::min(number.find_first_of("-0123456789"), number.size()));
    // The third flag is a letter in a hard, soft or non-maskable interrupt.
    const std::string_view flags = trimmed(stamp.substr(0, stamp.size() - number.size()));
    line.inInterrupt = flags.size() > 2 && std::string_view("HhsZz").find(flags[2]) != std::string_view::npos;
    // The kernel writes seconds with a point, and the count of any other clock without.
    line.isTicks = number.find_first_of(".,") == std::string_view::npos;
    const auto time = parseScaledDecimal(number, line.isTicks ? 0 : 9);
    text = trimmed(text.substr(colon + 1));
    const std::size_t end = text.find(':');
    if (!time || end == std::string_view::npos) return false;
    line.time = *time;
    line.event = text.substr(0, end);
    line.text = trimmed(text.substr(end + 1));
    return true;
}

}  // namespace

std::optional<Line> parseLine(std::string_view text) {
    // A thread's name may hold brackets too, but it is short.
    const std::string_view head = text.substr(0, 160);
    Line line;
    for (std::size_t open = head.find('['); open != std::string_view::npos; open = head.find('[', open + 1)) {
        const std::size_t close = head.find(']', open);
        if (close == std::string_view::npos) break;
        const auto cpu = parseWhole<std::uint16_t>(head.substr(open + 1, close - open - 1));
        if (!cpu || *cpu >= system::kMaxCores || !parseTask(head.substr(0, open), line) ||
            !parseEvent(text.substr(close + 1), line))
            continue;
        line.cpu = *cpu;
        return line;
    }
    return std::nullopt;
}

}  // namespace zs::systrace
