#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#endif

namespace zs {

/// Zero bytes that must follow the text, so that loops can read a vector at a time and need no bound.
inline constexpr std::size_t kPadding = 32;

/// Splits JSON text into tokens, and lets through what real writers get wrong: raw control characters,
/// bytes that are not UTF-8, bad escapes, NaN and decimal commas. The caller judges those.
class Scanner {
public:
    explicit Scanner(std::string_view padded) : at_(padded.data()), end_(padded.data() + padded.size()) {}

    [[nodiscard]] const char* position() const { return at_; }
    void moveTo(const char* at) { at_ = at; }
    [[nodiscard]] bool atEnd() const { return at_ >= end_; }
    [[nodiscard]] std::string_view rest() const { return {at_, end_}; }
    void advance(std::size_t count = 1) { at_ += count; }

    /// Skips white space and returns the next character, which is 0 at the end.
    [[gnu::always_inline]] char peek() {
        // These loops step a local: a member could alias the text, and would be stored at every byte.
        const char* at = at_;
        if (static_cast<unsigned char>(*at) > ' ') return *at;
        while (isSpace(*at)) ++at;
        at_ = at;
        return *at;
    }
    /// As peek(), and skips commas too.
    char peekPastCommas() {
        while (peek() == ',') ++at_;
        return *at_;
    }
    bool take(char expected) {
        if (peek() != expected) return false;
        ++at_;
        return true;
    }

    /// At an opening quote: gives the text inside, with its escapes as written. False if it never closes.
    [[gnu::always_inline]] bool string(std::string_view& text) {
        const char* const first = at_ + 1;
        for (const char* at = first; at < end_;) {
            const unsigned plain = bytesBeforeQuoteOrBackslash(at);
            at += plain;
            if (plain == kVectorBytes) continue;
            if (*at == '"') {
                text = {first, at};
                at_ = at + 1;
                return true;
            }
            at += 2;
        }
        at_ = end_;
        return false;
    }

    /// The same for the usual string, which closes and is ASCII with no escapes. For any other it reads nothing.
    [[gnu::always_inline]] bool plainString(std::string_view& text) {
        const char* at = at_ + 1;
        for (unsigned plain = kVectorBytes; plain == kVectorBytes && at < end_; at += plain)
            plain = bytesBeforeQuoteOrBackslash<true>(at);
        if (*at != '"') return false;
        text = {at_ + 1, at};
        at_ = at + 1;
        return true;
    }

    /// A number or a bare word. In an object, where no key starts with a digit, `0,75` is one number.
    std::string_view word(bool inObject) {
        const char* const first = at_;
        while (isWordCharacter(*at_)) ++at_;
        if (inObject && at_ != first && *at_ == ',' && isDigit(at_[1]) && isDigit(at_[-1])) {
            ++at_;
            while (isWordCharacter(*at_)) ++at_;
            ++decimalCommas;
        }
        return {first, at_};
    }

    /// Reads the usual number, digits with up to `Decimals` decimals, as an integer times 10^`Decimals`.
    /// For any other text it reads nothing and returns false.
    template <int Decimals>
    [[gnu::always_inline]] bool plainNumber(std::int64_t& scaled) {
        const char* at = at_;
        std::uint64_t value = 0;
        if (const auto eight = load(at); allDigits(eight)) {
            value = eightDigits(eight);
            at += 8;
        }
        while (isDigit(*at)) value = value * 10 + static_cast<unsigned>(*at++ - '0');
        if (at == at_ || at - at_ > 19 - Decimals) return false;
        const bool hasPoint = Decimals > 0 && *at == '.';
        if (hasPoint) ++at;
        for (int place = 0; place < Decimals; ++place) {
            value *= 10;
            if (hasPoint && isDigit(*at)) value += static_cast<unsigned>(*at++ - '0');
        }
        if (isWordCharacter(*at) || (*at == ',' && isDigit(at[1])) || value > kLargestPlain) return false;
        scaled = static_cast<std::int64_t>(value);
        at_ = at;
        return true;
    }

    /// The same where a comma always ends a number, with a `scale` of up to 9.
    [[gnu::always_inline]] bool listedNumber(int scale, std::int64_t& scaled) {
        const char* at = at_;
        std::uint64_t value = 0;
        for (; at - at_ < 16 && allDigits(load(at)); at += 8) value = value * 100'000'000 + eightDigits(load(at));
        while (isDigit(*at)) value = value * 10 + static_cast<unsigned>(*at++ - '0');
        if (at == at_ || at - at_ > 19 - scale) return false;
        const bool hasPoint = *at == '.';
        if (hasPoint) ++at;
        for (int place = 0; place < scale; ++place)
            value = value * 10 + (hasPoint && isDigit(*at) ? static_cast<unsigned>(*at++ - '0') : 0);
        if (isDigit(*at) && *at >= '5') ++value;
        while (isDigit(*at)) ++at;
        if (isWordCharacter(*at) || at >= end_ || value > kLargestPlain) return false;
        scaled = static_cast<std::int64_t>(value);
        at_ = at;
        return true;
    }

    /// The first 8 bytes of a token, or all of a shorter one and zeros, as one integer.
    static std::uint64_t head(std::string_view token) {
        const std::uint64_t bytes = load(std::to_address(token.begin()));
        return token.size() >= 8 ? bytes : bytes & ((std::uint64_t{1} << (8 * token.size())) - 1);
    }
    /// The same for the last 8 bytes.
    static std::uint64_t tail(std::string_view token) {
        return token.size() >= 8 ? load(&token[token.size() - 8]) : head(token);
    }
    /// Compares two tokens a word at a time, which for short ones is much quicker than a call.
    static bool same(std::string_view a, std::string_view b) {
        if (a.size() != b.size()) return false;
        for (std::size_t at = 0; at + 8 < a.size(); at += 8) {
            if (load(&a[at]) != load(&b[at])) return false;
        }
        return a.empty() || tail(a) == tail(b);
    }

    static bool isDigit(char c) { return c >= '0' && c <= '9'; }
    static bool isSpace(char c) { return static_cast<unsigned char>(c) <= ' ' && (kSpaces >> c & 1) != 0; }

    std::uint32_t decimalCommas = 0;

private:
    static constexpr std::uint64_t kSpaces = 1ULL << ' ' | 1ULL << '\n' | 1ULL << '\r' | 1ULL << '\t';
    static constexpr unsigned kVectorBytes = 16;
    static constexpr std::uint64_t kLargestPlain = 4'000'000'000'000'000'000;

    static bool isWordCharacter(char c) {
        return c != ',' && (isDigit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '.' || c == '-' || c == '+');
    }
    static std::uint64_t load(const char* at) {
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, at, sizeof bytes);
        return bytes;
    }
    static constexpr std::uint64_t kEachByte = 0x0101010101010101;
    static bool allDigits(std::uint64_t bytes) {
        // Only a byte from '0' to '9' keeps its top bit clear through both the sum and the difference.
        return (((bytes + kEachByte * (0x7F - '9')) | (bytes - kEachByte * '0')) & kEachByte * 0x80) == 0;
    }
    static std::uint64_t eightDigits(std::uint64_t bytes) {
        // Neighbours combine three times: into numbers of two digits, then four, then eight.
        bytes -= kEachByte * '0';
        bytes = (bytes * 10 + (bytes >> 8)) & 0x00FF00FF00FF00FF;
        bytes = (bytes * 100 + (bytes >> 16)) & 0x0000FFFF0000FFFF;
        return (bytes * 10000 + (bytes >> 32)) & 0xFFFFFFFF;
    }

    template <bool OrNotAscii = false>
    static unsigned bytesBeforeQuoteOrBackslash(const char* at) {
#if defined(__SSE2__)
        const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
        const __m128i hits =
            _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('"')), _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')));
        return static_cast<unsigned>(
            std::countr_zero(static_cast<unsigned>(_mm_movemask_epi8(OrNotAscii ? _mm_or_si128(hits, bytes) : hits)) |
                             1U << kVectorBytes));
#elif defined(__ARM_NEON)
        const uint8x16_t bytes = vld1q_u8(reinterpret_cast<const std::uint8_t*>(at));
        uint8x16_t hits = vorrq_u8(vceqq_u8(bytes, vdupq_n_u8('"')), vceqq_u8(bytes, vdupq_n_u8('\\')));
        if (OrNotAscii) hits = vorrq_u8(hits, vcgtq_u8(bytes, vdupq_n_u8(0x7F)));
        const uint8x8_t nibbles = vshrn_n_u16(vreinterpretq_u16_u8(hits), 4);
        return static_cast<unsigned>(std::countr_zero(vget_lane_u64(vreinterpret_u64_u8(nibbles), 0))) / 4;
#else
        unsigned count = 0;
        while (count < kVectorBytes && at[count] != '"' && at[count] != '\\' &&
               !(OrNotAscii && (at[count] & 0x80) != 0))
            ++count;
        return count;
#endif
    }

    const char* at_;
    const char* end_;
};

}  // namespace zs
