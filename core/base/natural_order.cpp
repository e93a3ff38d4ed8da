#include "core/base/natural_order.h"

#include <absl/strings/ascii.h>

#include <algorithm>

namespace zs {

std::string naturalKey(std::string_view name) {
    std::string key;
    while (!name.empty()) {
        const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
        if (digits == 0) {
            key += absl::ascii_tolower(static_cast<unsigned char>(name.front()));
        } else {
            // A longer number is larger, so its length goes first.
            const std::size_t zeros = std::min(name.find_first_not_of('0'), digits);
            key.append({'0', static_cast<char>(std::min<std::size_t>(digits - zeros, 127))});
            key += name.substr(zeros, digits - zeros);
        }
        name.remove_prefix(std::max<std::size_t>(digits, 1));
    }
    return key;
}

std::string withoutNumbers(std::string_view name) {
    std::string letters(name);
    std::erase_if(letters, [](unsigned char c) { return absl::ascii_isdigit(c); });
    return letters;
}

}  // namespace zs
