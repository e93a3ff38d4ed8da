#pragma once

#include "core/formats/format.h"
#include "core/formats/json/scanner.h"
#include "core/io/big_vector.h"

namespace zs {

/// Whether some JSON that starts with `head` has one of these chains of keys, such as `nodes/callFrame`. Arrays are no
/// part of a chain.
bool hasJsonKeys(std::string_view head, std::initializer_list<std::string_view> chains);

/// Goes through JSON of any size a value at a time, and holds only a little of the text. A value that is not asked for
/// is skipped. One of the wrong kind is reported, and reads as null does: as nothing.
class JsonReader {
public:
    JsonReader(ByteSource& source, TraceBuilder& builder, const LoadOptions& options);

    /// Calls `read` at each value of the top level. Damage ends that call, and is reported; reading goes on at the next
    /// line that starts with a bracket.
    void forEachDocument(const std::function<void()>& read);

    /// The first character of the next value.
    [[gnu::always_inline]] char peek() {
        const char next = scanner_.peek();
        return scanner_.position() < safeEnd_ ? next : peekNearEnd();
    }
    /// Calls `visit(key)` at each member's value.
    template <class Visit>
    void object(Visit visit) {
        if (!enter('{')) return;
        // The text may move while the value is read, so the key is copied.
        std::array<char, kPadding> shortKey;
        std::string longKey;
        while (hasMore('}')) {
            std::string_view key;
            if (*scanner_.position() != '"') fail();
            if (scanner_.plainString(key) && key.size() <= shortKey.size())
                key = {static_cast<const char*>(
                           std::memcpy(shortKey.data(), std::to_address(key.begin()), shortKey.size())),
                       key.size()};
            else key = longKey = key.empty() ? anyText() : key;
            if (peek() != ':') fail();
            scanner_.advance();
            takeOrSkip([&] { visit(key); });
        }
    }
    /// Calls `visit()` at each element.
    template <class Visit>
    void array(Visit visit) {
        if (!enter('[')) return;
        while (hasMore(']')) takeOrSkip(visit);
    }
    /// Calls `visit()` at one member's value.
    template <class Visit>
    void member(std::string_view wanted, Visit visit) {
        object([&](std::string_view key) {
            if (key == wanted) visit();
        });
    }
    void skip();

    /// A string's value, or a number as it is written. It holds until the next call.
    std::string_view text() {
        std::string_view plain;
        return peek() == '"' && scanner_.plainString(plain) ? plain : anyText();
    }
    StringId intern() { return builder_.intern(text()); }
    /// A number, in quotes or not, times 10^`scale`.
    [[gnu::always_inline]] std::optional<std::int64_t> whole(int scale = 0) {
        if (const std::optional<std::int64_t> plain = plainNumber(scale)) return plain;
        return anyWhole(scale);
    }
    /// The same if it is only digits and a point. Otherwise it reads nothing.
    [[gnu::always_inline]] std::optional<std::int64_t> plainNumber(int scale) {
        std::int64_t scaled = 0;
        return peek() != '"' && scale >= 0 && scale <= 9 && scanner_.listedNumber(scale, scaled) ? std::optional(scaled)
                                                                                                 : std::nullopt;
    }
    std::optional<double> real();
    /// A string, a number, a truth value or null.
    ArgValue scalar();
    /// Adds any value under `key`, and what is inside it under keys such as `key.shape[0]`.
    void addArgs(const std::string& key, std::vector<Arg>& args, int depth = 0);

    [[nodiscard]] std::uint64_t offset() const {
        return base_ + static_cast<std::uint64_t>(scanner_.position() - buffer_.data());
    }

private:
    struct Damage {};

    template <class Take>
    void takeOrSkip(Take&& take) {
        peek();
        const std::uint64_t before = offset();
        take();
        if (offset() == before) skip();
    }
    bool enter(char opener);
    [[gnu::always_inline]] bool hasMore(char closer) {
        char next = peek();
        for (; next == ','; next = peek()) scanner_.advance();
        if (next == closer) scanner_.advance();
        return next != closer;
    }
    std::string_view anyText();
    std::optional<std::int64_t> anyWhole(int scale);
    std::string_view takeString();
    std::string_view takeWord();
    char peekNearEnd();
    bool refill();
    bool findNextDocument();
    void reportWrongKind();
    [[noreturn]] static void fail() { throw Damage(); }

    ByteSource& source_;
    TraceBuilder& builder_;
    const LoadOptions& options_;
    BigVector<char> buffer_ = BigVector<char>(kPadding);
    Scanner scanner_{{buffer_.data(), buffer_.data()}};
    const char* safeEnd_ = buffer_.data();  // a number that starts before it is whole
    std::uint64_t base_;  // of the buffer in the file
    bool hasEnded_ = false;
    std::string decoded_;
};

}  // namespace zs
