#include "ui/panels/statistics/figure_tables.h"

#include "core/analysis/launches.h"
#include "core/analysis/locks.h"
#include "core/analysis/samples.h"
#include "core/analysis/statistics.h"
#include "core/base/text.h"
#include "core/base/units.h"

namespace zs::ui {
namespace {

FigureTable zoneFigures(const Trace& trace, SiteKind kind, TimeRange range, const std::set<TrackId>& hidden,
                        const std::stop_token& stop) {
    const Statistics statistics = computeStatistics(trace, range, kind, stop, hidden);
    FigureTable table{.columns = {{"Count", false}, {"Total"}, {"Self"}, {"Mean"}, {"Median"}, {"P99"}, {"Max"}}};
    if (kind == SiteKind::Cpu && trace.hasRunningTime()) table.columns.push_back({"Running"});
    const std::vector<Nanos> launched = kind == SiteKind::Cpu && trace.hasLaunches()
                                            ? launchedBySite(trace, range, hidden, stop)
                                            : std::vector<Nanos>();
    if (!launched.empty()) table.columns.push_back({"Launched"});
    if (statistics.unfinished > 0) table.remark = formatCount(statistics.unfinished, "unfinished zone") + " left out";
    if (!launched.empty() && trace.info.excerpt) appendItem(table.remark, " · ", "launched within the part");
    for (const SiteFigures& row : statistics.sites) {
        const Site& site = trace.site(row.site);
        table.rows.push_back({site.name,
                              site.file,
                              site.line,
                              row.site,
                              {static_cast<std::int64_t>(row.count), row.total, row.self, row.mean, row.median, row.p99,
                               row.max, row.running.value_or(FigureTable::kNoFigure)}});
        if (!launched.empty())
            table.rows.back().figures[table.columns.size() - 1] =
                launched[raw(row.site)] > 0 ? launched[raw(row.site)] : FigureTable::kNoFigure;
    }
    return table;
}

FigureTable chainFigures(const Trace& trace) {
    FigureTable table{.columns = {{"Runs", false}, {"Total"}, {"Self"}, {"Min"}, {"Mean"}, {"Max"}},
                      .remark = "no median: " + std::string(kOnlyTotals)};
    for (const SiteFigures& row : computeStatistics(trace).sites)
        table.rows.push_back(
            {.name = trace.site(row.site).name,
             .site = row.site,
             .figures = {static_cast<std::int64_t>(row.count), row.total, row.self, row.min, row.mean, row.max}});
    return table;
}

FigureTable sampleFigures(const Trace& trace, TimeRange range, const std::set<TrackId>& hidden,
                          const std::stop_token& stop) {
    FigureTable table{.columns = {{"Samples", false}, {"Self"}, {"Inclusive"}}, .noun = "function"};
    std::set<Nanos> periods;
    for (const Track& track : trace.tracks) {
        for (const Sample& sample : track.samples) periods.insert(trace.periodOf(sample));
    }
    if (!periods.empty())
        table.remark = "a sample counts " + formatDuration(*periods.begin()) +
                       (periods.size() > 1 ? " to " + formatDuration(*periods.rbegin()) : "");
    for (const auto& [frame, self, inclusive, selfTime, inclusiveTime] : sampledFunctions(trace, range, stop, hidden)) {
        const auto symbol = trace.info.symbols.find(frame.function);
        const Symbol place = symbol != trace.info.symbols.end() ? symbol->second : Symbol{.file = frame.image};
        table.rows.push_back({frame.function,
                              place.file,
                              place.line,
                              SiteId::None,
                              {static_cast<std::int64_t>(self), selfTime, inclusiveTime}});
    }
    return table;
}

FigureTable lockFigures(const Trace& trace, TimeRange range) {
    FigureTable table{.columns = {{"Taken", false}, {"Wait"}, {"Max wait"}, {"Hold"}, {"Max hold"}, {"Threads", false}},
                      .noun = "lock"};
    for (const Lock& lock : trace.locks) {
        const LockStatistics figures = lockStatistics(lock, range);
        const Site& site = trace.site(lock.site);
        table.rows.push_back({lock.name,
                              site.file,
                              site.line,
                              SiteId::None,
                              {static_cast<std::int64_t>(figures.count), figures.wait, figures.longestWait,
                               figures.hold, figures.longestHold, std::ssize(lock.users)},
                              figures.whenLongest});
    }
    return table;
}

}  // namespace

bool hasSubject(const Trace& trace, Subject subject) {
    switch (subject) {
        case Subject::Zones: return true;
        case Subject::GpuZones:
            return std::ranges::any_of(trace.tracks, [&](const Track& track) {
                return track.laneCount > 0 &&
                       trace.site(trace.lanes[track.firstLane].blockSummary(0).longestSite).kind == SiteKind::Gpu;
            });
        case Subject::Samples: return trace.sampleCount() > 0;
        default: return !trace.locks.empty();
    }
}

FigureTable computeFigures(const Trace& trace, Subject subject, TimeRange range, const std::set<TrackId>& hidden,
                           const std::stop_token& stop) {
    if (trace.hasOnlyTotals()) return chainFigures(trace);
    FigureTable table =
        subject == Subject::Samples ? sampleFigures(trace, range, hidden, stop)
        : subject == Subject::Locks
            ? lockFigures(trace, range)
            : zoneFigures(trace, subject == Subject::Zones ? SiteKind::Cpu : SiteKind::Gpu, range, hidden, stop);
    table.subject = subject;
    if (subject == Subject::Locks && !hidden.empty()) table.remark = "of all threads";
    return table;
}

}  // namespace zs::ui
