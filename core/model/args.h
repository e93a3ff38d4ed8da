#pragma once

#include <bit>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/byte_heap.h"
#include "core/model/ids.h"
#include "core/model/string_table.h"

namespace zs {

enum class ArgType : std::uint8_t { Null, Bool, Int, Unsigned, Real, Text };

/// One typed value. Unsigned is only for what Int cannot hold, so equal integers compare equal.
struct ArgValue {
    ArgType type = ArgType::Null;
    std::uint64_t bits = 0;

    static ArgValue ofInt(std::int64_t value) { return {ArgType::Int, static_cast<std::uint64_t>(value)}; }
    static ArgValue ofUnsigned(std::uint64_t value) {
        return {value > INT64_MAX ? ArgType::Unsigned : ArgType::Int, value};
    }
    static ArgValue ofBool(bool value) { return {ArgType::Bool, value ? 1U : 0U}; }
    static ArgValue ofReal(double value) { return {ArgType::Real, std::bit_cast<std::uint64_t>(value)}; }
    static ArgValue ofText(StringId text) { return {ArgType::Text, raw(text)}; }
    /// Nothing for text and null.
    [[nodiscard]] std::optional<double> number() const;
    [[nodiscard]] std::string toString(const StringTable& strings) const;
    bool operator==(const ArgValue&) const = default;
};

/// The key is a flattened path, such as `args.shape[0]`.
struct Arg {
    StringId key{};
    ArgValue value;
    bool operator==(const Arg&) const = default;
};

// How many instructions a zone's thread had run as it began and as it ended, or else in between.
inline constexpr std::string_view kInstructionsAtBegin = "instructions.begin";
inline constexpr std::string_view kInstructionsAtEnd = "instructions.end";
inline constexpr std::string_view kInstructionsInside = "instructions.inside";

/// A key as the user sees it: without the `args.` or `debug.` that a format puts before all of the program's own.
std::string_view shortKey(std::string_view key);

/// Lists of arguments, at about 3 bytes an argument.
class ArgTable {
public:
    ArgsId add(std::span<const Arg> args);
    /// All of `first` and `second`; where both have a key, the second wins.
    ArgsId merge(ArgsId first, ArgsId second);

    [[nodiscard]] std::vector<Arg> list(ArgsId id) const;
    [[nodiscard]] std::optional<ArgValue> find(ArgsId id, StringId key) const;
    /// Every key in use, in order of first use.
    [[nodiscard]] std::span<const StringId> keys() const { return keys_; }

    static void describe(auto&& column) {
        column("keys", &ArgTable::keys_);
        column("bytes", &ArgTable::bytes_);
    }

private:
    template <class Visitor>
    void visit(ArgsId id, Visitor visitor) const;

    ByteHeap bytes_;
    std::vector<StringId> keys_;
    BigVector<std::uint32_t> keyNumbers_;  // by StringId: position in keys_ plus 1, which packs smaller
    std::vector<std::uint8_t> scratch_;
};

}  // namespace zs
