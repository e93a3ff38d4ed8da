#pragma once

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <deque>
#include <string>
#include <tuple>
#include <vector>

#include "core/base/problems.h"
#include "core/formats/json/scanner.h"
#include "core/model/args.h"
#include "core/model/zone.h"

namespace zs::chrome {

/// Ids that hold only within one batch, so that cores share nothing while they parse.
enum class TextId : std::uint32_t { Empty };
enum class PathId : std::uint32_t { Args };

/// A pid or a tid.
struct BatchIdent {
    std::int64_t number = 0;
    TextId text{};
    bool isText = false;
    bool operator==(const BatchIdent&) const = default;
};

struct BatchArg {
    PathId path{};
    ArgType type = ArgType::Null;
    std::uint64_t bits = 0;  ///< A TextId, for text.
};

/// One event with its fields parsed and nothing interpreted.
struct Event {
    /// The keys that were present and usable, and the switches that were on.
    enum Has : std::uint16_t {
        Phase = 1,
        Time = 2,
        Duration = 4,
        Pid = 8,
        Tid = 16,
        Id = 32,
        LocalId = 64,
        FlowIn = 128,
        FlowOut = 256,
        BindsEnclosing = 512,
        BadTime = 1024,
        BadDuration = 2048,
        Name = 4096,
        AnyKey = 8192,
        TooDeep = 16384,
        LongPhase = 32768,
    };

    std::uint64_t offset = 0;
    Nanos time = 0;
    Nanos duration = 0;
    Nanos threadTime = kUnknownTime;
    Nanos threadDuration = kUnknownTime;
    BatchIdent pid;
    BatchIdent tid;
    TextId name{};
    TextId category{};
    TextId id{};
    TextId scope{};
    TextId bindId{};
    TextId colorName{};
    TextId stackFrame{};
    TextId stack{};  ///< The whole list, as it is written.
    TextId instructions{};  ///< `ticount`
    TextId instructionsInside{};  ///< `tidelta`
    std::uint32_t firstArg = 0;
    std::uint32_t argCount = 0;
    std::uint16_t present = 0;
    char phase = 0;
    std::uint8_t repairs = 0;
    bool idIsQuoted = false;
    bool bindIdIsQuoted = false;
    char reach = 0;  ///< An instant's `s`: g, p or t.

    [[nodiscard]] bool has(unsigned keys) const { return (present & keys) == keys; }
};

/// The text that led up to a member's value in an earlier event, such as `, "ts": `, or that closed the event.
/// One writer's events look alike, so comparing it is quicker than finding the key again.
struct LeadIn {
    enum class Key : std::uint8_t { Name, Category, Phase, Time, Duration, Pid, Tid, Args, Other, End };
    static constexpr std::size_t kLongest = 24;

    void learn(const char* from, const char* to) {
        length = static_cast<std::uint8_t>(to - from);
        std::array<char, kLongest> ones{};
        std::fill_n(ones.begin(), std::min<std::size_t>(to - from, kLongest), '\xFF');
        std::memcpy(mask.data(), ones.data(), kLongest);
        std::memcpy(text.data(), from, kLongest);
        for (std::size_t word = 0; word < text.size(); ++word) text[word] &= mask[word];
        if (static_cast<std::size_t>(to - from) > kLongest) *this = {};
    }
    [[nodiscard]] bool isAt(const char* at) const {
        const auto differs = [&](std::size_t word) {
            return (Scanner::head({at + 8 * word, 8}) & mask[word]) ^ text[word];
        };
        return (differs(0) | differs(1) | differs(2)) == 0;
    }

    std::array<std::uint64_t, 3> text{1};  // which matches nothing
    std::array<std::uint64_t, 3> mask{};
    std::uint8_t length = 0;
    Key key = Key::Other;
    std::uint8_t keyOffset = 0;
    std::uint8_t keyLength = 0;
    std::uint8_t next = 0;  ///< Where the lead-ins that have followed this key are.
};

/// The events of one chunk of text. It points into that text, which must outlive it.
class Batch {
public:
    struct Text {
        std::string_view written;
        std::string_view value;
        std::uint8_t repairs = 0;
    };
    /// One step of an argument's flattened key: a member of an object, or a position in an array.
    struct Path {
        static constexpr std::uint32_t kMember = UINT32_MAX;
        PathId parent{};
        TextId key{};
        std::uint32_t index = kMember;
        PathId usualNext{};
    };

    Batch() { clear(); }
    void clear();

    /// `written` is a token as the file has it, escapes included.
    TextId intern(std::string_view written) {
        if (written.empty()) return TextId::Empty;
        // A few words of the text pick a slot that usually holds the answer, which saves hashing all of it.
        const std::uint64_t middle =
            Scanner::head(written.substr(written.size() / 2 - std::min<std::size_t>(written.size() / 2, 4)));
        const std::uint64_t mixed =
            (Scanner::head(written) + std::rotl(middle, 21) + std::rotl(Scanner::tail(written), 42) + written.size()) *
            0x9E3779B97F4A7C15;
        TextId& recent = recent_[mixed >> (64 - kRecentBits)];
        if (!Scanner::same(text(recent).written, written)) recent = lookUpText(written);
        return recent;
    }

    // Events repeat the same keys in the same order, so the path that followed last time is tried first.
    PathId member(PathId parent, std::string_view writtenKey) {
        const PathId guess = path(lastPath_).usualNext;
        const Path& step = path(guess);
        const bool right = guess != PathId::Args && step.parent == parent && step.index == Path::kMember &&
                           Scanner::same(text(step.key).written, writtenKey);
        return lastPath_ = right ? guess : lookUpPath(parent, intern(writtenKey), Path::kMember);
    }
    PathId element(PathId parent, std::uint32_t index) {
        const PathId guess = path(lastPath_).usualNext;
        const bool right = path(guess).parent == parent && path(guess).index == index;
        return lastPath_ = right ? guess : lookUpPath(parent, TextId::Empty, index);
    }
    /// Call before each event's arguments.
    void restartPaths() { lastPath_ = PathId::Args; }

    [[nodiscard]] const Text& text(TextId id) const { return texts_[raw(id)]; }
    [[nodiscard]] std::size_t textCount() const { return texts_.size(); }
    [[nodiscard]] const Path& path(PathId id) const { return paths_[raw(id)]; }
    [[nodiscard]] std::size_t pathCount() const { return paths_.size(); }
    /// Such as `args.shape[0]`.
    [[nodiscard]] std::string pathText(PathId id) const;
    [[nodiscard]] std::span<const BatchArg> argsOf(const Event& event) const {
        return std::span(args).subspan(event.firstArg, event.argCount);
    }

    std::vector<Event> events;
    std::vector<BatchArg> args;
    /// The last few that came first in an event, and then those that followed each key, by its hash. The latest is
    /// first.
    using LeadIns = std::array<LeadIn, 4>;
    std::array<LeadIns, 65> leadIns;

private:
    struct TextHash {
        std::size_t operator()(std::string_view text) const;
    };
    static constexpr unsigned kRecentBits = 11;

    TextId lookUpText(std::string_view written);
    PathId lookUpPath(PathId parent, TextId key, std::uint32_t index);

    std::vector<Text> texts_;
    std::array<TextId, 1 << kRecentBits> recent_{};
    std::deque<std::string> decoded_;
    absl::flat_hash_map<std::string_view, TextId, TextHash, std::equal_to<>> textIds_;
    std::vector<Path> paths_;
    absl::flat_hash_map<std::tuple<PathId, TextId, std::uint32_t>, PathId> pathIds_;
    PathId lastPath_{};
};

}  // namespace zs::chrome
