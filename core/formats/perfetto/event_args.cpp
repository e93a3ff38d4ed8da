#include "core/formats/perfetto/event_args.h"

#include <absl/container/inlined_vector.h>
#include <fmt/core.h>

namespace zs::perfetto {

std::optional<StringId> EventArgs::keyUnder(StringId parent, Step step, std::uint32_t part, int depth) {
    constexpr int kMaxDepth = 64;
    if (depth > kMaxDepth) {
        context_.report(problem::kBadValue, "arguments nested more than 64 deep");
        return std::nullopt;
    }
    StringId& key = keys_[{parent, step, part}];
    if (key != StringId::Empty) return key;
    const StringTable& strings = context_.trace.strings;
    if (step == Step::Element) return key = context_.builder.intern(fmt::format("{}[{}]", strings[parent], part));
    std::string name(strings[StringId{part}]);
    // These would read as the steps of a path.
    if (step == Step::Name) std::ranges::replace_if(name, [](char c) { return c == '.' || c == '[' || c == ']'; }, '_');
    return key = context_.builder.intern(fmt::format("{}.{}", strings[parent], name));
}

void EventArgs::addAnnotation(std::string_view annotation) {
    if (root_ == StringId::Empty) root_ = context_.builder.intern("debug");
    addNamed(root_, annotation, 0);
}

void EventArgs::addNamed(StringId parent, std::string_view annotation, int depth) {
    StringId name{};
    forEachField(annotation, [&](const Field& field) {
        if (field.id == pb::Annotation::NameIid) name = context_.string(Interned::AnnotationName, field.number);
        if (field.id == pb::Annotation::Name) name = context_.intern(field.bytes);
    });
    if (const auto key = keyUnder(parent, Step::Name, raw(name), depth)) addValue(*key, annotation, depth + 1);
}

void EventArgs::addValue(StringId key, std::string_view annotation, int depth) {
    const auto push = [&](ArgValue value) { args_.push_back({key, value}); };
    std::uint32_t elements = 0;
    forEachField(annotation, [&](const Field& field) {
        switch (field.id) {
            case pb::Annotation::BoolValue: return push(ArgValue::ofBool(field.number != 0));
            case pb::Annotation::UintValue:
            case pb::Annotation::PointerValue: return push(ArgValue::ofUnsigned(field.number));
            case pb::Annotation::IntValue: return push(ArgValue::ofInt(field.integer()));
            case pb::Annotation::DoubleValue: return push(ArgValue::ofReal(field.real()));
            case pb::Annotation::StringValue:
            case pb::Annotation::LegacyJsonValue: return push(text(field.bytes));
            case pb::Annotation::NestedValue: return addOldStyleValue(key, field.bytes, depth);
            case pb::Annotation::DictEntries: return addNamed(key, field.bytes, depth);
            case pb::Annotation::ArrayValues:
                if (const auto inner = keyUnder(key, Step::Element, elements++, depth))
                    addValue(*inner, field.bytes, depth + 1);
                return;
            case pb::Annotation::ProtoValue:
                return context_.report(problem::kUnsupported, "a debug annotation that holds a protobuf message");
            case pb::Annotation::StringValueIid:
                return push(ArgValue::ofText(context_.string(Interned::AnnotationValue, field.number)));
            default: return;
        }
    });
}

void EventArgs::addOldStyleValue(StringId key, std::string_view nested, int depth) {
    absl::InlinedVector<std::string_view, 16> names;
    forEachMessage(nested, pb::NestedValue::DictKeys, [&](std::string_view name) { names.push_back(name); });
    const auto push = [&](ArgValue value) { args_.push_back({key, value}); };
    std::uint32_t count = 0;
    forEachField(nested, [&](const Field& field) {
        const auto addInner = [&](Step step, std::uint32_t part) {
            if (const auto inner = keyUnder(key, step, part, depth)) addOldStyleValue(*inner, field.bytes, depth + 1);
        };
        switch (field.id) {
            case pb::NestedValue::DictValues:
                if (count >= names.size()) throw protozero::invalid_length_exception();
                return addInner(Step::OldStyleName, raw(context_.intern(names[count++])));
            case pb::NestedValue::ArrayValues: return addInner(Step::Element, count++);
            case pb::NestedValue::IntValue: return push(ArgValue::ofInt(field.integer()));
            case pb::NestedValue::DoubleValue: return push(ArgValue::ofReal(field.real()));
            case pb::NestedValue::BoolValue: return push(ArgValue::ofBool(field.number != 0));
            case pb::NestedValue::StringValue: return push(text(field.bytes));
            default: return;
        }
    });
}

void EventArgs::addSourceLocation(LocationOf owner, const Location& location) {
    auto& [file, function, line] = locationKeys_[raw(owner)];
    if (file == StringId::Empty) {
        const std::string prefix = std::array{"source", "task.posted_from", "log"}[raw(owner)];
        file = context_.builder.intern(prefix + ".file_name");
        function = context_.builder.intern(prefix + ".function_name");
        line = context_.builder.intern(prefix + ".line_number");
    }
    if (location.file) args_.push_back({file, ArgValue::ofText(*location.file)});
    if (location.function) args_.push_back({function, ArgValue::ofText(*location.function)});
    if (location.line) args_.push_back({line, ArgValue::ofUnsigned(*location.line)});
}

}  // namespace zs::perfetto
