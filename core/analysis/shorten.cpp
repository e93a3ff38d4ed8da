#include "core/analysis/shorten.h"

#include <algorithm>
#include <cctype>

namespace zs {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
/// A longer name is left alone: no signature is that long, and matching brackets is quadratic at worst.
constexpr std::size_t kMaxNameBytes = 16384;
constexpr std::size_t kMaxCuts = 16;

bool isIdentifier(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

/// The position of the bracket that closes the one `text` starts with.
std::size_t closerOf(std::string_view text) {
    const bool angles = text[0] == '<';
    int angleDepth = 0;
    int parenDepth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '(') ++parenDepth;
        else if (text[i] == ')') --parenDepth;
        else if (angles && parenDepth == 0 && text[i] == '<') ++angleDepth;
        else if (angles && parenDepth == 0 && text[i] == '>' && text[i - 1] != '-') --angleDepth;
        if (parenDepth < 0) break;
        if (angleDepth == 0 && parenDepth == 0) return i;
    }
    return kNone;
}

/// The length of `operator<<` or the like at the start of `text`, or 0.
std::size_t operatorLength(std::string_view text) {
    constexpr std::string_view kWord = "operator";
    if (!text.starts_with(kWord)) return 0;
    const std::size_t symbol = text.find_first_not_of(' ', kWord.size());
    if (symbol == kNone) return 0;
    if (text.substr(symbol).starts_with("()")) return symbol + 2;
    const std::size_t end = std::min(text.find_first_not_of("<>=!+-*/%&|^~,[]", symbol), text.size());
    if (end == symbol) return 0;
    return text.substr(end).starts_with(" <") ? end + 1 : end;
}

struct Normalized {
    std::string text;
    bool hasParameters = false;
};

Normalized emptyBrackets(std::string_view name) {
    Normalized out;
    // A bracket belongs to code only when it touches a name: `f(x)`, but not `level 3 (cold)` or `a < b`.
    bool afterName = false;
    while (!name.empty()) {
        const char c = name[0];
        std::size_t copied = out.text.empty() || !isIdentifier(out.text.back()) ? operatorLength(name) : 0;
        if (copied == 0 && name.starts_with("<lambda") && out.text.ends_with("::")) copied = 1;
        if (copied > 0) {
            out.text += name.substr(0, copied);
            name.remove_prefix(copied);
            afterName = true;
            continue;
        }
        const std::size_t closer = (c == '<' || c == '(') && afterName ? closerOf(name) : kNone;
        if (closer != kNone) {
            out.text += c == '<' ? "<>" : "()";
            out.hasParameters = out.hasParameters || c == '(';
            name.remove_prefix(closer + 1);
            continue;
        }
        out.text += c;
        name.remove_prefix(1);
        afterName = isIdentifier(c) || c == ']';
    }
    return out;
}

/// gcc ends a template's signature with ` [with T = int]`, and clang with ` [T = int]`.
std::string_view withoutTemplateNote(std::string_view name) {
    if (!name.ends_with(']')) return name;
    std::size_t note = name.find(" [with ");
    if (note == kNone) note = name.rfind(" [", name.find(" = "));
    if (note == kNone || name.find(" = ", note) == kNone) return name;
    const std::size_t parameters = name.find('(');
    const bool isSignature =
        parameters > 0 && parameters < note && (name[parameters - 1] != ' ' || name.find("::") < note);
    return isSignature ? name.substr(0, note) : name;
}

std::string_view withoutBuiltInType(std::string_view name) {
    constexpr auto kTypes = std::to_array<std::string_view>(
        {"bool",     "char",    "double",  "float",    "int",       "long",     "short",  "signed",
         "unsigned", "void",    "wchar_t", "size_t",   "ptrdiff_t", "intptr_t", "int8_t", "int16_t",
         "int32_t",  "int64_t", "uint8_t", "uint16_t", "uint32_t",  "uint64_t"});
    while (true) {
        const std::size_t space = name.find(' ');
        if (space == kNone || std::ranges::find(kTypes, name.substr(0, space)) == kTypes.end()) return name;
        name.remove_prefix(space + 1);
    }
}

bool isExempt(std::string_view name) {
    return name.starts_with('<') || name.starts_with('[') || name.size() > kMaxNameBytes;
}

/// Where a normalised name may be cut: after its return type and after each scope. Nothing inside brackets
/// is cut, nor a lambda or an operator's name.
std::vector<std::size_t> cutPoints(std::string_view name) {
    std::vector<std::size_t> cuts;
    const bool isSignature = name.find("()") != kNone && name.find("::") != kNone;
    bool inReturnType = isSignature;
    int depth = 0;
    for (std::size_t i = 0; i + 1 < name.size(); ++i) {
        const std::string_view rest = name.substr(i);
        const bool startsWord = i == 0 || !isIdentifier(name[i - 1]);
        const bool isOperator =
            startsWord && rest.starts_with("operator") && (rest.size() == 8 || !isIdentifier(rest[8]));
        if (isOperator || rest.starts_with("<lambda") || rest.starts_with("{lambda")) break;
        if (rest.starts_with("()") || rest.starts_with(": ")) inReturnType = false;
        if (rest[0] == '(' || rest[0] == '[' || rest[0] == '{') ++depth;
        if (rest[0] == ')' || rest[0] == ']' || rest[0] == '}') --depth;
        if (depth != 0) continue;
        if (rest[0] == ' ' && inReturnType) cuts.assign(1, i + 1);
        if (rest.starts_with("::") && rest.size() > 2) cuts.push_back(++i + 1);
    }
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

std::string normalizeName(std::string_view name) {
    if (isExempt(name)) return std::string(name);
    const Normalized normalized = emptyBrackets(withoutTemplateNote(name));
    if (!normalized.hasParameters) return normalized.text;
    std::string_view text = normalized.text;
    if (text.ends_with(") const")) text.remove_suffix(std::string_view(" const").size());
    return std::string(withoutBuiltInType(text));
}

std::vector<std::string> shorterNames(std::string_view name, ShortenMode mode) {
    if (mode == ShortenMode::Disabled || isExempt(name)) return {std::string(name)};
    const std::string normalized = normalizeName(name);
    if (mode == ShortenMode::OnlyNormalize) return {normalized};
    std::vector<std::string> names;
    if (mode == ShortenMode::AsNeeded && normalized != name) names.emplace_back(name);
    names.push_back(normalized);
    for (const std::size_t cut : cutPoints(normalized)) names.push_back(normalized.substr(cut));
    if (mode == ShortenMode::Minimal) names.erase(names.begin(), names.end() - 1);
    return names;
}

}  // namespace zs
