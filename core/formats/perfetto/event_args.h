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
    /// Its file, function and line, each after `prefix`.
    void addSourceLocation(std::string_view prefix, std::string_view location);
    [[nodiscard]] std::span<const Arg> list() const { return args_; }

private:
    void addNamed(std::string_view annotation, int depth);
    void addValue(std::string_view annotation, int depth);
    void addOldStyleValue(std::string_view nested, int depth);
    /// Calls `add` with `part` at the end of the key.
    template <class Add>
    void under(std::string_view part, int depth, Add add);
    void push(ArgValue value) { args_.push_back({context_.intern(key_), value}); }
    ArgValue text(std::string_view bytes) { return ArgValue::ofText(context_.intern(bytes)); }

    Context& context_;
    std::string key_;
    std::vector<Arg> args_;
};

}  // namespace zs::perfetto
