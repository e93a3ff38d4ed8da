// Folded stacks: a line for each, with its frames from the outermost on, and then a count.
#include "core/base/hash.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/formats/common/events.h"

namespace zs::folded {
namespace {

struct Line {
    std::string_view stack;
    std::int64_t count = 0;
};

std::optional<Line> parse(std::string_view text) {
    text = trimmed(text);
    const std::size_t start = text.find_last_of(" \t") + 1;
    const std::optional<Nanos> count = parseScaledDecimal(text.substr(start), 0);
    return count && *count >= 0 ? std::optional(Line{trimmed(text.substr(0, start)), *count}) : std::nullopt;
}

/// Some writers end a frame with its kind, and py-spy with `(file:line)`. The name keeps both, as other viewers do.
StackFrame frameOf(TraceBuilder& builder, std::string_view text, std::uint64_t offset) {
    StackFrame frame{.function = builder.internBytes(text, offset),
                     .inKernel = text.ends_with("_[k]"),
                     .isInlined = text.ends_with("_[i]")};
    const std::size_t open = text.rfind(" (");
    const std::size_t colon = text.rfind(':');
    if (!text.ends_with(')') || open == std::string_view::npos || colon == std::string_view::npos || colon < open)
        return frame;
    frame.line = parseWhole<std::uint32_t>(text.substr(colon + 1, text.size() - colon - 2)).value_or(0);
    if (frame.line > 0) frame.file = builder.internBytes(text.substr(open + 2, colon - open - 2), offset);
    return frame;
}

}  // namespace

Confidence recognises(std::string_view head) {
    const std::vector<std::string_view> lines = linesOf(head);
    const bool isText = std::ranges::none_of(head, [](unsigned char byte) { return byte < '\t'; });
    const auto fits =
        std::ranges::count_if(lines, [](std::string_view line) { return line.starts_with('#') || parse(line); });
    const auto hasStack = [](std::string_view line) {
        return !line.starts_with('#') && line.find(';') != std::string_view::npos && parse(line);
    };
    // A first frame such as `[unknown]` or `{main}` is no start of JSON, which would have a quote.
    const bool hasBrackets = fits > 0 && fits == std::ssize(lines) && lines[0].find_first_of("[{") == 0 &&
                             lines[0].find('"') == std::string_view::npos;
    if (isText && hasBrackets) return Confidence::Likely;
    // The first line may be longer than all that is seen of the file.
    const bool isOneLongStack = lines.empty() && std::ranges::count(head, ';') > 20 && head[0] != '{' && head[0] != '<';
    return onlyIf(
        isText && (isOneLongStack || (std::ranges::any_of(lines, hasStack) && 4 * fits >= 3 * std::ssize(lines))),
        Confidence::Possible);
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    CallStacks& stacks = builder.trace().stacks;
    const TrackId thread = soleThread(builder, "All threads");
    const SampleSetId set = builder.sampleSet({.name = "samples", .unit = SampleUnit::Count, .hasTimes = false});
    BigMap<std::uint64_t, FrameId> frames;  // by a hash of their text
    std::vector<std::pair<std::uint64_t, StackId>> last;  // the lines are often sorted, and then start alike
    forEachLine(source, options, [&](std::string_view text, std::uint64_t offset) {
        const std::optional<Line> line = parse(text);
        if (!line && !trimmed(text).empty() && !text.starts_with('#'))
            builder.trace().problems.report(problem::kMalformedRecord, offset, "a line that does not end in a count");
        if (!line || line->count == 0 || text.starts_with("# ")) return;
        StackId stack = StackId::None;
        std::size_t depth = 0;
        for (std::string_view rest = line->stack; !rest.empty(); stack = last[depth++].second) {
            const std::string_view name = takeUntil(rest, ';');
            const std::uint64_t hash = hashText(name);
            if (depth < last.size() && last[depth].first == hash) continue;
            const auto [frame, isNew] = frames.try_emplace(hash);
            if (isNew) frame->second = stacks.frameOf(frameOf(builder, name, offset));
            last.resize(depth);
            last.emplace_back(hash, stacks.push(stack, frame->second));
        }
        addSample(builder, thread, set, {.stack = stack, .weight = line->count});
    });
    requireEvents(builder, "a list of folded stacks");
}

}  // namespace zs::folded
