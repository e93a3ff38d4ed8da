#include "core/formats/perfetto/event_args.h"

#include <fmt/core.h>

namespace zs::perfetto {

template <class Add>
void EventArgs::under(std::string_view part, int depth, Add add) {
    constexpr int kMaxDepth = 64;
    if (depth > kMaxDepth) return context_.report(problem::kBadValue, "arguments nested more than 64 deep");
    const std::size_t length = key_.size();
    key_ += part;
    add();
    key_.resize(length);
}

void EventArgs::addAnnotation(std::string_view annotation) {
    key_ = "debug";
    addNamed(annotation, 0);
}

void EventArgs::addNamed(std::string_view annotation, int depth) {
    std::string name = ".";
    forEachField(annotation, [&](const Field& field) {
        if (field.id == pb::Annotation::NameIid)
            name += context_.trace.strings[context_.string(Interned::AnnotationName, field.number)];
        if (field.id == pb::Annotation::Name) name += field.bytes;
    });
    // These would read as the steps of a path.
    std::replace_if(name.begin() + 1, name.end(), [](char c) { return c == '.' || c == '[' || c == ']'; }, '_');
    under(name, depth, [&] { addValue(annotation, depth + 1); });
}

void EventArgs::addValue(std::string_view annotation, int depth) {
    std::size_t elements = 0;
    forEachField(annotation, [&](const Field& field) {
        switch (field.id) {
            case pb::Annotation::BoolValue: return push(ArgValue::ofBool(field.number != 0));
            case pb::Annotation::UintValue:
            case pb::Annotation::PointerValue: return push(ArgValue::ofUnsigned(field.number));
            case pb::Annotation::IntValue: return push(ArgValue::ofInt(field.integer()));
            case pb::Annotation::DoubleValue: return push(ArgValue::ofReal(field.real()));
            case pb::Annotation::StringValue:
            case pb::Annotation::LegacyJsonValue: return push(text(field.bytes));
            case pb::Annotation::NestedValue: return addOldStyleValue(field.bytes, depth);
            case pb::Annotation::DictEntries: return addNamed(field.bytes, depth);
            case pb::Annotation::ArrayValues:
                return under(fmt::format("[{}]", elements++), depth, [&] { addValue(field.bytes, depth + 1); });
            case pb::Annotation::ProtoValue:
                return context_.report(problem::kUnsupported, "a debug annotation that holds a protobuf message");
            case pb::Annotation::StringValueIid:
                return push(ArgValue::ofText(context_.string(Interned::AnnotationValue, field.number)));
            default: return;
        }
    });
}

void EventArgs::addOldStyleValue(std::string_view nested, int depth) {
    std::vector<std::string_view> keys;
    forEachField(nested, [&](const Field& field) {
        if (field.id == pb::NestedValue::DictKeys) keys.push_back(field.bytes);
    });
    std::size_t count = 0;
    forEachField(nested, [&](const Field& field) {
        const auto inner = [&] { addOldStyleValue(field.bytes, depth + 1); };
        switch (field.id) {
            case pb::NestedValue::DictValues:
                if (count == keys.size()) throw protozero::invalid_length_exception();
                return under(fmt::format(".{}", keys[count++]), depth, inner);
            case pb::NestedValue::ArrayValues: return under(fmt::format("[{}]", count++), depth, inner);
            case pb::NestedValue::IntValue: return push(ArgValue::ofInt(field.integer()));
            case pb::NestedValue::DoubleValue: return push(ArgValue::ofReal(field.real()));
            case pb::NestedValue::BoolValue: return push(ArgValue::ofBool(field.number != 0));
            case pb::NestedValue::StringValue: return push(text(field.bytes));
            default: return;
        }
    });
}

void EventArgs::addSourceLocation(std::string_view prefix, std::string_view location) {
    const auto fields = fieldsOf<pb::SourceLocation::LineNumber>(location);
    key_ = prefix;
    if (fields[pb::SourceLocation::FileName])
        under(".file_name", 0, [&] { push(text(fields[pb::SourceLocation::FileName].bytes)); });
    if (fields[pb::SourceLocation::FunctionName])
        under(".function_name", 0, [&] { push(text(fields[pb::SourceLocation::FunctionName].bytes)); });
    if (fields[pb::SourceLocation::LineNumber])
        under(".line_number", 0, [&] { push(ArgValue::ofUnsigned(fields[pb::SourceLocation::LineNumber].number)); });
}

}  // namespace zs::perfetto
