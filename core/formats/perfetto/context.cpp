#include "core/formats/perfetto/context.h"

#include <absl/strings/escaping.h>

namespace zs::perfetto {

void Context::addExtensions(std::string_view descriptor) {
    // An extension is declared in a file, or in one of its messages.
    const auto addField = [&](std::string_view field) {
        const auto [none, name, extended, number] = fieldsOf<3>(field);
        if (extended.bytes.ends_with(".TrackEvent")) extensionNames[number.number] = intern(name.bytes);
    };
    forEachField(fieldOf<pb::ExtensionDescriptor::ExtensionSet>(descriptor).bytes, [&](const Field& file) {
        forEachField(file.bytes, [&](const Field& part) {
            if (part.id == pb::FileDescriptorProto::Extension) addField(part.bytes);
            if (part.id != pb::FileDescriptorProto::MessageType) return;
            forEachField(part.bytes, [&](const Field& member) {
                if (member.id == pb::DescriptorProto::Extension) addField(member.bytes);
            });
        });
    });
}

void Context::reportIgnored() {
    for (const auto& [field, seen] : ignored) {
        const auto added =
            field.first == FieldOwner::TrackEvent ? extensionNames.find(field.second) : extensionNames.end();
        const std::string what = added == extensionNames.end()
                                     ? describeField(field.first, field.second)
                                     : "typed argument " + std::string(trace.strings[added->second]);
        trace.problems.report(problem::kUnsupported, seen.second, what, seen.first);
    }
}

void Context::addReading(std::string_view name, std::optional<Nanos> at, std::span<const Arg> fields) {
    if (at)
        recording.addNamed({.time = *at, .offset = offset, .kind = system::Event::Kind::Reading}, builder.intern(name),
                           fields);
}

Metadata Context::factOf(std::string_view name, const Field& value) {
    return {intern(name), value.isBytes ? std::nullopt : std::optional(value.integer()), intern(value.bytes),
            recording.machine()};
}

void Context::setMetadata(std::string_view name, const Field& value) {
    const Metadata fact = factOf(name, value);
    lastMetadata[{fact.machine, fact.name}] = fact;
}

void Context::addMetadata(std::string_view name, const Field& value) {
    const Metadata fact = factOf(name, value);
    if (knownMetadata.emplace(machine, fact.name, fact.text, value.number).second) trace.tables[kMetadata].push(fact);
}

void Context::addInterned(std::string_view internedData) {
    forEachField(internedData, [&](const Field& field) {
        if (field.id > raw(Interned::SampleCounter)) return;
        const auto [none, id, text] = fieldsOf<2>(field.bytes);
        switch (const auto kind = static_cast<Interned>(field.id)) {
            case Interned::SourceLocation: sequence->locations.erase(id.number); [[fallthrough]];
            case Interned::Frame:
            case Interned::CallStack:
            case Interned::GraphicsContext:
            case Interned::GpuSpecification:
            case Interned::GpuCounterDescriptor:
            case Interned::SampleTask:
            case Interned::SampleCore:
            case Interned::SampleCounter:
            case Interned::Mapping: sequence->messages[{kind, id.number}] = field.bytes; break;
            case Interned::BuildId: {
                // Older versions of Chrome write 33 digits in the place of the bytes.
                const std::string bytes(text.bytes);
                sequence->strings.set(kind, id.number,
                                      intern(bytes.size() == 33 ? bytes : absl::BytesToHexString(bytes)));
                break;
            }
            case Interned::Category:
            case Interned::EventName:
            case Interned::AnnotationName:
            case Interned::FunctionName:
            case Interned::MappingPath:
            case Interned::SourcePath:
            case Interned::LogBody:
            case Interned::KernelSymbol:
            case Interned::AnnotationValue: sequence->strings.set(kind, id.number, intern(text.bytes)); break;
            default: break;  // it serves only data that is itself reported as not shown
        }
    });
}

std::string_view Context::message(Interned kind, std::uint64_t id) {
    if (const auto found = sequence->messages.find({kind, id}); found != sequence->messages.end()) return found->second;
    if (id != 0) report(kMissingState, "a call stack or source location was left out");
    return {};
}

Location Context::location(std::uint64_t id) {
    if (const auto found = sequence->locations.find(id); found != sequence->locations.end()) return found->second;
    const Location read = locationIn(message(Interned::SourceLocation, id));
    return read.isEmpty ? read : sequence->locations[id] = read;
}

Location Context::locationIn(std::string_view bytes) {
    const auto fields = fieldsOf<pb::SourceLocation::LineNumber>(bytes);
    const auto textOf = [&](const Field& field) { return field ? std::optional(intern(field.bytes)) : std::nullopt; };
    const Field& line = fields[pb::SourceLocation::LineNumber];
    return {textOf(fields[pb::SourceLocation::FileName]), textOf(fields[pb::SourceLocation::FunctionName]),
            line ? std::optional(line.number) : std::nullopt, bytes.empty()};
}

}  // namespace zs::perfetto
