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
        if (field.id == 1) name += context_.trace.strings[context_.string(Interned::AnnotationName, field.number)];
        if (field.id == 10) name += field.bytes;
    });
    // These would read as the steps of a path.
    std::replace_if(name.begin() + 1, name.end(), [](char c) { return c == '.' || c == '[' || c == ']'; }, '_');
    under(name, depth, [&] { addValue(annotation, depth + 1); });
}

void EventArgs::addValue(std::string_view annotation, int depth) {
    std::size_t elements = 0;
    forEachField(annotation, [&](const Field& field) {
        switch (field.id) {
            case 2: return push(ArgValue::ofBool(field.number != 0));
            case 3:
            case 7: return push(ArgValue::ofUnsigned(field.number));
            case 4: return push(ArgValue::ofInt(field.integer()));
            case 5: return push(ArgValue::ofReal(field.real()));
            case 6:
            case 9: return push(text(field.bytes));
            case 8: return addOldStyleValue(field.bytes, depth);
            case 11: return addNamed(field.bytes, depth);
            case 12: return under(fmt::format("[{}]", elements++), depth, [&] { addValue(field.bytes, depth + 1); });
            case 14: return context_.report(problem::kUnsupported, "a debug annotation that holds a protobuf message");
            case 17: return push(ArgValue::ofText(context_.string(Interned::AnnotationValue, field.number)));
            default: return;
        }
    });
}

void EventArgs::addOldStyleValue(std::string_view nested, int depth) {
    std::vector<std::string_view> keys;
    forEachField(nested, [&](const Field& field) {
        if (field.id == 2) keys.push_back(field.bytes);
    });
    std::size_t count = 0;
    forEachField(nested, [&](const Field& field) {
        const auto inner = [&] { addOldStyleValue(field.bytes, depth + 1); };
        switch (field.id) {
            case 3:
                if (count == keys.size()) throw protozero::invalid_length_exception();
                return under(fmt::format(".{}", keys[count++]), depth, inner);
            case 4: return under(fmt::format("[{}]", count++), depth, inner);
            case 5: return push(ArgValue::ofInt(field.integer()));
            case 6: return push(ArgValue::ofReal(field.real()));
            case 7: return push(ArgValue::ofBool(field.number != 0));
            case 8: return push(text(field.bytes));
            default: return;
        }
    });
}

void EventArgs::addSourceLocation(std::string_view prefix, std::string_view location) {
    const auto fields = fieldsOf<4>(location);
    key_ = prefix;
    if (fields[2]) under(".file_name", 0, [&] { push(text(fields[2].bytes)); });
    if (fields[3]) under(".function_name", 0, [&] { push(text(fields[3].bytes)); });
    if (fields[4]) under(".line_number", 0, [&] { push(ArgValue::ofUnsigned(fields[4].number)); });
}

}  // namespace zs::perfetto
