#include "core/formats/json/json_reader.h"

#include <cmath>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/formats/json/json_text.h"

namespace zs {
namespace {

constexpr std::size_t kLongestNumber = 400;

}  // namespace

bool hasJsonKeys(std::string_view head, std::initializer_list<std::string_view> chains) {
    if (head.starts_with(kByteOrderMark)) head.remove_prefix(kByteOrderMark.size());
    const std::string padded = std::string(head).append(kPadding, '\0');
    Scanner scanner({padded.data(), head.size()});
    if (scanner.peek() != '{' && scanner.peek() != '[') return false;
    std::string chain;
    std::vector<std::size_t> lengths;  // of the chain, where each open object began
    for (char next = scanner.peek(); !scanner.atEnd(); next = scanner.peek()) {
        std::string_view key;
        if (next != '"') {
            if (next == '{') lengths.push_back(chain.size());
            if (next == '}' && !lengths.empty()) {
                chain.resize(lengths.back());
                lengths.pop_back();
            }
            scanner.advance();
        } else if (scanner.string(key) && scanner.take(':') && !lengths.empty()) {
            chain.resize(lengths.back());
            appendItem(chain, "/", key);
            if (std::ranges::find(chains, chain) != chains.end()) return true;
        }
    }
    return false;
}

JsonReader::JsonReader(ByteSource& source, TraceBuilder& builder, const LoadOptions& options)
    : source_(source), builder_(builder), options_(options), base_(source.position()) {}

bool JsonReader::refill() {
    if (hasEnded_) return false;
    throwIfStopped(options_.stop);
    const std::string_view rest = scanner_.rest();
    limit::require(limit::kLineBytes, rest.size());
    base_ = offset();
    const std::size_t wanted = std::max({rest.size(), options_.chunkBytes, 2 * kLongestNumber});
    std::memmove(buffer_.data(), scanner_.position(), rest.size());
    buffer_.resize(std::max(buffer_.size(), rest.size() + wanted + kPadding));
    const std::size_t fresh = source_.read({buffer_.data() + rest.size(), wanted});
    const std::size_t size = rest.size() + fresh;
    std::fill_n(buffer_.data() + size, kPadding, '\0');
    hasEnded_ = fresh < wanted;
    scanner_ = Scanner({buffer_.data(), size});
    safeEnd_ = buffer_.data() + size - (hasEnded_ ? 0 : kLongestNumber);
    return true;
}

char JsonReader::peekNearEnd() {
    while (scanner_.position() >= safeEnd_) {
        if (!refill()) fail();
        scanner_.peek();
    }
    return *scanner_.position();
}

bool JsonReader::findNextDocument() {
    for (bool startsLine = false;; scanner_.advance()) {
        if (scanner_.atEnd() && (!refill() || scanner_.atEnd())) return false;
        const char next = *scanner_.position();
        if (startsLine && (next == '{' || next == '[')) return true;
        startsLine = next == '\n';
    }
}

void JsonReader::forEachDocument(const std::function<void()>& read) {
    refill();
    if (scanner_.rest().starts_with(kByteOrderMark)) scanner_.advance(kByteOrderMark.size());
    for (;;) {
        for (scanner_.peekPastCommas(); scanner_.atEnd(); scanner_.peekPastCommas()) {
            if (!refill()) return;
        }
        try {
            if (peek() != '{' && peek() != '[') fail();
            takeOrSkip(read);
        } catch (const Damage&) {
            const bool isCutOff = hasEnded_ && scanner_.atEnd();
            builder_.trace().problems.report(isCutOff ? problem::kCutOff : problem::kMalformedRecord, offset(),
                                             isCutOff ? "" : "the rest of a JSON value that is damaged");
            if (!findNextDocument()) return;
        }
    }
}

void JsonReader::reportWrongKind() {
    if (peek() != 'n') builder_.trace().problems.report(problem::kBadValue, offset(), "a JSON value of the wrong kind");
    skip();
}

bool JsonReader::enter(char opener) {
    const bool isThere = peek() == opener;
    isThere ? scanner_.advance() : reportWrongKind();
    return isThere;
}

std::string_view JsonReader::takeString() {
    for (std::string_view written;;) {
        const char* const start = scanner_.position();
        if (scanner_.string(written)) return written;
        if (hasEnded_) fail();
        scanner_.moveTo(start);
        refill();
    }
}

std::string_view JsonReader::takeWord() {
    const std::string_view word = scanner_.word(false);
    if (word.empty() || scanner_.atEnd()) fail();
    return word;
}

void JsonReader::skip() {
    std::size_t depth = 0;
    do {
        const char next = peek();
        const bool opens = next == '{' || next == '[';
        const bool closes = next == '}' || next == ']';
        if (next == '"') takeString();
        else if (opens || (depth > 0 && (closes || next == ',' || next == ':'))) scanner_.advance();
        else takeWord();
        depth = depth + (opens ? 1 : 0) - (closes ? 1 : 0);
    } while (depth > 0);
}

std::string_view JsonReader::anyText() {
    const char next = peek();
    if (next == '{' || next == '[' || next == 'n') {
        reportWrongKind();
        return {};
    }
    if (next != '"') return takeWord();
    const std::string_view written = takeString();
    if (isPlain(written)) return written;
    std::uint8_t repairs = 0;
    decoded_ = decodeString(written, repairs);
    if ((repairs & BadEscape) != 0) builder_.trace().problems.report(problem::kBadEscape, offset());
    if ((repairs & InvalidUtf8) != 0) builder_.trace().problems.report(problem::kInvalidUtf8, offset());
    return decoded_;
}

std::optional<std::int64_t> JsonReader::anyWhole(int scale) {
    const std::string_view written = text();
    if (written.empty()) return std::nullopt;
    if (const auto plain = scale == 0 ? parseWhole<Nanos>(written) : std::nullopt; plain && kAllTime.contains(*plain))
        return plain;
    const std::optional<std::int64_t> number = parseScaledDecimal(written, scale);
    if (!number) builder_.trace().problems.report(problem::kBadValue, offset(), "no number, or one that is too large");
    return number;
}

std::optional<double> JsonReader::real() {
    const std::string_view written = text();
    const std::optional<double> number = parseReal(written);
    if (number && std::isfinite(*number)) return number;
    if (!written.empty())
        builder_.trace().problems.report(problem::kBadValue, offset(), "no number, or one that is too large");
    return std::nullopt;
}

ArgValue JsonReader::scalar() {
    if (peek() == '"') return ArgValue::ofText(intern());
    const std::string_view word = text();
    if (word.empty()) return {};
    if (word == "true" || word == "false") return ArgValue::ofBool(word == "true");
    if (const auto number = parseWhole<std::int64_t>(word)) return ArgValue::ofInt(*number);
    if (const auto number = parseWhole<std::uint64_t>(word)) return ArgValue::ofUnsigned(*number);
    const std::optional<double> number = parseReal(word);
    return number ? ArgValue::ofReal(*number) : ArgValue::ofText(builder_.intern(word));
}

void JsonReader::addArgs(const std::string& key, std::vector<Arg>& args, int depth) {
    constexpr int kDeepest = 16;
    const char next = peek();
    std::size_t index = 0;
    if (next != '{' && next != '[') args.push_back({builder_.intern(key), scalar()});
    else if (depth == kDeepest || key.size() > 1000) reportWrongKind();
    else if (next == '{')
        object([&](std::string_view inner) { addArgs(fmt::format("{}.{}", key, inner), args, depth + 1); });
    else array([&] { addArgs(fmt::format("{}[{}]", key, index++), args, depth + 1); });
}

}  // namespace zs
