#pragma once

#include "core/base/color.h"
#include "core/model/ids.h"
#include "core/model/tie.h"

namespace zs {

enum class Severity : std::uint8_t { Trace, Debug, Info, Warning, Error, Fatal };

enum class MessageKind : std::uint8_t {
    Text,
    Instant,  ///< An event of no length; the text is its name.
    AndroidLog,  ///< The category is its tag, and the text starts with that and ": ".
};

struct Message {
    Nanos time = 0;
    ArgsId args{};
    TrackId thread{};  ///< An instant event may be on another kind of track.
    StringId text{};
    Color color;
    StackId stack{};
    StringId category{};
    MessageKind kind = MessageKind::Text;
    Severity severity = Severity::Info;
    bool fromProfiler = false;  ///< The recorder wrote it, not the program.
    Tie tie;

    static void describe(auto&& column) {
        column("ts", &Message::time, kSortedTime);
        column("args", &Message::args);
        column("thread", &Message::thread);
        column("text", &Message::text);
        column("color", &Message::color);
        column("stack", &Message::stack);
        column("category", &Message::category);
        column("kind", &Message::kind, upTo(MessageKind::AndroidLog));
        column("severity", &Message::severity, upTo(Severity::Fatal));
        column("from_profiler", &Message::fromProfiler);
        column("tie", &Message::tie);
    }
};

}  // namespace zs
