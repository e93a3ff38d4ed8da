#include <array>

#include "core/sql/catalog.h"

namespace zs::sql {
namespace {

enum ArgColumn : std::uint8_t { ArgId, Set, FlatKey, Key, IntValue, StringValue, RealValue, ValueType, DisplayValue };

/// A row's number is its set's id, and then this many bits for its place in the set.
constexpr unsigned kPlaceBits = 26;

/// `a.b[2].c` becomes `a.b.c`.
std::string withoutIndexes(std::string_view key) {
    std::string flat;
    for (std::size_t at = 0; at < key.size(); ++at) {
        const std::size_t end = key[at] == '[' ? key.find_first_not_of("0123456789", at + 1) : at;
        if (end > at + 1 && end < key.size() && key[end] == ']') at = end;
        else flat += key[at];
    }
    return flat;
}

class ArgReader final : public Reader {
public:
    explicit ArgReader(const Catalog& catalog) : catalog_(catalog) {}

    void narrow(std::span<const Limit> limits, std::vector<RowRange>& out) override {
        const RowRange sets = limits[Set].cut({0, catalog_.argSetCount});
        if (sets.first < sets.last)
            out.push_back(limits[ArgId].cut({sets.first << kPlaceBits, sets.last << kPlaceBits}));
    }

    Row seek(RowRange rows) override {
        for (row_ = rows.first; row_ < rows.last; row_ = (set_.value_or(0) + 1) << kPlaceBits) {
            if (set_ != row_ >> kPlaceBits) args_ = catalog_.argsOf(set_.emplace(row_ >> kPlaceBits));
            if (place() < args_.size()) return row_;
        }
        return rows.last;
    }

    Value cell(std::size_t column) override {
        constexpr std::array<std::string_view, 6> kTypeNames{"null", "bool", "int", "uint", "real", "string"};
        const auto& [key, value] = args_[place()];
        const StringTable& strings = catalog_.trace.strings;
        switch (column) {
            case ArgId: return whole(row_);
            case Set: return whole(set_);
            case FlatKey: return withoutIndexes(key);
            case Key: return key;
            case IntValue: return value.number() && value.type != ArgType::Real ? whole(value.bits) : Value();
            case StringValue:
                return value.type == ArgType::Text ? Value(strings[static_cast<StringId>(value.bits)]) : Value();
            case RealValue: return value.type == ArgType::Real ? Value(std::bit_cast<double>(value.bits)) : Value();
            case ValueType: return kTypeNames[raw(value.type)];
            default: return value.type == ArgType::Null ? Value() : Value(value.toString(strings));
        }
    }

private:
    [[nodiscard]] std::size_t place() const { return row_ & ((Row{1} << kPlaceBits) - 1); }

    const Catalog& catalog_;
    Row row_ = 0;
    std::optional<std::uint64_t> set_;
    std::vector<NamedArg> args_;
};

class ArgsTable final : public Table {
public:
    explicit ArgsTable(const Catalog& catalog) : catalog_(catalog) {
        using enum Type;
        name = "args";
        expectedRows = 4 * static_cast<double>(catalog.argSetCount);
        columns = {{"id", Integer, Access::Unique},
                   {"arg_set_id", Integer, Access::Few},
                   {"flat_key", Text},
                   {"key", Text},
                   {"int_value"},
                   {"string_value", Text},
                   {"real_value", Real},
                   {"value_type", Text},
                   {"display_value", Text}};
    }
    std::unique_ptr<Reader> open() override { return std::make_unique<ArgReader>(catalog_); }

private:
    const Catalog& catalog_;
};

}  // namespace

void addArgTable(Catalog& catalog) { catalog.tables.push_back(std::make_shared<ArgsTable>(catalog)); }

}  // namespace zs::sql
