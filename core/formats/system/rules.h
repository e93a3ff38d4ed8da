#pragma once

#include <span>

#include "core/model/trace.h"

namespace zs::system {

/// What an event with named fields becomes. In its texts, `{field}` is a field's value, `{field:list}` its name in a
/// list of names.txt, and `{cpu}` the core.
struct Rule {
    enum class Does : std::uint8_t {
        Begin,  ///< It ends any open zone of its type there, whose end was lost.
        BeginInside,
        BeginOnce,  ///< A second before the end only counts, and needs an end of its own.
        End,
        Start,  ///< Of a zone that may overlap others. `value` tells which.
        Finish,
        Abandon,  ///< The same if it is open, which it need not be.
        Whole,  ///< `value` is its duration.
        Instant,
        Set,  ///< A counter, to the field `value`. An event without that field sets nothing.
        Sum,  ///< To the sum of its values so far.
        Change,  ///< To the change since the last value.
    };
    enum class On : std::uint8_t {
        System,
        Core,  ///< The field `owner`, or else where it happened. So too for the next two, whose owner is a tid.
        Thread,
        Process,
        ProcessById,  ///< Its owner is a pid.
        MemoryOwner,  ///< The process whose `mm_id` it has.
        Gpu,
    };

    std::string_view event;
    Does does;
    On on;
    std::string_view type;  ///< Perfetto's word for such a track.
    std::string_view track;  ///< Its name; empty for the thread's own.
    std::string_view name = {};  ///< The zone's.
    std::string_view value = {};
    std::string_view owner = {};
    std::string_view when =
        {};  ///< `field=value` or `field!=value`, with spaces between several. An absent field is 0.
    std::string_view dimensions = {};  ///< The track's arguments, with spaces between: `name=field`, or just `field`.
    std::string_view category = {};
    double scale = 1;
    std::string_view unit = {};
};

std::span<const Rule> rules();

}  // namespace zs::system
