#pragma once

#include "core/formats/tracy/assembly/stack_tree.h"
#include "core/formats/tracy/wire/questions.h"
#include "core/formats/tracy/wire/requests.h"

namespace zs::tracy::wire {

class Heritage;

/// All that events give by address and the program describes later. A site or a stack has its id at once, and is
/// filled in when the answers come.
class Names {
public:
    Names(const Protocol& protocol, const Welcome& welcome, TraceBuilder& builder)
        : questions(protocol),
          requests(protocol, welcome),
          protocol_(protocol),
          welcome_(welcome),
          builder_(builder),
          unknown_(builder.intern(kUnknown)) {}

    /// Learns all that the older ones know.
    void inherit(Heritage& heritage);

    /// An answer, or text or a payload for an event that follows.
    void take(const Event& event);

    /// The text that was sent for the next event.
    std::string takeText() { return std::exchange(text_, {}); }
    StringId intern(std::string_view bytes) { return builder_.internBytes(bytes, offset); }
    /// By the event's address, or else by the payload before it.
    SiteId siteOf(const Event& event, SiteKind kind) {
        if (!event.has(Field::Location)) return builder_.site(namedSite(builder_, std::exchange(location_, {}), kind));
        SiteId& site = sites_[kind == SiteKind::Gpu ? 1 : 0][event[Field::Location]];
        return site != SiteId::None ? site : site = addSite(event[Field::Location], kind);
    }
    /// The frames that were sent for the next event, innermost first.
    std::vector<std::uint64_t> takeFrames() { return std::exchange(frames_, {}); }
    StackId stackOf(const std::vector<std::uint64_t>& frames);

    /// Nothing while it is awaited, unless `isFinal`. The address 0 is the empty text.
    [[nodiscard]] std::optional<StringId> textAt(std::uint64_t address, bool isFinal) const;
    [[nodiscard]] bool isInAnswer() const { return framesLeft_ > 0; }
    // These fill in those that are known by now; with `isFinal`, as much as is known of the others too.
    void fillInSites(bool isFinal);
    /// Returns them.
    std::vector<StackId> fillInStacks(bool isFinal);
    [[nodiscard]] bool isAwaited(StackId stack) const { return awaitedStacks_.contains(stack); }
    [[nodiscard]] std::size_t awaitedStacks() const { return awaitedStacks_.size(); }
    /// By site: an equal one that came first, where a program has several addresses for one place.
    [[nodiscard]] Map<SiteId, SiteId> duplicateSites() const;

    Questions questions;
    Requests requests;
    Map<std::uint64_t, StringId> threadNames;
    Map<std::uint64_t, SystemName> systemNames;
    std::uint64_t offset = 0;  ///< Of the frame that is being read.

private:
    friend class Heritage;
    struct Location {
        std::uint64_t name = 0;
        std::uint64_t function = 0;
        std::uint64_t file = 0;
        std::uint32_t line = 0;
        std::uint32_t rgb = 0;
    };

    SiteId addSite(std::uint64_t address, SiteKind kind);
    bool fillInSite(SiteId id, std::uint64_t address, bool isFinal);
    void takeLocation(const Event& event);
    void takeLocationPayload(std::string_view bytes);
    void takeScriptFrames(std::string_view bytes);
    void beginFrames(std::uint64_t address, std::uint64_t count);
    void takeStackFrame(const Event& event);
    void takeCode(const Event& event);

    const Protocol& protocol_;
    const Welcome& welcome_;
    TraceBuilder& builder_;
    StringId unknown_;
    std::string text_;
    std::string secondText_;
    Site location_;
    std::vector<std::uint64_t> frames_;

    Map<std::uint64_t, StringId> strings_;
    Map<std::uint64_t, Location> locations_;
    std::array<Map<std::uint64_t, SiteId>, 2> sites_;  // of the CPU and of the GPU
    std::vector<std::pair<SiteId, std::uint64_t>> awaitedSites_;
    std::vector<SiteId> filledSites_;

    StackTree tree_;
    Map<std::vector<std::uint64_t>, StackId> stacks_;
    std::map<StackId, std::vector<std::uint64_t>> awaitedStacks_;
    Map<std::tuple<StringId, StringId, std::uint32_t>, std::uint64_t> scriptFrames_;
    Map<std::uint64_t, StringId> functionsBySymbol_;
    Map<std::uint64_t, StringId> outerFunctions_;  // the same without those that were inlined
    // The answer about one address, which comes in several events.
    std::uint64_t frameId_ = 0;
    StringId image_{};
    std::uint64_t framesLeft_ = 0;
    std::vector<StackFrame> inlined_;
};

}  // namespace zs::tracy::wire
