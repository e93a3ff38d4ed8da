#include "core/base/language.h"

#include <cstring>

#include "core/base/search.h"
#include "core/base/units.h"

namespace zs {
namespace {

/// A .mo file. gettext's own lookup would need the language's locale installed, and could not change while the
/// program runs. The header has the count of texts, and the places of two tables of lengths and offsets.
struct Catalogue {
    [[nodiscard]] std::uint32_t size() const { return file == nullptr ? 0 : number(8); }
    /// They are sorted.
    [[nodiscard]] std::string_view original(std::uint32_t index) const { return entry(number(12), index); }
    [[nodiscard]] std::string_view translation(std::uint32_t index) const { return entry(number(16), index); }

    [[nodiscard]] std::uint32_t number(std::uint32_t offset) const {
        std::uint32_t value = 0;
        std::memcpy(&value, file + offset, sizeof value);
        return value;
    }
    [[nodiscard]] std::string_view entry(std::uint32_t table, std::uint32_t index) const {
        return {file + number(table + 8 * index + 4), number(table + 8 * index)};
    }

    const char* file;
};

}  // namespace

std::string_view Language::operator()(std::string_view english) const {
    const Catalogue own{catalogue_};
    const std::uint32_t found =
        partitionPoint(0U, own.size(), [&](std::uint32_t index) { return own.original(index) < english; });
    // The empty text stands for the catalogue's own header.
    return found < own.size() && own.original(found) == english && !english.empty() ? own.translation(found) : english;
}

std::string Language::counted(std::uint64_t count, std::string_view noun) const {
    const std::string_view own = (*this)(noun);
    return own == noun ? formatCount(count, noun) : fmt::format("{} {}", formatCount(count), own);
}

std::vector<std::string_view> Language::translations() const {
    const Catalogue own{catalogue_};
    std::vector<std::string_view> all;
    all.reserve(own.size());
    for (std::uint32_t index = 0; index < own.size(); ++index) all.push_back(own.translation(index));
    return all;
}

}  // namespace zs
