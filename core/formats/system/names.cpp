#include "core/formats/system/names.h"

#include <absl/container/flat_hash_map.h>

#include "core/base/embedded.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

namespace zs::system {

std::string_view nameIn(std::string_view list, std::int64_t number) {
    static const auto kNames = [] {
        absl::flat_hash_map<std::pair<std::string_view, std::int64_t>, std::string_view> names;
        std::pair<std::string_view, std::int64_t> next;
        for (std::string_view text = embeddedFile("core/formats/system/names.txt"); !text.empty();) {
            for (std::string_view line = trimmed(takeUntil(text, '\n')); !line.empty() && line[0] != '#';) {
                const std::string_view word = takeUntil(line, ' ');
                if (word.ends_with(':')) next = {word.substr(0, word.size() - 1), 0};
                else if (const auto given = parseWhole<std::int64_t>(word)) next.second = *given;
                else names[std::exchange(next, {next.first, next.second + 1})] = word;
            }
        }
        return names;
    }();
    const auto found = kNames.find({list, number});
    return found != kNames.end() ? found->second : "";
}

}  // namespace zs::system
