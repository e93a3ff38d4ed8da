#pragma once

#include "core/formats/tracy/wire/lookout.h"

namespace zs::tracy::wire {

class Decoder;

/// A value that the program lets a viewer set.
struct Parameter {
    enum class Kind : std::uint8_t { Number, Switch, Button };

    std::uint32_t id = 0;
    std::string name;
    Kind kind = Kind::Number;
    std::int32_t value = 0;

    bool operator==(const Parameter&) const = default;
};

/// All that one connection has brought so far. It knows no socket: bytes go in, and questions and traces come out.
class Recording {
public:
    /// What the program has yet to answer.
    struct Awaited {
        std::size_t names = 0;
        std::size_t code = 0;  ///< Source files and functions.
        bool mayAllBeDeclined = true;  ///< The names.
        bool zoneEnds = false;
    };

    explicit Recording(const Protocol& protocol);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording();

    /// What the client sent after it accepted, in pieces of any size. Throws Error at what cannot be read, which the
    /// snapshots then report; they keep all that came before.
    void take(std::string_view bytes);
    /// From now on, only the answers to questions count.
    void ignoreEvents() { ignoresEvents_ = true; }
    /// No more will come, although the program did not say goodbye.
    void reportCut(std::string_view why);
    /// From now on it holds at least that much of the past, and at most twice as much. With nothing, it lets go of no
    /// more.
    void keep(std::optional<Nanos> length);
    /// Throws Error as Lookout does.
    void watchFor(const Triggers& triggers);
    std::vector<Sighting> takeSightings() { return std::exchange(sightings_, {}); }

    /// What to send to the program now.
    std::string takeToSend();
    [[nodiscard]] std::string goodbye() const { return protocol_.encode(Query::Terminate, 0); }
    [[nodiscard]] Awaited awaited() const;
    /// Those whose names have come.
    [[nodiscard]] std::vector<Parameter> parameters() const;
    /// It does nothing for one that the program has not announced, which could crash it.
    void setParameter(std::uint32_t id, std::int32_t value);

    /// Null until it has come. The counts and the traces need it.
    [[nodiscard]] const Welcome* welcome() const { return welcome_ ? &*welcome_ : nullptr; }
    [[nodiscard]] bool isInFrame() const { return framing_.isInFrame(); }
    /// The program is exiting, and waits for the viewer to let it.
    [[nodiscard]] bool hasTerminated() const;
    [[nodiscard]] bool hasCrashed() const;
    /// Of all time.
    [[nodiscard]] std::uint64_t zoneCount() const { return zoneCount_; }
    /// The latest time of the program's clock.
    [[nodiscard]] Nanos now() const;
    /// From when on it has everything.
    [[nodiscard]] Nanos since() const;
    /// Whether it has let go of any of its past.
    [[nodiscard]] bool hasForgotten() const { return hasForgotten_; }

    /// The trace so far. It shares all that has settled, so its cost follows only what has come lately.
    Trace snapshot();
    /// With what is missing reported, and an exact index.
    Trace finish();

    bool fetchesCode = true;  ///< Source files and machine code.

private:
    void takeFrame(std::string_view frame, std::uint64_t offset);

    const Protocol& protocol_;
    Framing framing_;
    std::optional<Welcome> welcome_;
    // To let go of the past, a second decoder starts from the present, and takes over once it holds enough.
    std::vector<std::unique_ptr<Decoder>> decoders_;
    std::optional<Nanos> keeps_;
    Triggers triggers_;
    std::vector<Sighting> sightings_;
    std::uint64_t zoneCount_ = 0;
    bool ignoresEvents_ = false;
    bool hasForgotten_ = false;
};

}  // namespace zs::tracy::wire
