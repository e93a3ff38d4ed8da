#pragma once

// A record declares its columns once:
//
//     static void describe(auto&& column) {
//         column("ts", &Crash::time, kSortedTime);
//         column("reason", &Crash::reason);
//     }
//
// Saving, loading, checking, cutting and merging all walk that declaration. Files hold the names, so a name must keep
// its meaning; columns may be added, and an older file then gives the member's default.

#include <array>
#include <bit>
#include <cassert>
#include <optional>
#include <protozero/varint.hpp>
#include <string>
#include <vector>

#include "core/base/time.h"
#include "core/model/ids.h"

namespace zs {

struct IgnoreColumns {
    void operator()(std::string_view /*name*/, auto /*member*/, Role /*role*/ = {}) const {}
};

template <class T>
concept Described = requires { std::remove_const_t<T>::describe(IgnoreColumns()); };

template <class T>
inline constexpr bool kIsOptional = false;
template <class T>
inline constexpr bool kIsOptional<std::optional<T>> = true;

/// Any one value as 64 bits. An optional is 0 for none, and otherwise its zigzagged value plus 1.
template <class T>
std::uint64_t toBits(const T& value) {
    if constexpr (kIsOptional<T>)
        return value ? protozero::encode_zigzag64(static_cast<std::int64_t>(toBits(*value))) + 1 : 0;
    else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) return static_cast<std::uint64_t>(value);
    else if constexpr (sizeof(T) == 1) return std::bit_cast<std::uint8_t>(value);
    else if constexpr (sizeof(T) == 4) return std::bit_cast<std::uint32_t>(value);
    else return std::bit_cast<std::uint64_t>(value);
}

template <class T>
T fromBits(std::uint64_t bits) {
    if constexpr (kIsOptional<T>)
        return bits == 0 ? T() : fromBits<typename T::value_type>(protozero::decode_zigzag64(bits - 1));
    else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) return static_cast<T>(bits);
    else if constexpr (sizeof(T) == 1) return std::bit_cast<T>(static_cast<std::uint8_t>(bits));
    else if constexpr (sizeof(T) == 4) return std::bit_cast<T>(static_cast<std::uint32_t>(bits));
    else return std::bit_cast<T>(bits);
}

/// What a column holds. From String on, it refers to a row of another table.
enum class Holds : std::uint8_t {
    Number,
    Real,
    Args,
    String,
    Site,
    Stack,
    Frame,
    Module,
    SampleSet,
    Process,
    Track,
    SystemThread
};

template <class T>
inline constexpr Holds kHolds = Holds::Number;
// clang-format off
template <class T> inline constexpr Holds kHolds<std::optional<T>> = kHolds<T>;
template <> inline constexpr Holds kHolds<double> = Holds::Real;
template <> inline constexpr Holds kHolds<ArgsId> = Holds::Args;
template <> inline constexpr Holds kHolds<StringId> = Holds::String;
template <> inline constexpr Holds kHolds<SiteId> = Holds::Site;
template <> inline constexpr Holds kHolds<StackId> = Holds::Stack;
template <> inline constexpr Holds kHolds<FrameId> = Holds::Frame;
template <> inline constexpr Holds kHolds<ModuleId> = Holds::Module;
template <> inline constexpr Holds kHolds<SampleSetId> = Holds::SampleSet;
template <> inline constexpr Holds kHolds<ProcessId> = Holds::Process;
template <> inline constexpr Holds kHolds<TrackId> = Holds::Track;
template <> inline constexpr Holds kHolds<SystemThreadId> = Holds::SystemThread;
// clang-format on

/// One column, for code that treats all tables alike.
struct ColumnSpec : Role {
    Holds holds = Holds::Number;
    bool isOptional = false;
    std::string name;  ///< A member that is a record gives several columns, such as `issued.start`.
    std::uint64_t usual = 0;  ///< The member's default, which packs to nothing.
    std::size_t offset = 0;  ///< In bytes, in the record; as is the width.
    std::size_t width = 0;

    /// Nothing for an optional with no value, a reference to nothing and an end that never came.
    [[nodiscard]] std::optional<std::int64_t> valueOf(std::uint64_t bits) const {
        if (isOptional) return fromBits<std::optional<std::int64_t>>(bits);
        if ((mayBeNone && bits == UINT32_MAX) || (isEnd && bits == kNoEnd)) return std::nullopt;
        return bits;
    }
    [[nodiscard]] std::uint64_t bitsOf(std::optional<std::int64_t> value) const {
        return isOptional ? toBits(value) : toBits(value.value_or(isEnd ? kNoEnd : UINT32_MAX));
    }
};

inline constexpr std::size_t kMostColumns = 24;
/// One row, as toBits() gives each column.
using Cells = std::array<std::uint64_t, kMostColumns>;

struct Schema {
    std::vector<ColumnSpec> columns;
    std::size_t rowBytes = 0;

    [[nodiscard]] std::optional<std::size_t> sortedBy() const;
    /// From the row's first time to its last. A row with none holds for all time.
    [[nodiscard]] TimeRange timeOf(const Cells& row) const;
};

template <class T>
ColumnSpec columnSpec(Role role) {
    return {std::same_as<T, bool> ? upTo(true) : role, kHolds<T>, kIsOptional<T>};
}

/// Calls `visit` with each value of a row, in the order of its columns.
template <class Row, class Visit>
void forEachValue(Row& row, Visit&& visit) {
    if constexpr (Described<Row>)
        Row::describe([&](std::string_view, auto member, Role = {}) { forEachValue(row.*member, visit); });
    else visit(row);
}

template <class Row>
Cells cellsOf(const Row& row) {
    Cells cells;
    std::size_t column = 0;
    forEachValue(row, [&](const auto& value) { cells[column++] = toBits(value); });
    return cells;
}

template <class Row>
Row rowOf(const Cells& cells) {
    Row row{};
    std::size_t column = 0;
    forEachValue(row, [&]<class T>(T& value) { value = fromBits<T>(cells[column++]); });
    return row;
}

template <class T>
void addColumns(Schema& schema, const void* row, const T& value, const std::string& name, Role role) {
    if constexpr (Described<T>) {
        T::describe([&](std::string_view own, auto member, Role ownRole = {}) {
            addColumns(schema, row, value.*member, name + (name.empty() ? "" : ".") + std::string(own), ownRole);
        });
    } else {
        ColumnSpec& column = schema.columns.emplace_back(columnSpec<T>(role));
        column.name = name.empty() ? "value" : name;
        column.usual = toBits(value);
        column.offset = static_cast<std::size_t>(reinterpret_cast<const char*>(&value) - static_cast<const char*>(row));
        column.width = sizeof(T);
        assert(schema.columns.size() <= kMostColumns);
    }
}

/// For a record whose members are all single values, or for one such value.
template <class Row>
const Schema& schemaOf() {
    static const Schema schema = [] {
        Schema own{.rowBytes = sizeof(Row)};
        const Row row{};
        addColumns(own, &row, row, {}, {});
        return own;
    }();
    return schema;
}

}  // namespace zs
