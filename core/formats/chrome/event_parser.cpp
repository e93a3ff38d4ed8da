#include "core/formats/chrome/event_parser.h"

#include <algorithm>

#include "core/base/numbers.h"
#include "core/formats/json/json_text.h"

namespace zs::chrome {
namespace {

// Padded, as all text that is interned must be.
constexpr char kEmptyObject[kPadding] = "{}";
constexpr char kEmptyArray[kPadding] = "[]";

/// Values nest no deeper than this, which bounds the machine stack.
constexpr int kMaxDepth = 200;

/// Up to 7 characters as Scanner::head() gives them, so that a switch can tell keys apart.
constexpr std::uint64_t packKey(std::string_view key) {
    std::uint64_t packed = 0;
    for (std::size_t i = 0; i < key.size(); ++i) packed |= std::uint64_t{static_cast<unsigned char>(key[i])} << (8 * i);
    return packed;
}

/// Every function returns false at damage or at the end of the text, and leaves the scanner there.
class Parser {
public:
    Parser(const Scanner& scanner, Batch& batch, Event& event) : scanner_(scanner), batch_(batch), event_(event) {
        scanner_.decimalCommas = 0;
    }

    Outcome wholeEvent() {
        const bool whole = fields();
        if (scanner_.decimalCommas != 0) event_.repairs |= DecimalComma;
        if (!event_.has(Event::Tid)) event_.tid = event_.pid;  // a process's main thread has its id
        return outcome(whole);
    }
    Outcome wholeValue() { return outcome(argument(PathId::Args, 0, false)); }
    [[nodiscard]] const char* position() const { return scanner_.position(); }

private:
    [[nodiscard]] Outcome outcome(bool whole) const {
        if (whole) return Outcome::Whole;
        if (isDocument_) return Outcome::Document;
        if (scanner_.atEnd()) return Outcome::CutOff;
        return inArgs_ ? Outcome::DamagedArgs : Outcome::Damaged;
    }

    template <class OnMember>
    bool members(OnMember onMember) {
        scanner_.advance();
        while (true) {
            const char next = scanner_.peekPastCommas();
            if (next == '}') break;
            std::string_view key;
            if (next != '"' || !scanner_.string(key) || !scanner_.take(':')) return false;
            scanner_.peek();
            if (!onMember(key)) return false;
            const char after = scanner_.peek();
            if (after == '}') break;
            if (after != ',') return false;
            scanner_.advance();
        }
        scanner_.advance();
        return true;
    }

    template <class OnElement>
    bool elements(OnElement onElement) {
        scanner_.advance();
        for (std::uint32_t index = 0; scanner_.peekPastCommas() != ']'; ++index) {
            if (!onElement(index)) return false;
            const char after = scanner_.peek();
            if (after != ',' && after != ']') return false;
        }
        scanner_.advance();
        return true;
    }

    /// As members(), for the event itself.
    bool fields() {
        for (std::size_t place = 0;;) {
            const LeadIn& lead = batch_.leadIns[place].front();
            const char* const from = scanner_.position();
            std::string_view key;
            LeadIn::Key which = LeadIn::Key::Other;
            if (lead.isAt(from) || recall(batch_.leadIns[place])) {
                key = {from + lead.keyOffset, lead.keyLength};
                which = lead.key;
                scanner_.advance(lead.length);
            } else if (!findKey(place == 0, batch_.leadIns[place].front(), key, which)) {
                return false;
            }
            place = lead.next;
            if (which == LeadIn::Key::End) return true;
            scanner_.peek();
            event_.present |= Event::AnyKey;
            if (!field(which, key)) return false;
        }
    }

    /// Puts the one that is here first; or else the oldest, to be replaced.
    [[gnu::noinline]] bool recall(Batch::LeadIns& known) const {
        std::size_t found = 1;
        while (found + 1 < known.size() && !known[found].isAt(scanner_.position())) ++found;
        for (; found > 0; --found) std::swap(known[found], known[found - 1]);
        return known.front().isAt(scanner_.position());
    }

    /// Goes from the opening brace or the end of a value to the next value, or past the closing brace.
    [[gnu::noinline]] bool findKey(bool isFirst, LeadIn& lead, std::string_view& key, LeadIn::Key& which) {
        const char* const from = scanner_.position();
        if (isFirst) scanner_.advance();
        else if (const char after = scanner_.peek(); after != ',' && after != '}') return false;
        const char next = scanner_.peekPastCommas();
        if (next == '}') scanner_.advance();
        else if (next != '"' || !scanner_.string(key) || !scanner_.take(':')) return false;
        which = next == '}' ? LeadIn::Key::End : keyOf(key);
        if (next != '}') scanner_.peek();
        lead = {.key = which,
                .keyOffset = static_cast<std::uint8_t>(key.empty() ? 0 : std::to_address(key.begin()) - from),
                .keyLength = static_cast<std::uint8_t>(key.size())};
        lead.learn(from, scanner_.position());
        lead.next = static_cast<std::uint8_t>(1 + (key.empty() ? 0 : Scanner::head(key) * 0x9E3779B97F4A7C15 >> 58));
        return true;
    }

    static LeadIn::Key keyOf(std::string_view key) {
        using enum LeadIn::Key;
        switch (Scanner::head(key)) {
            case packKey("name"): return Name;
            case packKey("cat"): return Category;
            case packKey("ph"): return Phase;
            case packKey("ts"): return Time;
            case packKey("dur"): return Duration;
            case packKey("pid"): return Pid;
            case packKey("tid"): return Tid;
            case packKey("args"): return Args;
            default: return Other;
        }
    }

    [[gnu::always_inline]] bool field(LeadIn::Key which, std::string_view key) {
        switch (which) {
            case LeadIn::Key::Name: event_.present |= Event::Name; return text(event_.name);
            case LeadIn::Key::Category: return text(event_.category);
            case LeadIn::Key::Phase: return phase();
            case LeadIn::Key::Time: return time(event_.time, Event::Time, Event::BadTime);
            case LeadIn::Key::Duration: return time(event_.duration, Event::Duration, Event::BadDuration);
            case LeadIn::Key::Pid: return ident(event_.pid, Event::Pid);
            case LeadIn::Key::Tid: return ident(event_.tid, Event::Tid);
            case LeadIn::Key::Args: return arguments();
            default: return rareField(key);
        }
    }

    [[gnu::noinline]] bool rareField(std::string_view key) {
        switch (Scanner::head(key)) {
            case packKey("tts"): return time(event_.threadTime, 0, 0);
            case packKey("tdur"): return time(event_.threadDuration, 0, 0);
            case packKey("ticount"): return text(event_.instructions);
            case packKey("tidelta"): return text(event_.instructionsInside);
            case packKey("id"):
                event_.present |= Event::Id;
                event_.idIsQuoted = *scanner_.position() == '"';
                return text(event_.id);
            case packKey("id2"): return scopedId();
            case packKey("s"): return reach();
            case packKey("scope"): return text(event_.scope);
            case packKey("bind_id"): event_.bindIdIsQuoted = *scanner_.position() == '"'; return text(event_.bindId);
            case packKey("stack"): return stack();
            case packKey("flow_in"): return flag("true", Event::FlowIn);
            case packKey("flow_out"): return flag("true", Event::FlowOut);
            case packKey("bp"): return flag("e", Event::BindsEnclosing);
            case packKey("cname"): return text(event_.colorName);
            case packKey("sf"): return text(event_.stackFrame);
            default: break;
        }
        isDocument_ = key == "traceEvents";
        return !isDocument_ && skip(0, true);
    }

    /// The text of a string or a number. Null, an object and an array give nothing.
    [[gnu::always_inline]] bool scalar(std::string_view& written) {
        const char next = *scanner_.position();
        if (next == '"') return scanner_.string(written);
        if (next == '{' || next == '[') return skip(0, true);
        written = scanner_.word(true);
        if (written.empty()) return false;
        if (written == "null") written = {};
        return true;
    }

    TextId intern(std::string_view written) {
        const TextId id = batch_.intern(written);
        event_.repairs |= batch_.text(id).repairs;
        return id;
    }

    [[gnu::always_inline]] bool text(TextId& id) {
        std::string_view written;
        if (!scalar(written)) return false;
        id = intern(written);
        return true;
    }

    [[gnu::always_inline]] bool phase() {
        std::string_view written;
        if (const char* at = scanner_.position(); at[0] == '"' && at[2] == '"' && at[1] >= 'A' && at[1] != '\\') {
            written = {at + 1, 1};
            scanner_.advance(3);
        } else if (!scalar(written)) {
            return false;
        }
        if (written.empty()) return true;
        event_.phase = written[0];
        if (written.size() > 1) event_.present |= Event::LongPhase;
        event_.present |= Event::Phase;
        return true;
    }

    bool flag(std::string_view on, std::uint16_t bit) {
        std::string_view written;
        if (!scalar(written)) return false;
        if (written == on || written == "1") event_.present |= bit;
        return true;
    }

    [[gnu::always_inline]] bool time(Nanos& out, std::uint16_t good, std::uint16_t bad) {
        if (!scanner_.plainNumber<3>(out)) return unusualTime(out, good, bad);
        event_.present |= good;
        return true;
    }

    [[gnu::noinline]] bool unusualTime(Nanos& out, std::uint16_t good, std::uint16_t bad) {
        const bool quoted = *scanner_.position() == '"';
        std::string_view written;
        if (!scalar(written)) return false;
        if (written.empty()) return true;
        if (quoted && written.find(',') != std::string_view::npos) event_.repairs |= DecimalComma;
        const auto value = parseScaledDecimal(written, 3);
        if (value) out = *value;
        event_.present |= value ? good : bad;
        return true;
    }

    [[gnu::always_inline]] bool ident(BatchIdent& out, std::uint16_t bit) {
        if (!scanner_.plainNumber<0>(out.number)) return unusualIdent(out, bit);
        event_.present |= bit;
        return true;
    }

    /// "7" and 7 are one thread: PyTorch writes a zone's tid in quotes and its flow's without.
    [[gnu::noinline]] bool unusualIdent(BatchIdent& out, std::uint16_t bit) {
        const bool quoted = *scanner_.position() == '"';
        std::string_view written;
        if (!scalar(written)) return false;
        if (written.empty() && !quoted) return true;
        if (!quoted && written.ends_with(".0")) written.remove_suffix(2);
        const auto number = written.size() > 1 && written[0] == '0' ? std::nullopt : parseWhole<std::int64_t>(written);
        out = number ? BatchIdent{.number = *number} : BatchIdent{.text = intern(written), .isText = true};
        event_.present |= bit;
        return true;
    }

    bool reach() {
        std::string_view written;
        if (!scalar(written)) return false;
        event_.reach = written.size() == 1 ? written[0] : '\0';
        return true;
    }

    bool scopedId() {
        if (*scanner_.position() != '{') return skip(0, true);
        return members([&](std::string_view key) {
            event_.present |= Event::Id;
            if (key == "local") event_.present |= Event::LocalId;
            event_.idIsQuoted = *scanner_.position() == '"';
            return text(event_.id);
        });
    }

    bool stack() {
        const char* const first = scanner_.position();
        if (!skip(0, true)) return false;
        if (*first == '[') event_.stack = intern({first, scanner_.position()});
        return true;
    }

    bool tooDeep() {
        event_.present |= Event::TooDeep;
        return false;
    }

    [[gnu::noinline]] bool skip(int depth, bool inObject) {
        if (depth > kMaxDepth) return tooDeep();
        std::string_view ignored;
        switch (*scanner_.position()) {
            case '"': return scanner_.string(ignored);
            case '{': return members([&](std::string_view) { return skip(depth + 1, true); });
            case '[': return elements([&](std::uint32_t) { return skip(depth + 1, false); });
            default: return !scanner_.word(inObject).empty();
        }
    }

    [[gnu::noinline]] bool arguments() {
        batch_.restartPaths();
        event_.firstArg = static_cast<std::uint32_t>(batch_.args.size());
        inArgs_ = true;
        if (!argument(PathId::Args, 0, true)) return false;
        inArgs_ = false;
        event_.argCount = static_cast<std::uint32_t>(batch_.args.size()) - event_.firstArg;
        return true;
    }

    [[gnu::always_inline]] bool argument(PathId path, int depth, bool inObject) {
        const char first = *scanner_.position();
        if (first == '"') {
            std::string_view written;
            if (!scanner_.string(written)) return false;
            add(path, ArgType::Text, raw(intern(written)));
            return true;
        }
        if (first == '{' || first == '[') return nestedArguments(path, depth);
        std::int64_t number = 0;
        if (!scanner_.plainNumber<0>(number)) return unusualArgument(path, inObject);
        add(path, ArgType::Int, static_cast<std::uint64_t>(number));
        return true;
    }

    [[gnu::noinline]] bool nestedArguments(PathId path, int depth) {
        if (depth > kMaxDepth) return tooDeep();
        const char first = *scanner_.position();
        const std::size_t before = batch_.args.size();
        const bool whole = first == '{' ? members([&](std::string_view key) {
            const PathId member = batch_.member(path, key);
            event_.repairs |= batch_.text(batch_.path(member).key).repairs;
            return argument(member, depth + 1, true);
        })
                                        : elements([&](std::uint32_t index) {
                                              return argument(batch_.element(path, index), depth + 1, false);
                                          });
        if (whole && depth > 0 && batch_.args.size() == before)
            add(path, ArgType::Text, raw(intern({first == '{' ? kEmptyObject : kEmptyArray, 2})));
        return whole;
    }

    [[gnu::noinline]] bool unusualArgument(PathId path, bool inObject) {
        const std::string_view word = scanner_.word(inObject);
        if (word.empty()) return false;
        if (word == "null") {
            if (path != PathId::Args) add(path, ArgType::Null, 0);
        } else if (word == "true" || word == "false") {
            add(path, ArgType::Bool, word == "true" ? 1 : 0);
        } else if (const auto integer = parseWhole<std::int64_t>(word)) {
            add(path, ArgType::Int, static_cast<std::uint64_t>(*integer));
        } else if (const auto large = parseWhole<std::uint64_t>(word)) {
            add(path, ArgType::Unsigned, *large);
        } else if (const auto real = realOf(word)) {
            add(path, ArgType::Real, ArgValue::ofReal(*real).bits);
        } else {
            add(path, ArgType::Text, raw(intern(word)));
        }
        return true;
    }

    /// Nothing for an integer beyond 64 bits, which stays text so that no digit is lost.
    static std::optional<double> realOf(std::string_view word) {
        if (word.find_first_not_of("-0123456789") == std::string_view::npos) return std::nullopt;
        if (word.find(',') == std::string_view::npos) return parseReal(word);
        std::string withPoint(word);
        std::ranges::replace(withPoint, ',', '.');
        return parseReal(withPoint);
    }

    /// Filled in place: copying a record whose fields were only just written stalls the processor.
    void add(PathId path, ArgType type, std::uint64_t bits) { batch_.args.emplace_back() = {path, type, bits}; }

    Scanner scanner_;
    Batch& batch_;
    Event& event_;
    bool inArgs_ = false;
    bool isDocument_ = false;
};

}  // namespace

Outcome parseEvent(Scanner& scanner, Batch& batch, Event& event) {
    Parser parser(scanner, batch, event);
    const Outcome outcome = parser.wholeEvent();
    scanner.moveTo(parser.position());
    return outcome;
}

Outcome parseAsArgs(Scanner& scanner, Batch& batch) {
    Event unused;
    Parser parser(scanner, batch, unused);
    const Outcome outcome = parser.wholeValue();
    scanner.moveTo(parser.position());
    return outcome;
}

void parseEvents(Scanner& scanner, std::uint64_t offset, Batch& batch) {
    const char* const origin = scanner.position();
    while (scanner.peekPastCommas() == '{') {
        const char* const start = scanner.position();
        Event& event = batch.events.emplace_back();
        event.offset = offset + static_cast<std::uint64_t>(start - origin);
        if (parseEvent(scanner, batch, event) != Outcome::Whole) {
            batch.events.pop_back();
            scanner.moveTo(start);
            return;
        }
    }
}

}  // namespace zs::chrome
