// .ninja_log: a line for each output, with the milliseconds at which its command started and ended.
#include "core/base/hash.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/builder/row_allocator.h"
#include "core/formats/common/events.h"

namespace zs::ninja {
namespace {

constexpr std::string_view kMark = "# ninja log v";

struct Step {
    TimeRange time;
    Nanos modified = 0;
    StringId output{};
    std::uint64_t command = 0;
};

}  // namespace

Confidence recognises(std::string_view head) {
    const std::vector<std::string_view> lines = linesOf(head);
    return onlyIf(!lines.empty() && lines[0].starts_with(kMark), Confidence::Certain);
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    Trace& trace = builder.trace();
    BigVector<Step> steps;
    int version = 0;
    forEachLine(source, options, [&](std::string_view line, std::uint64_t offset) {
        if (line.starts_with(kMark)) version = parseWhole<int>(trimmed(line.substr(kMark.size()))).value_or(0);
        if (line.starts_with('#') || trimmed(line).empty()) return;
        const std::optional<Nanos> start = parseScaledDecimal(takeUntil(line, '\t'), 6);
        const std::optional<Nanos> end = parseScaledDecimal(takeUntil(line, '\t'), 6);
        const Nanos modified = parseScaledDecimal(takeUntil(line, '\t'), 0).value_or(0);
        const std::string_view output = takeUntil(line, '\t');
        if (!start || !end || line.empty())
            return trace.problems.report(problem::kMalformedRecord, offset, "a line without its five fields");
        // Lines are written as commands end, so an earlier end is the start of another build.
        if (!steps.empty() && *end < steps.back().time.end) {
            trace.problems.report(problem::kUnsupported, offset, "steps of builds before the last", steps.size());
            steps.clear();
        }
        steps.push_back({{*start, *end}, modified, builder.internBytes(output, offset), hashText(line)});
    });
    // Since version 6 an output's time is when its command started. On Windows it is on another scale, and is not used.
    constexpr TimeRange kRecent{1'000'000'000'000'000'000, kTimeLimit};
    if (!steps.empty() && kRecent.contains(steps.back().modified))
        trace.info.clockBase =
            std::min(addTimes(steps.back().modified, -(version >= 6 ? steps.back().time.start : steps.back().time.end)),
                     kTimeLimit);

    stableSortBy(steps, [](const Step& step) { return std::tuple(step.time.start, step.time.end, step.command); });
    const ProcessId process = builder.addProcess({.name = builder.intern("ninja")});
    RowAllocator jobs;
    for (auto step = steps.begin(), next = step; step != steps.end(); step = next) {
        std::vector<Arg> others;
        for (++next; next != steps.end() && next->time == step->time && next->command == step->command; ++next)
            others.push_back(
                {builder.intern(fmt::format("args.also[{}]", others.size())), ArgValue::ofText(next->output)});
        // A step of no length takes its job for an instant, or it would nest in the next.
        const auto job =
            static_cast<std::int64_t>(jobs.place({step->time.start, std::max(step->time.end, step->time.start + 1)})) +
            1;
        const TrackId track = builder.thread(process, {job});
        if (trace.track(track).name == StringId::Empty)
            trace.tracks[raw(track)].name = builder.intern(fmt::format("Job {}", job));
        addZone(builder, track, step->time,
                {.site = builder.site(step->output), .args = others.empty() ? ArgsId::None : trace.args.add(others)});
    }
    requireEvents(builder, "a log of Ninja");
}

}  // namespace zs::ninja
