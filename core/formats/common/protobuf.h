#pragma once

#include <array>
#include <bit>
#include <protozero/pbf_reader.hpp>
#include <string_view>

#include "core/base/varint.h"

// All of these throw protozero::exception on damaged bytes.
namespace zs::proto {

/// One field of a message. Asked for as the wrong type, it is 0 or empty.
struct Field {
    std::uint32_t id = 0;  ///< 0 if the field is absent.
    bool isBytes = false;
    std::uint64_t number = 0;
    std::string_view bytes;

    explicit operator bool() const { return id != 0; }
    [[nodiscard]] std::int64_t integer() const { return static_cast<std::int64_t>(number); }
    [[nodiscard]] std::int64_t int32() const { return static_cast<std::int32_t>(number); }
    [[nodiscard]] double real() const { return std::bit_cast<double>(number); }
};

template <class Visit>
void forEachField(std::string_view message, Visit visit) {
    for (protozero::pbf_reader reader(message.data(), message.size()); reader.next();) {
        Field field{.id = reader.tag()};
        switch (reader.wire_type()) {
            case protozero::pbf_wire_type::varint: field.number = reader.get_uint64(); break;
            case protozero::pbf_wire_type::fixed64: field.number = reader.get_fixed64(); break;
            case protozero::pbf_wire_type::fixed32: field.number = reader.get_fixed32(); break;
            default: {
                const protozero::data_view view = reader.get_view();
                field.bytes = {view.data(), view.size()};
                field.isBytes = true;
            }
        }
        visit(field);
    }
}

/// A message's fields up to number `Last`, by number. Of a repeated one, the last.
template <std::size_t Last>
std::array<Field, Last + 1> fieldsOf(std::string_view message) {
    std::array<Field, Last + 1> fields;
    forEachField(message, [&](const Field& field) {
        if (field.id <= Last) fields[field.id] = field;
    });
    return fields;
}

template <std::uint32_t Number>
Field fieldOf(std::string_view message) {
    Field found;
    forEachField(message, [&](const Field& field) {
        if (field.id == Number) found = field;
    });
    return found;
}

/// Calls `visit(bytes)` for each field of that number.
template <class Visit>
void forEachMessage(std::string_view message, std::uint32_t number, Visit visit) {
    forEachField(message, [&](const Field& field) {
        if (field.id == number) visit(field.bytes);
    });
}

/// The values in a field of a repeated integer, which may be packed or not.
template <class Visit>
void forEachVarint(const Field& field, Visit visit) {
    if (!field.isBytes) return visit(field.number);
    const auto* in = reinterpret_cast<const std::uint8_t*>(field.bytes.data());
    for (const auto* end = in + field.bytes.size(); static_cast<std::size_t>(end - in) >= kMaxVarintBytes;)
        visit(takeVarint(in));
    const char* at = reinterpret_cast<const char*>(in);
    for (const char* end = field.bytes.data() + field.bytes.size(); at != end;)
        visit(protozero::decode_varint(&at, end));
}

/// The same for fixed64 and double.
template <class Visit>
void forEachFixed(const Field& field, Visit visit) {
    if (!field.isBytes) return visit(field.number);
    if (field.bytes.size() % 8 != 0) throw protozero::invalid_length_exception();
    using Iterator = protozero::const_fixed_iterator<std::uint64_t>;
    for (Iterator at(std::to_address(field.bytes.begin())); at != Iterator(std::to_address(field.bytes.end())); ++at)
        visit(*at);
}

}  // namespace zs::proto
