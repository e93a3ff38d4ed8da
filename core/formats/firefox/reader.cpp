// The Firefox Profiler's formats: the raw one that Gecko writes, and the processed one of its web app and of samply.
#include <re2/re2.h>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/formats/common/events.h"
#include "core/formats/firefox/tables.h"

namespace zs::firefox {
namespace {

/// Turns the rows of a table of stacks into the trace's.
class StackMaker {
public:
    /// `texts` has the strings and the sources, which were shared before the other tables were.
    StackMaker(TraceBuilder& builder, const Tables& tables, const Tables& texts, std::vector<Library> libraries)
        : builder_(builder),
          trace_(builder.trace()),
          tables_(tables),
          texts_(texts),
          libraries_(std::move(libraries)) {}

    BigVector<StackId> all() {
        const bool isRaw = tables_.frames["location"].size() > 0;
        if (isRaw) std::ranges::sort(libraries_, {}, &Library::start);
        BigVector<FrameId> frames;
        const std::size_t count = tables_.frames[isRaw ? "location" : "func"].size();
        while (frames.size() < count)
            frames.push_back(trace_.stacks.frameOf(isRaw ? rawFrame(frames.size()) : processedFrame(frames.size())));

        const RawTable::Column frameOf = tables_.stacks["frame"];
        const RawTable::Column prefixes = tables_.stacks["prefix"];
        const RawTable::Column offsets = tables_.stacks["prefixOffset"];
        BigVector<StackId> stacks;
        for (std::size_t row = 0; row < frameOf.size(); ++row) {
            const std::size_t prefix = offsets.size() > 0 ? row - offsets.index(row) : prefixes.index(row);
            const StackId caller = prefix < row ? stacks[prefix] : StackId::None;
            const std::size_t frame = frameOf.index(row);
            if (frame >= frames.size())
                trace_.problems.report(problem::kBadValue, std::nullopt, "a frame that is not in the file");
            stacks.push_back(frame < frames.size() ? trace_.stacks.push(caller, frames[frame]) : caller);
        }
        return stacks;
    }

private:
    void placeIn(const Library& library, StackFrame& frame) {
        frame.image = library.path;
        frame.buildId = library.buildId;
        frame.inKernel = trace_.strings[library.path].starts_with("[kernel");
        if (trace_.strings[frame.function].starts_with("0x"))
            frame.function = builder_.intern(bareName(trace_.strings[library.path], frame.address));
    }

    /// Its location is an address, a label, or `function (url:line:column)`.
    StackFrame rawFrame(std::size_t row) {
        static const RE2 kScript(R"((.+?) \((.+?):(\d+)(?::\d+)?\)(?:\[\d+\])?)");
        StackFrame frame{.function = texts_.string(tables_.frames["location"].index(row))};
        const std::string location(trace_.strings[frame.function]);
        std::string name;
        std::string url;
        if (const auto address =
                location.starts_with("0x") ? parseWhole<std::uint64_t>(location.substr(2), 16) : std::nullopt) {
            const auto after = std::ranges::upper_bound(libraries_, *address, {}, &Library::start);
            if (after == libraries_.begin() || *address >= after[-1].end) return frame;
            frame.address = *address - after[-1].start + after[-1].offset;
            placeIn(after[-1], frame);
        } else if (location.find(" (") != std::string::npos &&
                   RE2::FullMatch(location, kScript, &name, &url, &frame.line)) {
            frame.function = builder_.intern(name);
            frame.file = builder_.intern(pathOfUrl(url));
            trace_.info.symbols.try_emplace(frame.function, Symbol{frame.file, frame.line});
            frame.line = static_cast<std::uint32_t>(tables_.frames["line"].whole(row, frame.line));
        }
        return frame;
    }

    StackFrame processedFrame(std::size_t row) {
        const RawTable& frames = tables_.frames;
        const RawTable& functions = tables_.functions;
        const std::size_t function = frames["func"].index(row);
        const std::size_t file = functions["source"].size() > 0
                                     ? texts_.sources["filename"].index(functions["source"].index(function))
                                     : functions["fileName"].index(function);
        const auto definedAt = static_cast<std::uint32_t>(functions["lineNumber"].whole(function, 0));
        StackFrame frame{
            .function = texts_.string(functions["name"].index(function)),
            .file = builder_.intern(pathOfUrl(trace_.strings[texts_.string(file)])),
            .line = static_cast<std::uint32_t>(frames["line"].whole(row, definedAt)),
            .isInlined = frames["inlineDepth"].whole(row, 0) > 0,
            .address = static_cast<std::uint64_t>(std::max<std::int64_t>(frames["address"].whole(row, 0), 0))};
        if (definedAt > 0) trace_.info.symbols.try_emplace(frame.function, Symbol{frame.file, definedAt});
        const std::size_t library = frames["lib"].size() > 0
                                        ? frames["lib"].index(row)
                                        : tables_.resources["lib"].index(functions["resource"].index(function));
        if (library < libraries_.size()) placeIn(libraries_[library], frame);
        return frame;
    }

    TraceBuilder& builder_;
    Trace& trace_;
    const Tables& tables_;
    const Tables& texts_;
    std::vector<Library> libraries_;
};

class Importer {
public:
    /// Times are counted from the start of the outermost profile.
    Importer(TraceBuilder& builder, const Profile& outermost, const std::stop_token& stop)
        : builder_(builder), trace_(builder.trace()), outermost_(outermost), stop_(stop) {}

    void add(Profile& profile) {
        shift_ = addTimes(profile.start, -outermost_.start);
        const BigVector<StackId> shared = StackMaker(builder_, profile.shared, profile.shared, profile.libraries).all();
        const Ident firstPid = profile.threads.empty() ? Ident() : profile.threads.front().pid;
        for (; !profile.threads.empty(); profile.threads.pop_front()) {
            const Thread& thread = profile.threads.front();
            const Tables& texts = thread.tables.strings.empty() ? profile.shared : thread.tables;
            const BigVector<StackId> own = StackMaker(builder_, thread.tables, texts,
                                                      thread.libraries.empty() ? profile.libraries : thread.libraries)
                                               .all();
            const BigVector<StackId>& stacks = own.empty() ? shared : own;
            const TrackId track = trackOf(thread);
            addSamples(thread.samples, track, stacks, "", profile.interval);
            addSamples(thread.jsAllocations, track, stacks, "js-allocations", 0);
            addSamples(thread.nativeAllocations, track, stacks, "native-allocations", 0);
            addMarkers(profile, thread.markers, texts, track);
        }
        for (const RawCounter& counter : profile.counters)
            addCounter(counter, counter.pid == Ident() ? firstPid : counter.pid);
        for (const std::unique_ptr<Profile>& child : profile.children) add(*child);
    }

private:
    TrackId trackOf(const Thread& thread) {
        const ProcessId process = builder_.process(thread.pid);
        const TrackId id = builder_.addTrack(TrackKind::Thread, process, thread.name);
        trace_.tracks[raw(id)].tid = thread.tid;
        trace_.tracks[raw(id)].isMain = thread.isMain || trace_.strings[thread.name] == "GeckoMain";
        if (thread.processName != StringId::Empty) trace_.processes[raw(process)].name = thread.processName;
        return id;
    }

    /// Calls `visit(row, time)`.
    template <class Visit>
    void forEachTime(const RawTable& table, Visit visit) const {
        const RawTable::Column times = table["time"];
        const RawTable::Column gaps = table["timeDeltas"];
        Nanos time = 0;
        for (std::size_t row = 0; row < std::max(times.size(), gaps.size()); ++row) {
            throwIfStopped(stop_);
            time = gaps.size() > 0 ? addTimes(time, gaps.fine(row, 0)) : times.fine(row, kBadTime);
            visit(row, addTimes(time, shift_));
        }
    }

    void addSamples(const RawTable& table, TrackId thread, std::span<const StackId> stacks,
                    const std::string& allocations, Nanos interval) {
        const bool isBytes = !allocations.empty() || table.weightType == "bytes";
        const RawTable::Column stackOf = table["stack"];
        const RawTable::Column weights = table["weight"];
        if (stackOf.size() == 0) return;
        const SampleSetId set = builder_.sampleSet(
            isBytes ? SampleSet{allocations.empty() ? "bytes" : allocations, SampleUnit::Bytes} : SampleSet::running());
        const double unit = isBytes ? 1 : table.weightType == "tracing-ms" ? 1e6 : static_cast<double>(interval);
        std::optional<Nanos> last;
        forEachTime(table, [&](std::size_t row, Nanos time) {
            const double weight = static_cast<double>(weights.fine(row, RawTable::kFine)) / RawTable::kFine;
            if (weight == 0) return;
            if (weight < 0 && isBytes)
                return trace_.problems.report(problem::kUnsupported, std::nullopt, "samples of memory that was freed");
            // samply makes one of a run of equal samples, with the time of the last. Here it starts with the first.
            if (const std::optional<Nanos> before = std::exchange(last, time);
                before && time != kBadTime && !isBytes && table.weightType != "tracing-ms" && weight > 1) {
                const Nanos silence = time - std::min(time, addTimes(*before, interval));
                time -= std::min(silence, timeFrom((weight - 1) * unit));
            }
            const std::size_t stack = stackOf.index(row);
            addSample(builder_, thread, set,
                      {time, stack < stacks.size() ? stacks[stack] : StackId::None, timeFrom(weight * unit)});
        });
    }

    ArgsId withTexts(const Profile& profile, const Tables& texts, ArgsId id) {
        const std::optional<ArgValue> type = trace_.args.find(id, builder_.intern("args.type"));
        if (!type || type->type != ArgType::Text) return id;
        std::vector<Arg> args = trace_.args.list(id);
        bool hasChanged = false;
        for (Arg& arg : args) {
            const std::pair field(static_cast<StringId>(type->bits), arg.key);
            if (arg.value.type != ArgType::Int ||
                !(profile.indexedFields.contains(field) || outermost_.indexedFields.contains(field)))
                continue;
            arg.value = ArgValue::ofText(texts.string(arg.value.bits));
            hasChanged = true;
        }
        return hasChanged ? trace_.args.add(args) : id;
    }

    /// They overlap as they please, so they have a track of their own under the thread.
    void addMarkers(const Profile& profile, const RawTable& markers, const Tables& texts, TrackId thread) {
        enum Phase : std::uint8_t { Instant, Interval, Start, End };
        const std::vector<StringId>& categories =
            profile.categories.empty() ? outermost_.categories : profile.categories;
        std::optional<TrackId> track;
        const auto zones = [&] {
            if (!track) {
                track = builder_.addTrack(TrackKind::Custom, trace_.track(thread).process, builder_.intern("Markers"));
                trace_.tracks.back().parent = thread;
            }
            return *track;
        };
        std::map<SiteId, std::vector<std::pair<Nanos, ZoneFacts>>> open;
        const RawTable::Column names = markers["name"], data = markers["data"], kinds = markers["category"],
                               phases = markers["phase"];
        const RawTable::Column starts = markers[phases.size() > 0 ? "startTime" : "time"], ends = markers["endTime"];
        for (std::size_t row = 0; row < names.size(); ++row) {
            throwIfStopped(stop_);
            const StringId name = texts.string(names.index(row));
            const StringId category =
                kinds.index(row) < categories.size() ? categories[kinds.index(row)] : StringId::Empty;
            const ArgsId args = data.index(row) < markers.payloads.size()
                                    ? withTexts(profile, texts, markers.payloads[data.index(row)])
                                    : ArgsId::None;
            const TimeRange time{addTimes(starts.fine(row, kBadTime), shift_),
                                 addTimes(ends.fine(row, kBadTime), shift_)};
            const std::int64_t phase = phases.whole(row, Instant);
            if (phase == Instant) {
                addInstant(builder_, thread, time.start, name, args, category);
                continue;
            }
            const ZoneFacts facts{.site = builder_.site(name), .category = category, .args = args};
            auto& begun = open[facts.site];
            if (phase == Interval) {
                addZone(builder_, zones(), time, facts);
            } else if (phase == Start) {
                begun.emplace_back(time.start, facts);
            } else if (begun.empty()) {
                trace_.problems.report(problem::kStrayEnd, std::nullopt);
            } else {
                addZone(builder_, zones(), {begun.back().first, time.end},
                        {facts.site, category, {}, trace_.args.merge(begun.back().second.args, args)});
                begun.pop_back();
            }
        }
        for (const auto& entry : open) {
            for (const auto& [start, facts] : entry.second) {
                if (!checkTime(builder_, start)) continue;
                trace_.problems.report(problem::kUnfinishedZone, std::nullopt);
                builder_.stage(zones(), {.kind = StagedEvent::Kind::Unfinished, .time = start, .facts = facts});
            }
        }
    }

    /// Each count is a change. Memory's are summed up, as the Firefox Profiler draws it.
    void addCounter(const RawCounter& counter, const Ident& pid) {
        const RawTable::Column counts = counter.samples["count"];
        if (counts.size() == 0) return;
        const CounterId id = builder_.addCounter({.process = builder_.process(pid),
                                                  .name = counter.name,
                                                  .unit = counter.isMemory ? CounterUnit::Bytes : CounterUnit::Number});
        double value = 0;
        forEachTime(counter.samples, [&](std::size_t row, Nanos time) {
            value = (counter.isMemory && counter.isRelative ? value : 0) +
                    static_cast<double>(counts.fine(row, 0)) / RawTable::kFine;
            if (checkTime(builder_, time)) builder_.addCounterPoint(id, {time, value});
        });
    }

    TraceBuilder& builder_;
    Trace& trace_;
    const Profile& outermost_;
    const std::stop_token& stop_;
    Nanos shift_ = 0;
};

}  // namespace

Confidence recognises(std::string_view head) {
    return onlyIf(
        hasJsonKeys(head, {"libs/breakpadId", "libs/debugName", "meta/preprocessedProfileVersion", "meta/interval",
                           "meta/categories/subcategories", "meta/markerSchema", "threads/frameTable",
                           "threads/stackTable", "threads/samples/schema", "shared/stringArray",
                           "counters/samples/count", "markers/isOffMainThread", "allocations/sites"}),
        Confidence::Likely);
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    constexpr std::int64_t kNewestVersion = 70;
    JsonReader in(source, builder, options);
    Profile profile;
    in.forEachDocument([&] { profile.read(in, builder); });
    if (profile.processedVersion > kNewestVersion)
        builder.trace().problems.report(
            problem::kUnsupported, std::nullopt,
            fmt::format("whatever is new in the processed format since version {}", kNewestVersion));
    builder.trace().info.clockBase = profile.start;
    Importer(builder, profile, options.stop).add(profile);
    requireEvents(builder, "a Firefox profile");
}

}  // namespace zs::firefox
