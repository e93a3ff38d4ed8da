#include "core/analysis/signature.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>

namespace zs {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
/// A longer name is left alone: no signature is that long, and matching brackets is quadratic at worst.
constexpr std::size_t kMaxNameBytes = 16384;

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

class Pattern {
public:
    explicit Pattern(const std::string& text) : re_(text, RE2::Latin1) {}
    [[nodiscard]] bool is(std::string_view text) const { return RE2::FullMatch({text.data(), text.size()}, re_); }
    [[nodiscard]] bool isIn(std::string_view text) const { return RE2::PartialMatch({text.data(), text.size()}, re_); }

private:
    RE2 re_;
};

/// Whether it has something that a type has and a value has not.
bool showsType(std::string_view list) {
    static const Pattern type(
        R"(::|\w<|[\w>] ?[*&]+ ?([,)>]|$)|\b(bool|char|const|double|float|int|long|short|unsigned|void|\w+_t)\b)");
    return type.isIn(list);
}

/// `list` without what is in its inner brackets, where values may stand.
std::string outermostOf(std::string_view list) {
    std::string outer;
    int depth = 0;
    for (const char c : list) {
        if (c == '<' || c == '(' || c == '[' || c == '{') ++depth;
        else if (depth > 0 && (c == '>' || c == ')' || c == ']' || c == '}')) --depth;
        else if (depth == 0) outer += c;
    }
    return outer;
}

/// `int, Mesh&` and `Token` are types; `batch=8`, `120` and `forest` are not.
bool listsTypes(std::string_view list) {
    static const Pattern types(
        R"((?:(?:[A-Za-z_$\x80-\xff][\w$\x80-\xff]*|auto:\d+|#\d+|::|\.\.\.)?(?:[ ,*&]|::|\.\.\.|$))*)");
    static const Pattern capitalised(R"(|\.\.\.|(?:.*, ?)?(?:[A-Z]\w*|auto:\d+)(?:,.*)?)");
    return types.is(outermostOf(list)) && (showsType(list) || capitalised.is(list));
}

struct Skeleton {
    std::string text;
    bool hasParameters = false;
    bool hasTypes = false;
    bool hasValues = false;  ///< Where parameters would be.
};

Skeleton emptyBrackets(std::string_view name) {
    Skeleton out;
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
        const bool isRustList = c == '<' && out.text.ends_with("::");
        const std::size_t closer = isRustList || ((c == '<' || c == '(') && afterName) ? closerOf(name) : kNone;
        if (closer != kNone) {
            const std::string_view inside = name.substr(1, closer - 1);
            if (isRustList) out.text.resize(out.text.size() - 2);
            out.text += c == '<' ? "<>" : "()";
            out.hasTypes = out.hasTypes || showsType(inside);
            out.hasValues = out.hasValues || (c == '(' && !listsTypes(inside));
            out.hasParameters = out.hasParameters || c == '(';
            name.remove_prefix(closer + 1);
            afterName = true;
            continue;
        }
        out.text += c;
        name.remove_prefix(1);
        afterName = isIdentifier(c) || c == ']' || c == '\'';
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

/// Rust's `<Type as Trait>::method::h0123456789abcdef` as `Type::method`; or as `Trait::method`, if the type is one
/// like `&T`.
std::string withoutRustWrapping(std::string_view name) {
    static const Pattern hashed(".+::h[0-9a-f]{16}");
    if (hashed.is(name)) name.remove_suffix(19);
    const std::size_t closer = name.starts_with('<') ? closerOf(name) : kNone;
    if (closer == kNone || !name.substr(closer).starts_with(">::")) return std::string(name);
    const std::string_view inside = name.substr(1, closer - 1);
    const std::size_t as = inside.rfind(" as ");
    const std::string_view type = inside.substr(0, as);
    static const Pattern path(R"(\w+(::[\w{}#]+)*(<.*>)?)");
    return std::string(as == kNone || path.is(type) ? type : inside.substr(as + 4)).append(name.substr(closer + 1));
}

/// What a signature looks like once its brackets are empty.
struct Grammar {
    std::string word = R"([A-Za-z_$\x80-\xff][\w$\x80-\xff]*)";
    std::string part = R"((?:operator ?\(\)|operator[^\w(][^(]*|~?)" + word +
                       R"(|\((?:anonymous|unnamed|lambda)[^)]*\)|`anonymous.namespace'|'(?:lambda|unnamed)\d*')"
                       R"(|<lambda[\w()]*>|\{\{?[\w :()#]+\}?\})(?:\[abi:\w+\])*(?:<>)?)";
    std::string call = R"((?:\(\)(?: ?(?:const|volatile|noexcept|mutable|&&?))*)?)";
    std::string path = "(?:::)?" + part + call + "(?:::" + part + call + ")*";
    std::string modifiers =
        "(?:(?:static|virtual|inline|constexpr|const|volatile|typename|struct|class|enum|signed|unsigned|long|short) "
        ")*";
    std::string returnType = modifiers + path + R"((?:[ *&]|const|__\w*(?:call|cdecl)|__ptr64)*[ *&])";
    Pattern plain{"(?:(?:non-)?virtual thunk to )?" + path + R"((?: \[clone [\w.]+\])*)"};
    Pattern typed{returnType + path + R"((?: \[clone [\w.]+\])*)"};
};

}  // namespace

std::optional<std::string> bareSignature(std::string_view name) {
    if (name.size() > kMaxNameBytes || name.find_first_of(":(<") == kNone) return std::nullopt;
    static const Grammar grammar;
    const Skeleton skeleton = emptyBrackets(withoutRustWrapping(withoutTemplateNote(name)));
    const std::string_view text = skeleton.text;
    const std::string_view bare = skeleton.hasParameters ? withoutBuiltInType(text) : text;
    const bool looksLikeCode = skeleton.hasTypes || text.find("::") != kNone || bare != text;
    if (skeleton.hasValues || !looksLikeCode) return std::nullopt;
    // A word before a name with no parameters is prose, as in `Total Pass<Loop>`.
    const bool mayHaveType = skeleton.hasParameters || (text.find_first_of("*&") != kNone && text.ends_with("<>"));
    if (!grammar.plain.is(text) && !(mayHaveType && grammar.typed.is(text))) return std::nullopt;
    return std::string(
        bare.substr(0, bare.size() - (bare.ends_with(") const") ? std::string_view(" const").size() : 0)));
}

}  // namespace zs
