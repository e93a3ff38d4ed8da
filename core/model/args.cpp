#include "core/model/args.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/core.h>

#include <cstring>

#include "core/base/varint.h"

namespace zs {
namespace {
constexpr unsigned kTypeBits = 3;
}

std::optional<double> ArgValue::number() const {
    switch (type) {
        case ArgType::Bool:
        case ArgType::Unsigned: return static_cast<double>(bits);
        case ArgType::Int: return static_cast<double>(static_cast<std::int64_t>(bits));
        case ArgType::Real: return std::bit_cast<double>(bits);
        default: return std::nullopt;
    }
}

std::string ArgValue::toString(const StringTable& strings) const {
    switch (type) {
        case ArgType::Bool: return bits != 0 ? "true" : "false";
        case ArgType::Int: return std::to_string(static_cast<std::int64_t>(bits));
        case ArgType::Unsigned: return std::to_string(bits);
        case ArgType::Real: return fmt::format("{}", std::bit_cast<double>(bits));
        case ArgType::Text: return std::string(strings[static_cast<StringId>(bits)]);
        default: return "null";
    }
}

std::string_view shortKey(std::string_view key) {
    for (const std::string_view prefix : {"args.", "debug."}) {
        if (key.starts_with(prefix)) return key.substr(prefix.size());
    }
    return key;
}

ArgsId ArgTable::add(std::span<const Arg> args) {
    if (args.empty()) return ArgsId::None;
    const std::size_t room = (2 * args.size() + 1) * kMaxVarintBytes;
    if (scratch_.size() < room) scratch_.resize(room);
    std::uint8_t* out = scratch_.data();
    putVarint(out, args.size());
    for (const auto& [key, value] : args) {
        if (raw(key) >= keyNumbers_.size()) keyNumbers_.resize(raw(key) + 1);
        std::uint32_t& number = keyNumbers_[raw(key)];
        if (number == 0) {
            keys_.push_back(key);
            number = static_cast<std::uint32_t>(keys_.size());
        }
        putVarint(out, std::uint64_t{number - 1} << kTypeBits | raw(value.type));
        if (value.type == ArgType::Real) {
            std::memcpy(out, &value.bits, sizeof value.bits);
            out += sizeof value.bits;
        } else {
            putVarint(out, zigzag(static_cast<std::int64_t>(value.bits)));
        }
    }
    return static_cast<ArgsId>(bytes_.append({scratch_.data(), out}) + 1);
}

template <class Visitor>
void ArgTable::visit(ArgsId id, Visitor visitor) const {
    if (id == ArgsId::None) return;
    const std::uint8_t* in = bytes_.at(raw(id) - 1, kMaxVarintBytes);
    const std::uint64_t count = takeVarint(in);
    in = bytes_.at(raw(id) - 1, (2 * count + 1) * kMaxVarintBytes);
    for (std::uint64_t left = takeVarint(in); left > 0; --left) {
        const std::uint64_t head = takeVarint(in);
        ArgValue value{.type = static_cast<ArgType>(head & ((1U << kTypeBits) - 1))};
        if (value.type == ArgType::Real) {
            std::memcpy(&value.bits, in, sizeof value.bits);
            in += sizeof value.bits;
        } else {
            value.bits = static_cast<std::uint64_t>(unzigzag(takeVarint(in)));
        }
        visitor(Arg{keys_[head >> kTypeBits], value});
    }
}

ArgsId ArgTable::merge(ArgsId first, ArgsId second) {
    if (first == ArgsId::None) return second;
    if (second == ArgsId::None) return first;
    absl::flat_hash_set<StringId> replaced;
    visit(second, [&](const Arg& arg) { replaced.insert(arg.key); });
    std::vector<Arg> merged;
    visit(first, [&](const Arg& arg) {
        if (!replaced.contains(arg.key)) merged.push_back(arg);
    });
    visit(second, [&](const Arg& arg) { merged.push_back(arg); });
    return add(merged);
}

std::vector<Arg> ArgTable::list(ArgsId id) const {
    std::vector<Arg> args;
    visit(id, [&](const Arg& arg) { args.push_back(arg); });
    return args;
}

std::optional<ArgValue> ArgTable::find(ArgsId id, StringId key) const {
    std::optional<ArgValue> found;
    visit(id, [&](const Arg& arg) {
        if (arg.key == key) found = arg.value;
    });
    return found;
}

}  // namespace zs
