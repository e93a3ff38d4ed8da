#pragma once

#include <deque>

#include "core/formats/tracy/writer/even_samples.h"
#include "core/formats/tracy/writer/output.h"
#include "core/model/trace.h"

namespace zs::tracy::writer {

/// Gives keys the numbers from 1, in order of first use.
template <class Key>
struct Numbering {
    std::uint32_t operator()(const Key& key) {
        const auto [entry, isNew] = numbers.try_emplace(key, keys.size() + 1);
        if (isNew) keys.push_back(key);
        return entry->second;
    }

    BigMap<Key, std::uint32_t> numbers;
    BigVector<Key> keys;
};

/// The tables that events refer to, and their counts. A file has them before the events, so all is written twice: the
/// first time only fills these.
class Catalog {
public:
    /// One of Tracy's threads, or GPU contexts. It has only one stack of zones, so a track may be several.
    struct Thread {
        std::uint64_t tid = 0;
        std::string name;
        TrackId track{};
        std::optional<LaneId> lane;  ///< Its outermost.
        std::uint64_t zoneCount = 0;
        bool isFirst = false;  ///< Of its track, and so has the messages and the samples.
    };
    /// What the first pass has counted.
    struct Counts {
        std::map<std::int16_t, std::uint64_t> zonesOfSite;
        std::uint64_t zones = 0;
        std::uint64_t parents = 0;
    };

    explicit Catalog(const Trace& source);

    /// A place in the pool of strings, from 1; 0 for the empty one.
    std::uint32_t string(StringId text);
    std::uint32_t string(std::string_view text);
    /// The same, for one that Tracy looks up by its address.
    std::uint64_t address(std::string_view text);
    void putReference(Output& out, StringId text);
    std::int16_t site(SiteId id);
    std::uint32_t stack(StackId id);
    /// A zone's text, name, colour and stack.
    std::uint32_t extra(const ZoneFacts& facts);
    /// 0 for none, as is the place in the table of threads.
    [[nodiscard]] std::uint64_t tidOf(TrackId track) const {
        return placeOf(track) == 0 ? 0 : threads[placeOf(track) - 1].tid;
    }
    [[nodiscard]] std::uint32_t placeOf(TrackId track) const {
        return track == TrackId::None ? 0 : places_[raw(track)];
    }
    /// With its process, if the trace has several.
    [[nodiscard]] std::string titled(ProcessId process, std::string_view name) const;

    void writeStrings(Output& out);
    void writeSites(Output& out);
    void writeExtras(Output& out);
    void writeStacks(Output& out);
    void writeSymbols(Output& out);

    const Trace& trace;
    EvenSamples samples{trace};
    std::uint64_t summaries = 0;  ///< Zones that are left out, since Tracy would count them as work.
    std::vector<Thread> threads;
    std::vector<Thread> gpuContexts;
    Counts cpu;
    Counts gpu;
    bool isCounted = false;

private:
    std::uint32_t stringOrUnknown(StringId text);
    void addThreads(TrackId id);
    void writeSite(Output& out, SiteId id);

    bool hasProcesses_;
    std::vector<std::uint32_t> places_;  // by track
    Numbering<std::string_view> strings_;
    std::deque<std::string> madeStrings_;
    Numbering<std::uint32_t> addresses_;
    Numbering<SiteId> sites_;
    Numbering<StackId> stacks_;
    Numbering<StringId> functions_;
    BigMap<StringId, FrameId> firstFrames_;  // by function
    Numbering<std::tuple<NoteId, ArgsId, SiteId>> extras_;
};

/// Tracy's colours have red in the low byte.
std::uint32_t bgrOf(Color color);

}  // namespace zs::tracy::writer
