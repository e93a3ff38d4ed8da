#pragma once

#include <optional>
#include <string_view>

#include "core/base/text.h"
#include "core/base/time.h"

namespace zs::systrace {

/// `task-tid (tgid) [cpu] flags seconds: event: text`, where the tgid and the flags may be absent.
struct Line {
    std::string_view task;
    std::int64_t tid = 0;
    std::optional<std::int64_t> tgid;
    std::uint16_t cpu = 0;
    Nanos time = 0;
    bool isTicks = false;  ///< The time was a whole number, of a clock that the file does not name.
    bool inInterrupt = false;
    std::string_view event;
    std::string_view text;
};

std::optional<Line> parseLine(std::string_view text);

}  // namespace zs::systrace
