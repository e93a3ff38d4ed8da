#include "core/report/sections.h"

#include "core/analysis/shorten.h"
#include "core/base/text.h"
#include "core/model/labels.h"
#include "core/report/tables.h"

namespace zs::report {
namespace {

using enum ColumnType;

Cell shareOf(Nanos part, Nanos whole) {
    return whole > 0 ? Cell(100 * static_cast<double>(part) / static_cast<double>(whole)) : Cell();
}

/// The ranks of one run are often the same program, and only their ids tell them apart.
std::string rankName(const Trace& trace, ProcessId rank) {
    const Process& own = trace.process(rank);
    const bool isShared =
        own.name != StringId::Empty && std::ranges::count(trace.processes, own.name, &Process::name) > 1;
    return processName(trace, rank) + (isShared ? fmt::format(" ({})", identText(trace, own.pid)) : "");
}

/// Makes each section. It lives no longer than sectionsOf(), so columns must not refer to it.
struct Sections {
    [[nodiscard]] std::string time(Nanos nanos) const { return formatDuration(nanos, unit); }

    [[nodiscard]] Section frames() const {
        const std::shared_ptr<const FrameSet>& set = found.frames;
        const Distribution& times = found.frameTimes;
        RowSource<ZoneIndex> rows(found.longestFrames);
        rows.add("name", "Frame", Text, [&set, &words = tr](ZoneIndex frame) { return set->frameTitle(frame, words); });
        rows.add("dur_ns", "Time", Duration, [&](ZoneIndex frame) { return set->timeOf(frame).length(); });
        rows.add("ts_ns", "Start", Time, [&](ZoneIndex frame) { return set->timeOf(frame).start; });
        if (set && !set->facts.empty()) {
            rows.add("deadline_ns", "Deadline", Duration, [&](ZoneIndex frame) { return set->deadlineOf(frame); });
            rows.add("verdict", "Verdict", Text,
                     [&](ZoneIndex frame) { return textOrNull(set->facts[frame].verdict); });
        }
        return {"longest_frames",
                tr("Longest frames"),
                times.empty() ? ""
                              : tr("{} of {}: median {}, P99 {}", tr.counted(times.size(), "frame"),
                                   set->name.empty() ? tr("the main loop") : set->name, time(times.median()),
                                   time(times.percentile(99))),
                rows.table(),
                {"dur_ns"},
                [&set, &list = found.longestFrames](std::size_t row) {
                    return Lead{.frames = set, .frame = list[row], .hasExplanation = true};
                }};
    }

    [[nodiscard]] Section startups() const {
        using Row = Findings::StartupTime;
        const Wording words(trace, tr, unit);
        RowSource<Row> rows(found.startups);
        rows.add("app", "App", Text, [](const Row& row) { return std::string_view(row.startup.app); });
        rows.add("dur_ns", "Time", Duration, [](const Row& row) { return row.explanation.time.length(); });
        rows.add("ts_ns", "Start", Time, [](const Row& row) { return row.explanation.time.start; });
        const auto largest = [words, own = unit](const Row& row, std::size_t count) {
            std::string text;
            for (const ExcessPart& part :
                 std::span(row.explanation.parts).first(std::min(count, row.explanation.parts.size()))) {
                appendItem(text, "; ", formatDuration(part.excess, own) + " " + words.title(row.explanation, part));
                if (count == 1 && !words.detail(part).empty()) text += " (" + words.detail(part) + ")";
            }
            return text;
        };
        rows.add("parts", "Largest parts", Text, [=](const Row& row) { return largest(row, 3); });
        return {"startups",
                tr("App start-ups"),
                found.startups.empty() ? "" : tr("The largest part of the longest: {}", largest(found.startups[0], 1)),
                rows.table(),
                {"dur_ns"},
                [&list = found.startups](std::size_t row) {
                    return Lead{.zone = list[row].startup.zone, .hasExplanation = true};
                }};
    }

    [[nodiscard]] std::string gpuSummary() const {
        GpuStep all;
        Nanos whole = 0;
        for (const GpuStep& step : found.gpuSteps) {
            if (!step.title.empty()) continue;
            whole += step.time.length();
            for (const auto member :
                 {&GpuStep::compute, &GpuStep::communication, &GpuStep::overlap, &GpuStep::idle, &GpuStep::idleForHost})
                all.*member += step.*member;
        }
        std::string text = tr("Computing for {} of the time, and idle for {}.", formatPercent(all.compute, whole),
                              formatPercent(all.idle, whole));
        if (all.idle > 0)
            appendItem(text, " ",
                       tr("{} of the idle time is waiting for the host.", formatPercent(all.idleForHost, all.idle)));
        if (all.communication > 0)
            appendItem(text, " ",
                       tr("{} of the communication overlaps compute.", formatPercent(all.overlap, all.communication)));
        if (const std::optional<Straggler>& last = found.straggler)
            appendItem(text, " ",
                       tr("The straggler is {}: it comes last to the collectives, and so spends {} in them, against {} "
                          "for the others.",
                          rankName(trace, last->rank), time(last->communication), time(last->ofOthers)));
        return text;
    }

    [[nodiscard]] Section gpuSteps() const {
        const std::vector<GpuStep>& steps = found.gpuSteps;
        RowSource<GpuStep> rows(steps);
        rows.add("step", "Step", Text, [all = tr("All")](const GpuStep& row) {
            return row.title.empty() ? std::string_view(all) : row.title;
        });
        rows.add("rank", "Process", Text, [&own = trace](const GpuStep& row) { return rankName(own, row.rank); });
        rows.add("dur_ns", "Time", Duration, [](const GpuStep& row) { return row.time.length(); });
        rows.add("compute_ns", "Compute", Duration, &GpuStep::compute);
        rows.add("communication_ns", "Communication", Duration, &GpuStep::communication);
        rows.add("overlap_percent", "Overlap", Share,
                 [](const GpuStep& row) { return shareOf(row.overlap, row.communication); });
        rows.add("copies_ns", "Copies", Duration, &GpuStep::copies);
        rows.add("idle_ns", "Idle", Duration, &GpuStep::idle);
        rows.add("for_host_ns", "For the host", Duration, &GpuStep::idleForHost);
        rows.add("for_launch_ns", "For a launch", Duration, &GpuStep::idleForLaunch);
        rows.add("for_stream_ns", "For a stream", Duration, &GpuStep::forOtherStream);
        return {"gpu_steps",  tr("GPU time"), gpuSummary(),
                rows.table(), {"dur_ns"},     [&](std::size_t row) { return Lead{.time = steps[row].time}; }};
    }

    [[nodiscard]] Section kernels() const {
        RowSource<KernelCost> rows(found.kernels);
        rows.add("name", "Name", Text,
                 [&own = trace](const KernelCost& row) { return normalizeName(own.name(row.site)); });
        rows.add("count", "Count", Count, &KernelCost::count);
        rows.add("total_ns", "Total", Duration, &KernelCost::total);
        rows.add("operator", "Launched by", Text, [](const KernelCost& row) { return textOrNull(row.launcher); });
        rows.add("operator_percent", "Its share", Share, [](const KernelCost& row) {
            return row.launcher.empty() ? Cell() : shareOf(row.byLauncher, row.total);
        });
        return {"kernels",    tr("Top kernels"),
                "",           rows.table(),
                {"total_ns"}, [&list = found.kernels](std::size_t row) { return Lead{.zone = list[row].longest}; }};
    }

    [[nodiscard]] Section pipeline(const PipelineFigures& figures) const {
        using Node = PipelineFigures::Node;
        const auto at = [](Distribution Node::* times, unsigned percent) {
            return
                [=](const Node& row) { return (row.*times).empty() ? kUnknownTime : (row.*times).percentile(percent); };
        };
        RowSource<Node> rows(figures.nodes);
        rows.add("node", "Node", Text, [&own = trace](const Node& row) { return own.name(row.site); });
        rows.add("count", "Count", Count, [](const Node& row) { return row.processing.size(); });
        rows.add("busy_percent", "Busy", Share,
                 [&](const Node& row) { return shareOf(row.processing.total(), figures.time.length()); });
        rows.add("processing_ns", "Processing", Duration, at(&Node::processing, 50));
        rows.add("processing_p99_ns", "Processing P99", Duration, at(&Node::processing, 99));
        rows.add("queueing_ns", "Queueing", Duration, at(&Node::queueing, 50));
        rows.add("queueing_p99_ns", "Queueing P99", Duration, at(&Node::queueing, 99));
        const Node& worst = figures.nodes[figures.bottleneck];
        const Distribution& latency = figures.latency;
        return {"pipeline",
                tr("Pipeline"),
                tr("The bottleneck is {}, which is busy for {} of the time. From end to end, {} took a median of {}, a "
                   "P99 of {} and at most {}.",
                   trace.name(worst.site), formatPercent(worst.processing.total(), figures.time.length()),
                   tr.counted(latency.size(), "item"), time(latency.median()), time(latency.percentile(99)),
                   time(latency.max())),
                rows.table(),
                {"processing_ns", "busy_percent"},
                [&](std::size_t row) { return Lead{.zone = figures.nodes[row].slowest}; }};
    }

    [[nodiscard]] Section build(BuildStep::Kind kind, std::string_view key, const char* title) const {
        const std::vector<BuildCost>& costs = found.build[raw(kind)];
        RowSource<BuildCost> rows(costs);
        rows.add("name", "Name", Text, [](const BuildCost& row) { return std::string_view(row.name); });
        rows.add("total_ns", "Total", Duration, &BuildCost::total);
        rows.add("count", "Count", Count, &BuildCost::count);
        rows.add("files", "Files", Count, &BuildCost::files);
        return {key,          title,        "",
                rows.table(), {"total_ns"}, [&](std::size_t row) { return Lead{.zone = costs[row].longest}; }};
    }

    [[nodiscard]] Section costliest() const {
        const Standouts& top = found.standouts;
        RowSource<SiteFigures> rows(top.costliest);
        rows.add("name", "Name", Text, [&own = trace, &names = conventions.families](const SiteFigures& row) {
            return normalizeName(names.nameOf(own, row.site));
        });
        rows.add("self_ns", "Self", Duration, &SiteFigures::self);
        rows.add("self_percent", "Share", Share,
                 [&](const SiteFigures& row) { return shareOf(row.self, top.selfTime); });
        rows.add("count", "Count", Count, &SiteFigures::count);
        rows.add("total_ns", "Total", Duration, &SiteFigures::total);
        return {"self_time",
                tr("Most self time"),
                "",
                rows.table(),
                {"self_ns", "self_percent"},
                [&](std::size_t row) { return Lead{.site = top.costliest[row].site}; }};
    }

    [[nodiscard]] Section sampled() const {
        RowSource<SampledFunction> rows(found.functions);
        rows.add("name", "Name", Text,
                 [&own = trace](const SampledFunction& row) { return normalizeName(own.strings[row.frame.function]); });
        rows.add("self_percent", "Share", Share,
                 [whole = found.sampledWeight](const SampledFunction& row) { return shareOf(row.selfWeight, whole); });
        if (const std::optional<SampleSetId> set = trace.mainSamples()) {
            const SampleSet& own = trace.sampleSet(*set);
            rows.add(std::string("self_") + kSampleUnitNames[raw(own.unit)], "Self", typeOf(own.unit),
                     &SampledFunction::selfWeight);
            rows.add("count", countTitleOf(own), Count, &SampledFunction::self);
        }
        return {"sampled",
                tr("Most sampled"),
                "",
                rows.table(),
                {"self_percent"},
                [&list = found.functions](std::size_t row) { return Lead{.function = list[row].frame.function}; }};
    }

    const Trace& trace;
    const Conventions& conventions;
    const Findings& found;
    const Language& tr;
    TimeUnit unit;
};

}  // namespace

Section hitchSection(const Trace& trace, const Hitches& hitches, const Language& tr, TimeUnit unit) {
    using Group = Hitches::Group;
    const Wording words(trace, tr, unit);
    RowSource<Group> rows(hitches.groups);
    rows.add("name", "Cause", Text, [=](const Group& row) { return words.cause(row); });
    rows.add("count", "Count", Count, &Group::count);
    rows.add("cost_ns", "Cost", Duration, &Group::cost);
    rows.add("worst", "Worst", Text, [&](const Group& row) {
        return row.zone ? normalizeName(row.worst.subject) : hitches.frames->frameTitle(row.frame, tr);
    });
    rows.add("dur_ns", "Time", Duration, [](const Group& row) { return row.worst.time.length(); });
    rows.add("ts_ns", "Start", Time, [](const Group& row) { return row.worst.time.start; });
    rows.add("cause", "Kind", Text,
             [](const Group& row) { return row.worst.parts.empty() ? Cell() : causeKey(row.worst.parts[0].cause); });
    rows.add("detail", "Detail", Text,
             [=](const Group& row) { return row.worst.parts.empty() ? Cell() : words.detail(row.worst.parts[0]); });
    return {"hitches", tr("Hitches"), words.summary(hitches), rows.table(), {"cost_ns"}, [&](std::size_t row) {
                return Lead{hitches.groups[row].zone, hitches.frames, hitches.groups[row].frame, true};
            }};
}

std::vector<Section> sectionsOf(const Trace& trace, const Conventions& conventions, const Findings& findings,
                                const Language& tr, TimeUnit unit) {
    const Sections make{trace, conventions, findings, tr, unit};
    std::vector<Section> all{make.startups(),
                             make.gpuSteps(),
                             make.kernels(),
                             make.build(BuildStep::Kind::Header, "headers", tr("Costliest headers")),
                             make.build(BuildStep::Kind::Template, "templates", tr("Costliest templates")),
                             make.build(BuildStep::Kind::Function, "functions", tr("Costliest functions"))};
    if (findings.pipeline) all.push_back(make.pipeline(*findings.pipeline));
    all.insert(all.end(),
               {hitchSection(trace, findings.hitches, tr, unit), make.frames(), make.costliest(), make.sampled()});
    // That no frame was slow is worth saying.
    std::erase_if(all, [&](const Section& each) {
        return each.table.rows == 0 && !(each.key == "hitches" && findings.hitches.frames);
    });
    return all;
}

}  // namespace zs::report
