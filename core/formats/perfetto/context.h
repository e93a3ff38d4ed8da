#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/container/node_hash_map.h>

#include "core/formats/common/protobuf.h"
#include "core/formats/perfetto/clocks.h"
#include "core/formats/perfetto/field_names.h"
#include "core/formats/perfetto/interned_strings.h"
#include "core/formats/perfetto/namespaces.h"
#include "core/formats/perfetto/schema.h"
#include "core/formats/system/recording.h"
#include "core/model/tables/system.h"

namespace zs::perfetto {

using namespace proto;

inline constexpr ProblemKind kUnknownClock{
    "unknown_clock", translatable("Times on a clock that no snapshot links to the trace's own were taken as they are")};
inline constexpr ProblemKind kMissingState{"missing_state",
                                           translatable("Packets refer to earlier ones that are not in the file")};

struct FileTrack;

/// A SourceLocation, with the fields that it has.
struct Location {
    std::optional<StringId> file;
    std::optional<StringId> function;
    std::optional<std::uint64_t> line;
    bool isEmpty = true;
};

/// What one writer's packets take from its earlier ones. It starts anew when the writer says so.
struct Sequence {
    using Key = std::pair<Interned, std::uint64_t>;

    InternedStrings strings;
    absl::flat_hash_map<Key, std::string> messages;
    absl::flat_hash_map<std::uint64_t, Location> locations;  ///< Those of `messages` that have been used.
    absl::flat_hash_map<std::uint64_t, StackId> stacks;
    absl::flat_hash_map<std::uint64_t, double> counterSums;  ///< By track.
    bool hasBegun = false;
    bool isWhole = false;  ///< Nothing was lost since it last started.

    // Defaults.
    std::uint32_t clock = 0;
    std::optional<std::uint64_t> track;
    std::vector<std::uint64_t> extraCounters;
    std::vector<std::uint64_t> extraRealCounters;

    SampleSet sampleSet = SampleSet::running();
    std::optional<std::int64_t> sampleWeight = 0;  ///< Or else it is how far the core's counter has gone on.
    absl::flat_hash_map<std::uint64_t, std::uint64_t> sampleCounts;  ///< By core.
    std::string stackSampleDefaults;

    // From the time before tracks had descriptors.
    FileTrack* thread = nullptr;  ///< The last that it described. This outlives a new start.
    bool hasBase = false;  ///< The figures below can be counted on from.
    std::uint64_t micros = 0;
    std::uint64_t threadMicros = 0;
    std::uint64_t instructions = 0;
};

/// What the readers of all kinds of packet share, and the packet that is being read.
struct Context {
    explicit Context(TraceBuilder& target)
        : builder(target), trace(target.trace()), recording(target, system::Ties::ByCore) {}

    void report(const ProblemKind& kind, std::string_view detail = {}, std::uint64_t count = 1) {
        trace.problems.report(kind, offset, detail, count);
    }
    /// Counts a field that is not shown. This is quicker than report().
    void ignore(FieldOwner owner, std::uint32_t number) {
        ++ignored.try_emplace({owner, number}, 0, offset).first->second.first;
    }
    /// Learns the names of fields that a program added to TrackEvent.
    void addExtensions(std::string_view descriptor);
    void reportIgnored();

    StringId intern(std::string_view bytes) { return builder.internBytes(bytes, offset); }
    /// In the trace's own clock. Reports why if there is none.
    [[gnu::always_inline]] std::optional<Nanos> convert(std::uint32_t clock, std::uint64_t reading) {
        const auto [converted, quality] = clocks->convert(clock, sequenceId, reading);
        if (quality == Clocks::Quality::Unlinked) report(kUnknownClock);
        if (quality != Clocks::Quality::TooFar) return converted;
        report(problem::kBadValue, "a time beyond 126 years");
        return std::nullopt;
    }
    /// The packet's time, for a kind of packet that needs one.
    const std::optional<Nanos>& requiredTime() {
        if (!time) report(problem::kMalformedRecord, "an event with no usable time");
        return time;
    }

    /// Gives the rules of core/formats/system an event of that name.
    void addReading(std::string_view name, std::optional<Nanos> at, std::span<const Arg> fields);
    /// Once only, if it is given twice alike.
    void addMetadata(std::string_view name, const Field& value);
    /// In the place of any earlier value.
    void setMetadata(std::string_view name, const Field& value);
    [[nodiscard]] Metadata factOf(std::string_view name, const Field& value);
    Arg arg(std::string_view name, ArgValue value) { return {builder.intern(name), value}; }
    Arg arg(std::string_view name, std::string_view text) { return arg(name, ArgValue::ofText(intern(text))); }

    void addInterned(std::string_view internedData);
    // These report an id that was never defined, and give nothing for it.
    StringId string(Interned kind, std::uint64_t id) {
        const StringId* const found = sequence->strings.find(kind, id);
        if (found == nullptr && id != 0) report(kMissingState, "a name was left empty");
        return found != nullptr ? *found : StringId::Empty;
    }
    std::string_view message(Interned kind, std::uint64_t id);
    Location location(std::uint64_t id);
    Location locationIn(std::string_view bytes);

    TraceBuilder& builder;
    Trace& trace;
    system::Recording recording;
    absl::node_hash_map<std::uint64_t, Clocks> clocksOfMachine{{0, {}}};
    PidNamespaces namespaces;
    absl::flat_hash_map<std::pair<FieldOwner, std::uint32_t>, std::pair<std::uint64_t, std::uint64_t>>
        ignored;  ///< Count and first offset.
    absl::flat_hash_map<std::uint64_t, StringId> extensionNames;
    absl::flat_hash_set<std::tuple<std::uint64_t, StringId, StringId, std::uint64_t>> knownMetadata;
    std::map<std::pair<std::uint8_t, StringId>, Metadata> lastMetadata;  ///< By machine and name.
    bool wasCloned = false;
    Nanos latestTime = -kTimeLimit;  ///< Of any packet so far.

    std::uint64_t offset = 0;
    std::uint64_t machine = 0;
    Clocks* clocks = &clocksOfMachine[0];
    std::int64_t writerPid = 0;  ///< As the kernel knows it, if the service says.
    std::uint32_t sequenceId = 0;
    Sequence* sequence = nullptr;
    std::optional<Nanos> time;
};

}  // namespace zs::perfetto
