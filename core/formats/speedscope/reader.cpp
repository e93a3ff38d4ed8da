// speedscope's own JSON: profiles that are lists of samples, or of calls that open and close.
#include <cmath>

#include "core/formats/common/events.h"
#include "core/formats/json/json_reader.h"

namespace zs::speedscope {
namespace {

/// The frames and the unit may come last, so until then a frame is its number and a value is as it was written.
struct Profile {
    struct Edge {
        double at = 0;
        std::uint32_t frame = 0;
        bool opens = false;
    };

    StringId name{};
    std::string unit;
    double start = 0;
    BigDeque<Edge> edges;
    BigDeque<std::uint32_t> stacks;
    BigDeque<double> weights;
};

class Importer {
public:
    Importer(JsonReader& in, TraceBuilder& builder) : in_(in), builder_(builder), trace_(builder.trace()) {}

    void readFile() {
        in_.object([&](std::string_view key) {
            if (key == "shared") in_.member("frames", [&] { in_.array([&] { readFrame(); }); });
            if (key == "profiles") in_.array([&] { readProfile(profiles_.emplace_back()); });
            if (key == "name") name_ = in_.intern();
            if (key == "exporter") trace_.info.properties.push_back({"Exporter", std::string(in_.text())});
        });
    }

    void finish() {
        std::vector<StackId> stacks(1);
        for (const auto& [caller, frame] : nodes_) {
            const Site site = siteOf(frame);
            stacks.push_back(trace_.stacks.intern(
                {.function = site.name, .file = site.file, .line = site.line, .caller = stacks[caller]}));
        }
        const ProcessId process = builder_.addProcess({.name = name_});
        for (std::int64_t number = 1; !profiles_.empty(); profiles_.pop_front()) {
            const TrackId thread = builder_.thread(process, {number++});
            trace_.tracks[raw(thread)].name = profiles_.front().name;
            add(profiles_.front(), thread, stacks);
        }
    }

private:
    void readFrame() {
        Site& site = frames_.emplace_back();
        in_.object([&](std::string_view key) {
            if (key == "name") site.name = in_.intern();
            if (key == "file") site.file = builder_.intern(pathOfUrl(in_.text()));
            if (key == "line")
                site.line = static_cast<std::uint32_t>(std::max<std::int64_t>(in_.whole().value_or(0), 0));
        });
    }
    std::uint32_t readIndex() {
        return static_cast<std::uint32_t>(std::min<std::uint64_t>(in_.whole().value_or(-1), UINT32_MAX));
    }

    void readProfile(Profile& profile) {
        const auto readEdge = [&] {
            Profile::Edge edge;
            in_.object([&](std::string_view key) {
                if (key == "type") edge.opens = in_.text() == "O";
                if (key == "at") edge.at = in_.real().value_or(HUGE_VAL);
                if (key == "frame") edge.frame = readIndex();
            });
            profile.edges.push_back(edge);
        };
        in_.object([&](std::string_view key) {
            if (key == "name") profile.name = in_.intern();
            if (key == "unit") profile.unit = in_.text();
            if (key == "startValue") profile.start = in_.real().value_or(0);
            if (key == "events") in_.array(readEdge);
            if (key == "samples") in_.array([&] { profile.stacks.push_back(readStack()); });
            if (key == "weights") in_.array([&] { profile.weights.push_back(in_.real().value_or(0)); });
        });
    }

    std::uint32_t readStack() {
        std::uint32_t node = 0;
        std::size_t depth = 0;
        in_.array([&] {
            const Node own{node, readIndex()};
            // A sample mostly starts as the one before it did.
            if (depth >= last_.size() || last_[depth].first != own.second) {
                const auto [entry, isNew] = numbers_.try_emplace(own, static_cast<std::uint32_t>(nodes_.size() + 1));
                if (isNew) nodes_.push_back(own);
                last_.resize(depth);
                last_.emplace_back(own.second, entry->second);
            }
            node = last_[depth++].second;
        });
        return node;
    }

    Site siteOf(std::uint32_t frame) {
        if (frame < frames_.size()) return frames_[frame];
        trace_.problems.report(problem::kBadValue, std::nullopt, "a frame that is not in the file");
        return {.name = builder_.intern(fmt::format("[frame {}]", frame))};
    }

    void add(const Profile& profile, TrackId thread, std::span<const StackId> stacks) {
        const std::map<std::string_view, double> nanos{
            {"nanoseconds", 1}, {"microseconds", 1e3}, {"milliseconds", 1e6}, {"seconds", 1e9}};
        const bool isTime = nanos.contains(profile.unit);
        const double scale = isTime ? nanos.at(profile.unit) : 1;
        const auto setId = [&] {
            const bool isBytes = profile.unit == "bytes";
            return builder_.sampleSet(isTime ? SampleSet::running()
                                             : SampleSet{isBytes ? "bytes" : "samples",
                                                         isBytes ? SampleUnit::Bytes : SampleUnit::Count, false});
        };
        const std::size_t count = std::min(profile.stacks.size(), profile.weights.size());
        trace_.problems.report(problem::kBadValue, std::nullopt, "a sample with no weight",
                               profile.stacks.size() - count);
        const SampleSetId set = count > 0 ? setId() : SampleSetId();
        Nanos time = isTime ? timeFrom(profile.start * scale) : 0;
        for (std::size_t index = 0; index < count; ++index) {
            const Nanos weight = timeFrom(profile.weights[index] * scale);
            if (weight != 0) addSample(builder_, thread, set, {time, stacks[profile.stacks[index]], weight});
            if (isTime && weight > 0) time = addTimes(time, weight);
        }
        if (!isTime) return addWeightsBetween(profile.edges, thread, setId);
        BigMap<std::uint32_t, SiteId> sites;
        for (const Profile::Edge& edge : profile.edges) {
            const auto [site, isNew] = sites.try_emplace(edge.frame);
            if (isNew) site->second = builder_.site(siteOf(edge.frame));
            if (const Nanos at = timeFrom(edge.at * scale); checkTime(builder_, at))
                builder_.stage(thread, {.kind = edge.opens ? StagedEvent::Kind::Begin : StagedEvent::Kind::End,
                                        .time = at,
                                        .facts = {.site = site->second}});
        }
    }

    /// Calls that are measured in bytes or in nothing have no place in time, so each stretch is a sample.
    void addWeightsBetween(const BigDeque<Profile::Edge>& edges, TrackId thread,
                           const std::function<SampleSetId()>& set) {
        StackId stack = StackId::None;
        double before = 0;
        for (const Profile::Edge& edge : edges) {
            const Nanos weight = timeFrom(edge.at - std::exchange(before, edge.at));
            if (stack != StackId::None && weight != 0) addSample(builder_, thread, set(), {0, stack, weight});
            const Site site = siteOf(edge.frame);
            stack = edge.opens ? trace_.stacks.intern(
                                     {.function = site.name, .file = site.file, .line = site.line, .caller = stack})
                               : trace_.stacks[stack].caller;
        }
    }

    using Node = std::pair<std::uint32_t, std::uint32_t>;  // its caller's number, from 1, and its frame's

    JsonReader& in_;
    TraceBuilder& builder_;
    Trace& trace_;
    StringId name_{};
    std::vector<Site> frames_;
    std::deque<Profile> profiles_;
    BigVector<Node> nodes_;
    BigMap<Node, std::uint32_t> numbers_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> last_;  // the last sample's frames and nodes
};

}  // namespace

Confidence recognises(std::string_view head) {
    const bool saysSo = hasJsonKeys(head, {"$schema"}) && head.find("speedscope") != std::string_view::npos;
    return onlyIf(saysSo || hasJsonKeys(head, {"shared/frames", "profiles/startValue", "profiles/endValue",
                                               "profiles/events/at", "activeProfileIndex"}),
                  Confidence::Likely);
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    JsonReader in(source, builder, options);
    Importer importer(in, builder);
    in.forEachDocument([&] { importer.readFile(); });
    importer.finish();
    requireEvents(builder, "a speedscope profile");
}

}  // namespace zs::speedscope
