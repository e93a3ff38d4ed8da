#include "core/formats/chrome/document.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/formats/chrome/problems.h"
#include "core/formats/json/json_text.h"

namespace zs::chrome {
namespace {

/// An unclosed bracket can make the rest of a file look like one event; beyond this it counts as damage.
constexpr std::size_t kMaxEventBytes = std::size_t{256} << 20;

/// Whether the fields read before the damage are enough to place the event.
bool isPlaceable(const Event& event) {
    return event.has(Event::Phase | Event::Time | Event::Pid | Event::Tid | Event::Name) &&
           (event.phase == 'X' ? event.has(Event::Duration)
                               : std::string_view("BEiIR").find(event.phase) != std::string_view::npos);
}

}  // namespace

void Document::feed(std::string_view text) {
    pending_ += text;
    // An event longer than a chunk is tried again only when the text has doubled, which keeps the cost linear.
    if (!pending_.empty() && pending_.size() >= retrySize_) advance();
}

void Document::finish() {
    lastText_ = true;
    advance();
    if (cutAt_) problems_.report(problem::kCutOff, cutAt_);
    else if (inObject_ && mode_ != Mode::Recover) problems_.report(problem::kCutOff, offset_);

    if (importer_.sawEvent() || sawEventList_) return;
    if (cutAt_) throw Error("the JSON is cut off before its first whole event");
    if (sawOtherContent_ || !problems_.empty()) {
        throw Error(
            "it is not a Chrome trace: it starts as JSON, but has no \"traceEvents\" list and no events with a phase "
            "(\"ph\") and a time (\"ts\")");
    }
    if (!sawArray_) throw Error("the file is empty but for white space");
}

void Document::advance() {
    const std::size_t size = pending_.size();
    pending_.append(kPadding, '\0');
    Scanner scanner({pending_.data(), size});
    for (bool more = true; more;) {
        switch (mode_) {
            case Mode::Top: more = top(scanner); break;
            case Mode::Members: more = member(scanner); break;
            case Mode::SkipValue: more = skipValue(scanner); break;
            case Mode::Events: more = events(scanner); break;
            case Mode::Recover: more = recover(scanner); break;
        }
    }
    importer_.import(batch_);
    batch_.clear();
    const auto used = static_cast<std::size_t>(scanner.position() - pending_.data());
    pending_.resize(size);
    pending_.erase(0, used);
    offset_ += used;
    retrySize_ = 2 * pending_.size();
}

bool Document::canWait(const Scanner& scanner) const { return !lastText_ && scanner.rest().size() < kMaxEventBytes; }

std::uint64_t Document::offsetOf(const Scanner& scanner) const {
    return offset_ + static_cast<std::uint64_t>(scanner.position() - pending_.data());
}

Outcome Document::tryEvent(Scanner scanner, Event& event) {
    scratch_.clear();
    return parseEvent(scanner, scratch_, event);
}

bool Document::startRecovery(Scanner& scanner) {
    problems_.report(kMalformed, offsetOf(scanner));
    if (*scanner.position() != '{' || mode_ != Mode::Members) scanner.advance();  // an event after a stray `]` is whole
    mode_ = Mode::Recover;
    return true;
}

bool Document::top(Scanner& scanner) {
    const char next = scanner.peekPastCommas();
    if (scanner.atEnd()) return false;
    if (scanner.rest().starts_with(kByteOrderMark)) {
        scanner.advance(kByteOrderMark.size());
        return true;
    }
    if (kByteOrderMark.starts_with(scanner.rest()) && !lastText_) return false;
    if (next == '[') {
        scanner.advance();
        sawArray_ = true;
        mode_ = Mode::Events;
        return true;
    }
    if (next != '{') return startRecovery(scanner);

    Event first;
    const Outcome outcome = tryEvent(scanner, first);
    if (outcome == Outcome::CutOff && canWait(scanner)) return false;
    const bool looksLikeEvent = first.has(Event::Phase) || (outcome != Outcome::Whole && first.has(Event::Name));
    if (outcome != Outcome::Document && looksLikeEvent) {
        mode_ = Mode::Events;
        return true;
    }
    scanner.advance();
    inObject_ = true;
    sawOtherContent_ = true;
    mode_ = Mode::Members;
    return true;
}

bool Document::member(Scanner& scanner) {
    const char next = scanner.peekPastCommas();
    if (scanner.atEnd()) return false;
    if (next == '}') {
        scanner.advance();
        inObject_ = false;
        mode_ = Mode::Top;
        return true;
    }
    Scanner value = scanner;
    std::string_view key;
    const bool hasKey = next == '"' && value.string(key) && value.take(':');
    const char opener = value.peek();
    if (value.atEnd()) return false;
    if (!hasKey) return startRecovery(scanner);

    if (key == "traceEvents" && opener == '[') {
        value.advance();
        sawEventList_ = true;
        mode_ = Mode::Events;
    } else if (key == "stackFrames" && opener == '{') {
        if (!stackFrames(value)) return false;
    } else {
        skipped_ = {.key = std::string(key),
                    .offset = offsetOf(scanner),
                    .isSystemText = key == "systemTraceEvents" && opener == '"',
                    .isMetadata = key == "metadata" && opener == '{'};
        sawEventList_ = sawEventList_ || skipped_.isSystemText;
        mode_ = Mode::SkipValue;
    }
    scanner = value;
    return true;
}

bool Document::stackFrames(Scanner& scanner) {
    scratch_.clear();
    Scanner after = scanner;
    const Outcome outcome = parseAsArgs(after, scratch_);
    if (outcome == Outcome::CutOff && !lastText_) return false;
    if (outcome != Outcome::Whole) return startRecovery(scanner);
    importer_.defineStackFrames(scratch_);
    scanner = after;
    return true;
}

bool Document::skipValue(Scanner& scanner) {
    constexpr std::size_t kMostMetadata = 1 << 20;  // beyond it, DevTools has put in whole source maps
    SkippedValue& value = skipped_;
    for (; !scanner.atEnd(); scanner.advance()) {
        const char c = *scanner.position();
        if (value.isMetadata && value.text.size() <= kMostMetadata) value.text += c;
        if (value.inString) {
            value.inString = value.escaped || c != '"';
            value.escaped = !value.escaped && c == '\\';
            if (value.inString && value.depth == 0) value.children = 1;
            if (value.inString && value.isSystemText) systemText_ += c;
        } else if (c == '"') {
            value.inString = true;
        } else if (c == '{' || c == '[') {
            if (++value.depth == 2) ++value.children;
        } else if (value.depth > 0) {
            if (c == '}' || c == ']') --value.depth;
        } else if (c == ',' || c == '}' || c == ']') {
            reportSkipped();
            mode_ = Mode::Members;
            return true;
        } else if (c > ' ' && value.digits.size() < 40) {
            value.digits += c;
        }
    }
    return false;
}

std::optional<TimeRange> Document::excerpt() const {
    if (!partStart_ || !partEnd_ || *partStart_ > *partEnd_) return std::nullopt;
    return TimeRange{*partStart_, *partEnd_};
}

std::string Document::takeSystemText() {
    std::uint8_t repairs = 0;
    std::string text = decodeString(std::exchange(systemText_, {}), repairs);
    if ((repairs & BadEscape) != 0) problems_.report(problem::kBadEscape, std::nullopt);
    if ((repairs & InvalidUtf8) != 0) problems_.report(problem::kInvalidUtf8, std::nullopt);
    return text;
}

/// Other keys describe the recording; these hold data that a user would miss.
void Document::reportSkipped() {
    const auto report = [&](std::string_view what) {
        problems_.report(problem::kUnsupported, skipped_.offset, what, skipped_.children);
    };
    if (skipped_.key == "baseTimeNanoseconds") clockBase_ = parseScaledDecimal(skipped_.digits, 0).value_or(0);
    if (skipped_.key == "beginningOfTime") clockBase_ = parseScaledDecimal(skipped_.digits, 3).value_or(0);
    if (skipped_.key == "partStartNanoseconds") partStart_ = parseScaledDecimal(skipped_.digits, 0);
    if (skipped_.key == "partEndNanoseconds") partEnd_ = parseScaledDecimal(skipped_.digits, 0);
    if (skipped_.isMetadata) {
        const std::size_t size = skipped_.text.size();
        Scanner scanner(std::string_view(skipped_.text.append(kPadding, '\0')).substr(0, size));
        scratch_.clear();
        if (parseAsArgs(scanner, scratch_) == Outcome::Whole) importer_.describeRecording(scratch_);
    }
    if (skipped_.key == "samples") report("stack samples");
    if (skipped_.key == "systemTraceEvents" && !skipped_.isSystemText) report("systemTraceEvents that is not text");
    if (skipped_.key == "powerTraceAsString") report("powerTraceAsString");
}

bool Document::events(Scanner& scanner) {
    parseEvents(scanner, offsetOf(scanner), batch_);
    if (scanner.atEnd()) return false;
    switch (*scanner.position()) {
        case '{': return damagedEvent(scanner);
        case ']': mode_ = inObject_ ? Mode::Members : Mode::Top; break;
        case '[': break;  // a second run appended to an array that was never closed
        default: return startRecovery(scanner);
    }
    scanner.advance();
    return true;
}

bool Document::damagedEvent(Scanner& scanner) {
    Scanner after = scanner;
    Event event{.offset = offsetOf(scanner)};
    const Outcome outcome = parseEvent(after, batch_, event);
    if (outcome == Outcome::Document) {
        mode_ = Mode::Top;
        return true;
    }
    if (outcome == Outcome::CutOff) {
        if (canWait(scanner)) return false;
        cutAt_ = event.offset;  // unless recovery finds more events inside it
    } else if (outcome == Outcome::DamagedArgs && isPlaceable(event)) {
        problems_.report(event.has(Event::TooDeep) ? kDeepArgs : kDamagedArgs, event.offset);
        batch_.events.push_back(event);
    } else {
        problems_.report(event.has(Event::TooDeep) ? kDeepEvent : kMalformed, event.offset);
    }
    scanner.advance();
    mode_ = Mode::Recover;
    return true;
}

/// Quotes and brackets cannot be trusted after damage, so every `{` is tried as the start of an event.
bool Document::recover(Scanner& scanner) {
    for (; !scanner.atEnd(); scanner.advance()) {
        const char c = *scanner.position();
        if (c != '{' && c != '}') continue;
        Scanner candidate = scanner;
        if (c == '}') {
            candidate.advance();
            const char next = candidate.peekPastCommas();
            if (candidate.atEnd() && canWait(scanner)) return false;
            if (next != '{') continue;
        }
        Event event;
        const Outcome outcome = tryEvent(candidate, event);
        if (outcome == Outcome::CutOff && canWait(scanner)) return false;
        // A damaged event that directly follows another is an event too, and gets its own report.
        const bool followsEvent = c == '}' && outcome != Outcome::Whole && event.has(Event::Name);
        if (!event.has(Event::Phase) && !followsEvent && outcome != Outcome::Document) continue;
        if (cutAt_) problems_.report(kMalformed, cutAt_);
        cutAt_.reset();
        scanner = candidate;
        mode_ = Mode::Events;
        return true;
    }
    return false;
}

}  // namespace zs::chrome
