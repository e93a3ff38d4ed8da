#include "core/formats/chrome/stack_frames.h"

#include "core/formats/json/json_text.h"

namespace zs::chrome {

StackId StackFrames::stackOf(std::string_view key) {
    const auto [entry, isNew] = ids_.try_emplace(std::string(key));
    if (isNew) entry->second = builder_.trace().stacks.add({.function = builder_.intern("[unknown]")});
    return entry->second;
}

StackId StackFrames::stackOfList(std::string_view list) {
    Scanner scanner(list);
    scanner.advance();
    StackId stack = StackId::None;
    for (char next = scanner.peekPastCommas(); next != ']'; next = scanner.peekPastCommas()) {
        std::string_view written;
        if (next != '"') written = scanner.word(false);
        if (next == '"' ? !scanner.string(written) : written.empty()) {
            builder_.trace().problems.report(problem::kBadValue, std::nullopt, "a \"stack\" that is no list of names");
            return StackId::None;
        }
        std::uint8_t repairs = 0;  // the event has them
        const StringId name = builder_.intern(decodeString(written, repairs));
        stack = builder_.trace().stacks.intern({.function = name, .caller = stack});
    }
    return stack;
}

void StackFrames::define(const Batch& table) {
    CallStacks& stacks = builder_.trace().stacks;
    std::map<StackId, StackFrame> frames;
    for (const BatchArg& arg : table.args) {
        const Batch::Path& field = table.path(arg.path);
        if (field.parent == PathId::Args || table.path(field.parent).parent != PathId::Args) continue;
        if (arg.type != ArgType::Text && arg.type != ArgType::Int) continue;
        const std::string value = arg.type == ArgType::Text
                                      ? std::string(table.text(static_cast<TextId>(arg.bits)).value)
                                      : std::to_string(static_cast<std::int64_t>(arg.bits));
        const StackId id = stackOf(table.text(table.path(field.parent).key).value);
        const std::string_view key = table.text(field.key).value;
        StackFrame& frame = frames.try_emplace(id, stacks[id]).first->second;
        if (key == "name") frame.function = builder_.intern(value);
        if (key == "category") frame.image = builder_.intern(value);
        if (key == "parent") frame.caller = stackOf(value);
    }
    for (const auto& [id, frame] : frames) stacks.set(id, frame);
}

void StackFrames::finish() {
    CallStacks& stacks = builder_.trace().stacks;
    std::vector<std::size_t> reachedFrom(stacks.size());
    for (std::size_t start = 1; start < stacks.size(); ++start) {
        for (auto id = static_cast<StackId>(start); id != StackId::None && reachedFrom[raw(id)] == 0;
             id = stacks[id].caller) {
            reachedFrom[raw(id)] = start;
            if (reachedFrom[raw(stacks[id].caller)] != start) continue;
            StackFrame frame = stacks[id];
            frame.caller = StackId::None;
            stacks.set(id, frame);
            builder_.trace().problems.report(problem::kBadValue, std::nullopt, "a stack frame that is its own caller");
        }
    }
}

}  // namespace zs::chrome
