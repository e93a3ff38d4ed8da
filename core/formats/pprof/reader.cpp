// pprof's protobuf. Its samples have no times, and a value of each type.
#include <absl/container/inlined_vector.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/common/events.h"
#include "core/formats/common/protobuf.h"
#include "core/formats/pprof/schema.h"

namespace zs::pprof {
namespace {

using namespace proto;

/// Most writers count their ids from 1, and those need no hash table. What was never set is empty.
template <class Value>
class ById {
public:
    Value& operator[](std::uint64_t id) {
        if (id == counted_.size() && others_.empty()) counted_.emplace_back();
        return id < counted_.size() ? counted_[id] : others_[id];
    }

private:
    BigVector<Value> counted_ = BigVector<Value>(1);
    BigMap<std::uint64_t, Value> others_;
};

class Importer {
public:
    explicit Importer(TraceBuilder& builder) : builder_(builder), trace_(builder.trace()) {}

    /// All but the samples, which refer to the rest.
    void describe(const Field& field) {
        const auto id = [&] { return fieldOf<1>(field.bytes).number; };
        switch (field.id) {
            case pb::Profile::SampleType: return typeMessages_.push_back(field.bytes);
            case pb::Profile::Mapping: mappings_[id()] = field.bytes; return;
            case pb::Profile::Location: locations_[id()].message = field.bytes; return;
            case pb::Profile::Function: functions_[id()] = field.bytes; return;
            case pb::Profile::String: return strings_.push_back(builder_.internBytes(field.bytes, 0));
            case pb::Profile::TimeNanos: trace_.info.clockBase = std::min(timeFrom(field.number), kTimeLimit); return;
            case pb::Profile::DefaultSampleType: defaultType_ = field.number; return;
            default: return;
        }
    }

    void makeSets() {
        const std::map<std::string_view, double> nanos{
            {"nanoseconds", 1}, {"microseconds", 1e3}, {"milliseconds", 1e6}, {"seconds", 1e9}};
        if (strings_.empty()) throw Error("it is a pprof profile that is cut off before its names");
        std::size_t main = typeMessages_.size() - 1;
        for (const std::string_view message : typeMessages_) {
            const auto [none, type, unitName] = fieldsOf<pb::ValueType::Unit>(message);
            if (defaultType_ != 0 && type.number == defaultType_) main = types_.size();
            const std::string_view unit = trace_.strings[string(unitName)];
            Type& own = types_.emplace_back();
            own.set = {.name = std::string(trace_.strings[string(type)]),
                       .unit = nanos.contains(unit) ? SampleUnit::Nanoseconds
                               : unit == "bytes"    ? SampleUnit::Bytes
                                                    : SampleUnit::Count,
                       .hasTimes = false};
            if (nanos.contains(unit)) own.scale = nanos.at(unit);
        }
        // The first set is the one that is shown unasked.
        if (!types_.empty()) builder_.sampleSet(types_[main].set);
        for (Type& type : types_) type.id = builder_.sampleSet(type.set);
    }

    void addSample(std::string_view message) {
        std::vector<std::uint64_t> locations;
        std::vector<std::int64_t> values;
        std::string labels;
        forEachField(message, [&](const Field& field) {
            if (field.id == pb::Sample::LocationId)
                forEachVarint(field, [&](std::uint64_t id) { locations.push_back(id); });
            if (field.id == pb::Sample::Value)
                forEachVarint(field, [&](std::uint64_t value) { values.push_back(static_cast<std::int64_t>(value)); });
            if (field.id != pb::Sample::Label) return;
            const auto [none, key, text] = fieldsOf<pb::Label::Text>(field.bytes);
            if (text.number != 0)
                appendItem(labels, ", ",
                           fmt::format("{}={}", trace_.strings[string(key)], trace_.strings[string(text)]));
        });
        StackId stack = StackId::None;
        for (; !locations.empty(); locations.pop_back()) {
            for (const FrameId frame : framesAt(locations.back())) stack = trace_.stacks.push(stack, frame);
        }
        if (values.size() != types_.size())
            trace_.problems.report(problem::kBadValue, std::nullopt, "a sample with too few or too many values");
        for (std::size_t index = 0; index < std::min(values.size(), types_.size()); ++index) {
            const Type& type = types_[index];
            const std::int64_t weight =
                type.scale == 1 ? values[index] : timeFrom(static_cast<double>(values[index]) * type.scale);
            if (weight != 0) zs::addSample(builder_, threadFor(labels), type.id, {.stack = stack, .weight = weight});
        }
    }

private:
    struct Type {
        SampleSet set;
        double scale = 1;
        SampleSetId id{};
    };

    struct Location {
        std::string_view message;
        absl::InlinedVector<FrameId, 4> frames;  ///< Outermost first, once a sample has used it.
    };

    StringId string(const Field& index) {
        if (index.number < strings_.size()) return strings_[index.number];
        trace_.problems.report(problem::kBadValue, std::nullopt, "a name that is not in the profile");
        return StringId::Empty;
    }

    /// Samples with the same labels stand as a thread, so that they can be told apart and filtered.
    TrackId threadFor(const std::string& labels) {
        constexpr std::size_t kMostThreads = 10'000;
        if (const auto known = threads_.find(labels); known != threads_.end()) return known->second;
        const TrackId plain = soleThread(builder_, "No labels");
        if (labels.empty()) return threads_[labels] = plain;
        if (threads_.size() >= kMostThreads) {
            trace_.problems.report(problem::kUnsupported, std::nullopt, "labels beyond the first 10,000 kinds");
            return plain;
        }
        const TrackId thread = builder_.thread(trace_.track(plain).process, {std::ssize(threads_) + 1});
        trace_.tracks[raw(thread)].name = builder_.intern(labels);
        return threads_[labels] = thread;
    }

    std::span<const FrameId> framesAt(std::uint64_t location) {
        auto& [message, frames] = locations_[location];
        if (!frames.empty()) return frames;
        const auto fields = fieldsOf<pb::Location::Address>(message);
        const auto mapping = fieldsOf<pb::Mapping::BuildId>(mappings_[fields[pb::Location::MappingId].number]);
        StackFrame frame{.image = string(mapping[pb::Mapping::File]),
                         .buildId = string(mapping[pb::Mapping::BuildId]),
                         .address = fields[pb::Location::Address].number - mapping[pb::Mapping::Start].number +
                                    mapping[pb::Mapping::FileOffset].number};
        frame.inKernel = trace_.strings[frame.image].starts_with("[kernel");
        std::vector<std::string_view> lines;
        forEachField(message, [&](const Field& field) {
            if (field.id == pb::Location::Line) lines.push_back(field.bytes);
        });
        for (lines.resize(std::max<std::size_t>(lines.size(), 1)); !lines.empty(); lines.pop_back()) {
            const auto [none, id, line] = fieldsOf<pb::Line::Number>(lines.back());
            const auto function = fieldsOf<pb::Function::StartLine>(functions_[id.number]);
            frame.function = string(
                function[function[pb::Function::Name].number != 0 ? pb::Function::Name : pb::Function::SystemName]);
            if (frame.function == StringId::Empty)
                frame.function = builder_.intern(bareName(trace_.strings[frame.image], frame.address));
            frame.file = string(function[pb::Function::File]);
            frame.line = static_cast<std::uint32_t>(line.number);
            if (const auto start = static_cast<std::uint32_t>(function[pb::Function::StartLine].number); start > 0)
                trace_.info.symbols.try_emplace(frame.function, Symbol{frame.file, start});
            frames.push_back(trace_.stacks.frameOf(frame));
            frame.isInlined = true;
        }
        return frames;
    }

    TraceBuilder& builder_;
    Trace& trace_;
    BigVector<StringId> strings_;
    std::vector<std::string_view> typeMessages_;
    std::vector<Type> types_;
    std::uint64_t defaultType_ = 0;
    ById<std::string_view> mappings_;
    ById<Location> locations_;
    ById<std::string_view> functions_;
    std::map<std::string, TrackId> threads_;
};

}  // namespace

/// It has no mark. A Perfetto trace also starts with field 1, but has no other, and no such short pair of numbers
/// there.
Confidence recognises(std::string_view head) {
    bool hasType = false;
    bool hasOther = false;
    bool fits = true;
    try {
        forEachField(head, [&](const Field& field) {
            const bool mustBeBytes = field.id <= pb::Profile::String || field.id == pb::Profile::PeriodType;
            fits = fits && field.id <= pb::Profile::Last &&
                   (field.isBytes == mustBeBytes || field.id == pb::Profile::Comment);
            const bool isType = field.id == pb::Profile::SampleType || field.id == pb::Profile::PeriodType;
            if (isType)
                forEachField(field.bytes, [&](const Field& part) { fits = fits && part.id <= 3 && !part.isBytes; });
            hasType = hasType || (isType && !field.bytes.empty());
            hasOther = hasOther || !isType;
        });
    } catch (const protozero::end_of_buffer_exception&) {
        // The head ends inside a field.
        return onlyIf(fits && hasType && hasOther, Confidence::Certain);
    } catch (const protozero::exception&) {
        fits = false;
    }
    return onlyIf(fits && hasType && hasOther, Confidence::Certain);
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    BinaryReader in(source, options);
    const std::string_view all = in.rest();
    Importer importer(builder);
    Problems& problems = builder.trace().problems;
    BigVector<std::string_view> samples;
    try {
        forEachField(all, [&](const Field& field) {
            field.id == pb::Profile::Sample ? samples.push_back(field.bytes) : importer.describe(field);
        });
    } catch (const protozero::exception&) {
        problems.report(problem::kCutOff, all.size());
    }
    try {
        importer.makeSets();
    } catch (const protozero::exception&) {
        throw Error("it is a pprof profile whose types of value are damaged");
    }
    for (const std::string_view sample : samples) {
        throwIfStopped(options.stop);
        try {
            importer.addSample(sample);
        } catch (const protozero::exception&) {
            problems.report(problem::kMalformedRecord, std::nullopt);
        }
    }
    requireEvents(builder, "a pprof profile");
}

}  // namespace zs::pprof
