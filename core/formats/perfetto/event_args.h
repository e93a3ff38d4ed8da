#pragma once

#include "core/formats/perfetto/context.h"

namespace zs::perfetto {

/// Gathers the arguments of one track event, under the keys that Perfetto gives them.
class EventArgs {
public:
    explicit EventArgs(Context& context) : context_(context) {}

    void clear() { args_.clear(); }
    void add(std::string_view key, std::int64_t value) { args_.push_back(context_.arg(key, ArgValue::ofInt(value))); }
    void addAnnotation(std::string_view annotation);
    enum class LocationOf : std::uint8_t { Source, Task, Log };
    void addSourceLocation(LocationOf owner, const Location& location);
    [[nodiscard]] std::span<const Arg> list() const { return args_; }

private:
    /// How a key goes on from its parent's.
    enum class Step : std::uint8_t { Name, OldStyleName, Element };

    void addNamed(StringId parent, std::string_view annotation, int depth);
    void addValue(StringId key, std::string_view annotation, int depth);
    void addOldStyleValue(StringId key, std::string_view nested, int depth);
    /// `part` is a StringId or an index. Nothing if that would nest too deep.
    std::optional<StringId> keyUnder(StringId parent, Step step, std::uint32_t part, int depth);
    ArgValue text(std::string_view bytes) { return ArgValue::ofText(context_.intern(bytes)); }

    Context& context_;
    StringId root_{};
    absl::flat_hash_map<std::tuple<StringId, Step, std::uint32_t>, StringId> keys_;
    std::array<std::array<StringId, 3>, 3> locationKeys_{};
    std::vector<Arg> args_;
};

}  // namespace zs::perfetto
