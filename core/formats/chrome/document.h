#pragma once

#include "core/formats/chrome/event_parser.h"
#include "core/formats/chrome/importer.h"

namespace zs::chrome {

/// Follows a file's outer structure (an object, a bare array or JSON Lines) and finds the next event after
/// damage. It takes text in pieces of any size, and the result does not depend on where they were cut.
class Document {
public:
    explicit Document(Importer& importer) : importer_(importer), problems_(importer.problems()) {}

    /// Whether the text so far ends between two events, so that what follows can be parsed without it.
    [[nodiscard]] bool betweenEvents() const { return mode_ == Mode::Events && pending_.empty(); }
    /// Passes over `bytes` that were parsed elsewhere. Only between events.
    void skip(std::size_t bytes) { offset_ += bytes; }
    void feed(std::string_view text);
    /// Throws Error if the file held no trace.
    void finish();
    [[nodiscard]] Nanos clockBase() const { return clockBase_; }
    /// The range that Zonescope cut the trace to, if it is a part.
    [[nodiscard]] std::optional<TimeRange> excerpt() const;
    /// The ftrace text of `systemTraceEvents`, once finished.
    [[nodiscard]] std::string takeSystemText();

private:
    enum class Mode : std::uint8_t { Top, Members, SkipValue, Events, Recover };
    struct SkippedValue {
        std::string key;
        std::uint64_t offset = 0;
        std::uint64_t depth = 0;
        std::uint64_t children = 0;
        bool inString = false;
        bool escaped = false;
        bool isSystemText = false;
        bool isMetadata = false;
        std::string text;  // of the metadata
        std::string digits;  // of a value that is a short number
    };

    void advance();
    // Each takes one step, or returns false to wait for more text.
    bool top(Scanner& scanner);
    bool member(Scanner& scanner);
    bool skipValue(Scanner& scanner);
    bool events(Scanner& scanner);
    bool recover(Scanner& scanner);

    bool stackFrames(Scanner& scanner);
    bool damagedEvent(Scanner& scanner);
    bool startRecovery(Scanner& scanner);
    void reportSkipped();
    Outcome tryEvent(Scanner scanner, Event& event);
    [[nodiscard]] bool canWait(const Scanner& scanner) const;
    [[nodiscard]] std::uint64_t offsetOf(const Scanner& scanner) const;

    Importer& importer_;
    Problems& problems_;
    std::string pending_;
    std::uint64_t offset_ = 0;  // of pending_ in the file
    std::size_t retrySize_ = 0;
    Batch batch_;
    Batch scratch_;
    Mode mode_ = Mode::Top;
    SkippedValue skipped_;
    Nanos clockBase_ = 0;
    std::optional<Nanos> partStart_;
    std::optional<Nanos> partEnd_;
    std::string systemText_;  // as written, between its quotes
    std::optional<std::uint64_t> cutAt_;
    bool inObject_ = false;
    bool sawArray_ = false;
    bool sawEventList_ = false;
    bool sawOtherContent_ = false;
    bool lastText_ = false;
};

}  // namespace zs::chrome
