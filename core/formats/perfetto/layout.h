#pragma once

#include "core/formats/perfetto/context.h"

namespace zs::perfetto {

/// The names of a message's fields, with which it is read as arguments.
class Layout {
public:
    /// As on a line of ftrace_events.txt, after the event's name. `.` is a float and `:` a double.
    explicit Layout(std::string_view words = {});
    void name(std::uint32_t number, std::string_view word);
    /// Saves looking up the names each time. It then serves only this trace.
    void bindTo(Context& context);

    /// A field with no name is `field_7`; but with `onlyNamed` it is left out.
    [[nodiscard]] std::vector<Arg> read(Context& context, std::string_view message, bool onlyNamed = false) const;

private:
    struct Word {
        char mark = 0;
        std::string name;
        std::optional<StringId> key;
    };

    absl::flat_hash_map<std::uint32_t, Word> words_;
};

}  // namespace zs::perfetto
