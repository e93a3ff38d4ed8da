#pragma once

#include <map>
#include <string>

#include "core/formats/tracy/wire/event_table.h"

namespace zs::test {

/// Writes what a Tracy client sends. A tick is a nanosecond, and times are given whole and not as differences.
class WireScript {
public:
    using Kind = tracy::wire::Kind;
    using Field = tracy::wire::Field;
    using Values = std::initializer_list<std::pair<Field, std::uint64_t>>;

    /// The welcome is the first thing to take().
    explicit WireScript(std::uint32_t protocol = 82, std::uint8_t flags = 0, std::string_view program = "game");

    /// The first event of the protocol that has these fields and takes exactly that.
    WireScript& add(Kind kind, Values values = {}, std::string_view bytes = {}, std::uint8_t takes = 0);
    WireScript& text(std::string_view text) { return add(Kind::Text, {}, text); }
    WireScript& thread(std::uint32_t tid) { return add(Kind::ThreadContext, {{Field::Thread, tid}}); }
    WireScript& begin(std::uint64_t time, std::uint64_t location) {
        return add(Kind::ZoneBegin, {{Field::Time, time}, {Field::Location, location}});
    }
    WireScript& end(std::uint64_t time) { return add(Kind::ZoneEnd, {{Field::Time, time}}); }
    WireScript& answer(Kind kind, std::uint64_t address, std::string_view text) {
        return add(kind, {{Field::Address, address}}, text);
    }
    /// Answers the oldest question about a location, and the one about its name that follows.
    WireScript& location(std::string_view name);
    WireScript& raw(std::string_view bytes);

    /// All that was added since the last time, in frames.
    std::string take();

private:
    void endFrame();

    const tracy::wire::Protocol& protocol_;
    std::vector<tracy::wire::EventLayout> events_;
    std::string frame_;
    std::string out_;
    std::array<std::uint64_t, 5> references_{};
    std::uint64_t nextAddress_ = 0x7000;
};

template <class... Numbers>
std::string bytesOf(Numbers... numbers) {
    return (std::string(reinterpret_cast<const char*>(&numbers), sizeof numbers) + ...);
}

}  // namespace zs::test
