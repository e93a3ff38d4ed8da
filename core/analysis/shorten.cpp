#include "core/analysis/shorten.h"

#include <algorithm>
#include <cctype>

#include "core/analysis/signature.h"

namespace zs {
namespace {

constexpr std::size_t kMaxCuts = 16;

/// Where a normalised name may be cut: after its return type and after each scope. Nothing inside brackets
/// is cut, nor a lambda or an operator's name.
std::vector<std::size_t> cutPoints(std::string_view name) {
    std::vector<std::size_t> cuts;
    bool inReturnType = true;
    int depth = 0;
    for (std::size_t i = 0; i + 1 < name.size(); ++i) {
        const std::string_view rest = name.substr(i);
        const bool startsWord = i == 0 || !isIdentifier(name[i - 1]);
        const bool isOperator =
            startsWord && rest.starts_with("operator") && (rest.size() == 8 || !isIdentifier(rest[8]));
        if (isOperator || rest.starts_with("<lambda") || rest.starts_with("{lambda") || rest.starts_with("(lambda"))
            break;
        if (rest.starts_with("()")) inReturnType = false;
        if (rest[0] == '(' || rest[0] == '[' || rest[0] == '{' || rest[0] == '`') ++depth;
        if (rest[0] == ')' || rest[0] == ']' || rest[0] == '}' || rest.starts_with("'::"))
            depth = std::max(depth - 1, 0);
        if (depth != 0) continue;
        if (rest[0] == ' ' && inReturnType) cuts.assign(1, i + 1);
        // A Rust closure has no name but its function's.
        if (rest.starts_with("::{{") || rest.starts_with("::{closure")) break;
        if (rest.starts_with("::") && rest.size() > 2) cuts.push_back(++i + 1);
    }
    if (cuts.size() > kMaxCuts) cuts.erase(cuts.begin(), cuts.end() - kMaxCuts);
    return cuts;
}

/// After each folder of `a/b/c.py(40): run`, and at its function; or after each part of `game.world.step`.
std::vector<std::size_t> tailStarts(std::string_view name) {
    const std::string_view head = name.substr(0, name.find_first_of(" (<?"));
    const bool isPath = head.find_first_of("/\\") != std::string_view::npos;
    const bool isDotted = !isPath && std::ranges::count(head, '.') >= 2;
    std::vector<std::size_t> cuts;
    for (std::size_t i = 2; i + 3 <= head.size(); ++i) {
        const bool startsWord = std::isalpha(static_cast<unsigned char>(head[i])) != 0;
        if (isPath ? head[i - 1] == '/' || head[i - 1] == '\\' : isDotted && head[i - 1] == '.' && startsWord)
            cuts.push_back(i);
    }
    const std::size_t function = name.find("): ", head.size());
    if (function != std::string_view::npos && name[head.size()] == '(' && function + 3 < name.size())
        cuts.push_back(function + 3);
    if (cuts.size() > kMaxCuts) cuts.erase(cuts.begin(), cuts.end() - kMaxCuts);
    return cuts;
}

std::string lettersOf(std::string_view text) {
    std::string letters;
    for (const char c : text) {
        if (std::isalpha(static_cast<unsigned char>(c)) != 0) letters += static_cast<char>(std::tolower(c));
    }
    return letters;
}

}  // namespace

std::optional<ShortenMode> parseShortenMode(std::string_view text) {
    const std::string wanted = lettersOf(text);
    for (std::size_t index = 0; index < kShortenModes.size(); ++index) {
        const ShortenModeName& mode = kShortenModes[index];
        if (wanted == lettersOf(mode.key) || wanted == lettersOf(mode.title)) return static_cast<ShortenMode>(index);
    }
    return std::nullopt;
}

std::string normalizeName(std::string_view name) { return bareSignature(name).value_or(std::string(name)); }

std::vector<std::string> shorterNames(std::string_view name, ShortenMode mode) {
    const std::optional<std::string> bare = mode == ShortenMode::Disabled ? std::nullopt : bareSignature(name);
    if (!bare) return {std::string(name)};
    const std::string& normalized = *bare;
    if (mode == ShortenMode::OnlyNormalize) return {normalized};
    std::vector<std::string> names;
    if (mode == ShortenMode::AsNeeded && normalized != name) names.emplace_back(name);
    names.push_back(normalized);
    for (const std::size_t cut : cutPoints(normalized)) names.push_back(normalized.substr(cut));
    if (mode == ShortenMode::Minimal) names.erase(names.begin(), names.end() - 1);
    return names;
}

std::vector<std::string> labelsFor(std::string_view name, ShortenMode mode) {
    std::vector<std::string> labels = shorterNames(name, mode);
    if (mode < ShortenMode::AsNeeded || labels.size() > 1 || labels[0] != name) return labels;
    for (const std::size_t cut : tailStarts(name)) labels.push_back("…" + std::string(name.substr(cut)));
    return labels;
}

}  // namespace zs
