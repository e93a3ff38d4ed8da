#include "core/formats/pprof/writer.h"

#include <protozero/pbf_writer.hpp>

#include "core/analysis/calls/stack_weights.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/pprof/schema.h"
#include "core/model/labels.h"

namespace zs::pprof {
namespace {

/// A profile's lists may be interleaved, so each entry is written when it is first needed.
class Exporter {
public:
    Exporter(const Trace& trace, ByteSink& out, std::size_t types) : trace_(trace), out_(out), types_(types) {}

    /// They come first, since readers know the format by them.
    void addTypes(std::span<const SampleSet> sets, std::size_t main) {
        std::vector<std::string> names{""};
        for (const SampleSet& set : sets) {
            entry(pb::Profile::SampleType,
                  {{pb::ValueType::Type, names.size()}, {pb::ValueType::Unit, names.size() + 1}});
            names.insert(names.end(), {set.name, std::array{"nanoseconds", "count", "bytes"}[raw(set.unit)]});
        }
        for (const std::string& name : names) addString(name);
        put([&](protozero::pbf_writer& profile) {
            profile.add_uint64(pb::Profile::DefaultSampleType, 1 + 2 * main);
            if (trace_.hasTimes()) profile.add_int64(pb::Profile::DurationNanos, trace_.bounds.length());
        });
    }

    /// Innermost first.
    void addSample(std::span<const StackFrame> frames, TrackId thread, std::size_t type, std::int64_t weight) {
        std::vector<std::uint64_t> locations;
        for (std::size_t first = 0, last = 0; first < frames.size(); first = ++last) {
            while (last + 1 < frames.size() && frames[last].isInlined) ++last;
            locations.push_back(locationOf(frames.subspan(first, last + 1 - first)));
        }
        std::vector<std::int64_t> values(types_);
        values[type] = weight;
        // The threads of a pprof file are its labels.
        const std::string title = trackName(trace_, thread);
        std::string_view name = title;
        const bool isLabel = trace_.recordedAs == "pprof";
        const std::uint64_t key = string(isLabel ? takeUntil(name, '=') : "thread");
        const std::uint64_t text = string(name);
        put([&](protozero::pbf_writer& profile) {
            protozero::pbf_writer sample(profile, pb::Profile::Sample);
            sample.add_packed_uint64(pb::Sample::LocationId, locations.begin(), locations.end());
            sample.add_packed_int64(pb::Sample::Value, values.begin(), values.end());
            if (!name.empty()) addNumbers(sample, pb::Sample::Label, {{pb::Label::Key, key}, {pb::Label::Text, text}});
        });
    }

private:
    using Numbers = std::initializer_list<std::pair<std::uint32_t, std::uint64_t>>;

    template <class Fill>
    void put(Fill fill) {
        std::string bytes;
        protozero::pbf_writer profile(bytes);
        fill(profile);
        out_.write(bytes);
    }
    static void addNumbers(protozero::pbf_writer& parent, std::uint32_t field, Numbers numbers) {
        protozero::pbf_writer message(parent, field);
        for (const auto& [id, number] : numbers) message.add_uint64(id, number);
    }
    void entry(std::uint32_t field, Numbers numbers) {
        put([&](protozero::pbf_writer& profile) { addNumbers(profile, field, numbers); });
    }
    std::uint64_t addString(const std::string& text) {
        put([&](protozero::pbf_writer& profile) { profile.add_string(pb::Profile::String, text); });
        strings_.try_emplace(text, stringCount_);
        return stringCount_++;
    }
    std::uint64_t string(std::string_view text) {
        const auto found = strings_.find(std::string(text));
        return found != strings_.end() ? found->second : addString(std::string(text));
    }
    std::uint64_t string(StringId text) { return string(trace_.strings[text]); }

    std::uint64_t functionOf(const StackFrame& frame) {
        const auto [known, isNew] = functions_.try_emplace({frame.function, frame.file}, functions_.size() + 1);
        if (isNew)
            entry(pb::Profile::Function, {{pb::Function::Id, known->second},
                                          {pb::Function::Name, string(frame.function)},
                                          {pb::Function::File, string(frame.file)}});
        return known->second;
    }
    std::uint64_t mappingOf(const StackFrame& frame) {
        if (frame.image == StringId::Empty) return 0;
        const auto [known, isNew] = mappings_.try_emplace({frame.image, frame.buildId}, mappings_.size() + 1);
        if (isNew)
            entry(pb::Profile::Mapping, {{pb::Mapping::Id, known->second},
                                         {pb::Mapping::Limit, UINT64_MAX},
                                         {pb::Mapping::File, string(frame.image)},
                                         {pb::Mapping::BuildId, string(frame.buildId)},
                                         {pb::Mapping::HasFunctions, 1}});
        return known->second;
    }
    std::uint64_t locationOf(std::span<const StackFrame> inlined) {
        std::vector<std::uint64_t> key{mappingOf(inlined.back()), inlined.back().address};
        for (const StackFrame& frame : inlined) key.insert(key.end(), {functionOf(frame), frame.line});
        const auto [known, isNew] = locations_.try_emplace(key, locations_.size() + 1);
        const std::uint64_t id = known->second;
        if (!isNew) return id;
        put([&](protozero::pbf_writer& profile) {
            protozero::pbf_writer location(profile, pb::Profile::Location);
            location.add_uint64(pb::Location::Id, id);
            location.add_uint64(pb::Location::MappingId, key[0]);
            location.add_uint64(pb::Location::Address, key[1]);
            for (std::size_t at = 2; at < key.size(); at += 2)
                addNumbers(location, pb::Location::Line,
                           {{pb::Line::FunctionId, key[at]}, {pb::Line::Number, key[at + 1]}});
        });
        return id;
    }

    const Trace& trace_;
    ByteSink& out_;
    std::size_t types_;
    std::uint64_t stringCount_ = 0;
    absl::flat_hash_map<std::string, std::uint64_t> strings_;
    absl::flat_hash_map<std::pair<StringId, StringId>, std::uint64_t> functions_;
    absl::flat_hash_map<std::pair<StringId, StringId>, std::uint64_t> mappings_;
    absl::flat_hash_map<std::vector<std::uint64_t>, std::uint64_t> locations_;
};

}  // namespace

void write(const Trace& trace, TimeRange range, ByteSink& out, const std::stop_token& stop) {
    std::vector<SampleSet> types = trace.sampleSets;
    if (!trace.isProfile()) types.push_back({.name = "wall"});
    Exporter exporter(trace, out, types.size());
    exporter.addTypes(types, trace.isProfile() ? raw(defaultCallTree(trace).set) : types.size() - 1);
    for (std::uint32_t set = 0; set < trace.sampleSets.size(); ++set) {
        forEachThreadsStacks(
            trace, {.source = CallSource::Samples, .set = SampleSetId{set}}, stop,
            [&](TrackId thread, const StackWeights& weights) {
                for (const auto& [stack, sum] : std::map<StackId, StackWeight>(weights.begin(), weights.end()))
                    exporter.addSample(trace.stacks.unwind(stack), thread, set, sum.weight);
            });
    }
    const CallTree tree =
        trace.isProfile() ? CallTree() : buildCallTree(trace, {.range = range, .byThread = true}, stop);
    for (NodeIndex index = 1; index < tree.nodes.size(); ++index) {
        throwIfStopped(stop);
        if (tree.nodes[index].self == 0) continue;
        std::vector<StackFrame> frames;
        const CallNode* node = &tree.nodes[index];
        for (; node->key.thread == TrackId::None; node = &tree.nodes[node->parent])
            frames.push_back(
                {.function = node->key.name, .file = trace.site(node->site).file, .line = trace.site(node->site).line});
        exporter.addSample(frames, node->key.thread, types.size() - 1, tree.nodes[index].self);
    }
    out.finish();
}

}  // namespace zs::pprof
