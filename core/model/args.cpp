#include "core/model/args.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/core.h>

#include <cstring>
#include <protozero/varint.hpp>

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
            putVarint(out, protozero::encode_zigzag64(static_cast<std::int64_t>(value.bits)));
        }
    }
    return static_cast<ArgsId>(bytes_.append({scratch_.data(), out}) + 1);
}

template <class Visitor>
void ArgTable::visit(ArgsId id, Visitor visitor) const {
    if (id == ArgsId::None) return;
    // A list from a file may be anything, so each part is asked for where it lies.
    std::uint64_t offset = raw(id) - 1;
    const auto take = [&](bool isVarint) {
        const char* const start = reinterpret_cast<const char*>(bytes_.at(offset, kMaxVarintBytes));
        const char* at = start;
        std::uint64_t bits = 0;
        if (isVarint)
            bits =
                protozero::decode_varint(&at, start + std::min<std::uint64_t>(kMaxVarintBytes, bytes_.size() - offset));
        else std::memcpy(&bits, std::exchange(at, at + sizeof bits), sizeof bits);
        offset += static_cast<std::uint64_t>(at - start);
        return bits;
    };
    try {
        for (std::uint64_t left = take(true); left > 0; --left) {
            const std::uint64_t head = take(true);
            ArgValue value{.type = static_cast<ArgType>(head & ((1U << kTypeBits) - 1))};
            value.bits = value.type == ArgType::Real
                             ? take(false)
                             : static_cast<std::uint64_t>(protozero::decode_zigzag64(take(true)));
            if (head >> kTypeBits >= keys_.size() || value.type > ArgType::Text) bytes_.fail(offset);
            visitor(Arg{keys_[head >> kTypeBits], value});
        }
    } catch (const protozero::exception&) {
        bytes_.fail(offset);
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
    constexpr std::size_t kUsualMost = 8;
    std::vector<Arg> args;
    args.reserve(id == ArgsId::None ? 0 : kUsualMost);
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
