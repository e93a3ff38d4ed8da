#include <algorithm>

#include "core/analysis/launches.h"
#include "core/base/text.h"
#include "core/report/tables.h"
#include "ui/panels/filter_controls.h"
#include "ui/panels/links.h"
#include "ui/panels/sorted_rows.h"
#include "ui/widgets/controls.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

enum class Subject : std::uint8_t { Zones, GpuZones, Samples, Locks };

struct SubjectLook {
    const char* title;
    const char* noun;
    std::vector<const char*> columns;  ///< The second is the one to sort by at first.
};

const std::array<SubjectLook, 4> kSubjects{{
    {translatable("Zones"),
     translatable("name"),
     {"count", "total_ns", "self_ns", "mean_ns", "median_ns", "p99_ns", "max_ns", "launched_ns"}},
    {translatable("GPU"),
     translatable("name"),
     {"count", "total_ns", "self_ns", "mean_ns", "median_ns", "p99_ns", "max_ns"}},
    {translatable("Samples"),
     translatable("function"),
     {"count", "self_ns", "total_ns", "self_count", "total_count", "self_bytes", "total_bytes"}},
    {translatable("Locks"),
     translatable("lock"),
     {"count", "wait_ns", "max_wait_ns", "hold_ns", "max_hold_ns", "threads"}},
}};

bool hasSubject(const Trace& trace, Subject subject) {
    const auto hasGpuZones = [&](const Track& track) {
        return track.laneCount > 0 &&
               trace.site(trace.lanes[track.firstLane].blockSummary(0).longestSite).kind == SiteKind::Gpu;
    };
    switch (subject) {
        case Subject::Zones: return true;
        case Subject::GpuZones: return std::ranges::any_of(trace.tracks, hasGpuZones);
        case Subject::Samples: return trace.sampleCount() > 0;
        default: return !trace.locks.empty();
    }
}

/// Only the members for its subject are set.
struct Figures {
    [[nodiscard]] report::ResultTable table(const Trace& trace) const {
        if (subject == Subject::Samples) return report::sampledFunctionTable(trace, functions, trace.sampleSet(set));
        if (subject == Subject::Locks) return report::lockTable(trace, locks);
        return report::statisticsTable(trace, *families, zones.sites, launched);
    }

    Subject subject{};
    SampleSetId set{};
    std::shared_ptr<const Families> families;
    Statistics zones;
    std::vector<Nanos> launched;  ///< By site.
    std::vector<SampledFunction> functions;
    std::set<std::int64_t> weights;  ///< Of the samples.
    std::vector<LockStatistics> locks;
};

using Asked = std::tuple<Subject, SampleSetId, Filter, std::shared_ptr<const Families>>;

Figures computeFigures(const Trace& trace, const Asked& key, const std::stop_token& stop) {
    const auto& [range, hidden] = std::get<Filter>(key);
    Figures figures{std::get<Subject>(key), std::get<SampleSetId>(key), std::get<3>(key)};
    if (figures.subject == Subject::Locks) {
        for (const Lock& lock : trace.locks) figures.locks.push_back(lockStatistics(lock, range));
    } else if (figures.subject == Subject::Samples) {
        figures.functions = sampledFunctions(trace, figures.set, range, stop, hidden.all());
        figures.weights = weightsOf(trace, figures.set);
    } else {
        const SiteKind kind = figures.subject == Subject::Zones ? SiteKind::Cpu : SiteKind::Gpu;
        figures.zones = computeStatistics(trace, range, kind, stop, hidden.all());
        mergeFamilies(trace, *figures.families, figures.zones, range, hidden.all(), stop);
        if (kind == SiteKind::Cpu && trace.hasLaunches())
            figures.launched = launchedBySite(trace, range, hidden.all(), stop);
    }
    return figures;
}

std::string summaryOf(const Context& context, const Figures& figures, std::size_t rows) {
    std::string words = tr.counted(rows, kSubjects[raw(figures.subject)].noun);
    const auto add = [&](const std::string& remark) { appendItem(words, " · ", remark); };
    if (figures.zones.isFromTotals) add(tr("no median: {}", tr(kOnlyTotals)));
    if (figures.zones.unfinished > 0) add(tr("{} left out", tr.counted(figures.zones.unfinished, "unfinished zone")));
    if (!figures.launched.empty() && context.trace.info.excerpt) add(tr("launched within the part"));
    if (const std::set<std::int64_t>& weights = figures.weights; !weights.empty() && *weights.rbegin() > 1) {
        const SampleUnit unit = context.trace.sampleSet(figures.set).unit;
        add(weights.size() > 1 ? tr("a sample counts {} to {}", weightText(*weights.begin(), unit),
                                    weightText(*weights.rbegin(), unit))
                               : tr("a sample counts {}", weightText(*weights.begin(), unit)));
    }
    if (figures.subject == Subject::Locks && !context.session.selection.hidden.empty()) add(tr("of all threads"));
    return words;
}

class StatisticsPanel final : public Panel {
public:
    void takeOver(Panel& earlier) override {
        const auto& own = dynamic_cast<StatisticsPanel&>(earlier);
        words_ = own.words_;
    }

    void draw(Context& context) override {
        if (!std::exchange(hasBegun_, true)) {
            if (context.trace.zoneCount == 0 && context.trace.sampleCount() > 0) subject_ = Subject::Samples;
            chooseSet(context.trace, context.trace.mainSamples().value_or(SampleSetId()));
        }
        textField(tr("Filter names"), words_, px(170));
        drawFilter(context.session);
        drawSubjects(context.trace);
        const auto& figures =
            context.compute(figures_, {subject_, set_, context.session.filter(), context.families()}, computeFigures);
        if (!figures) return placeholder(figures_.errorOr(tr("Counting…")));
        const auto* sorted = sorted_.get(context, figures, words_);
        if (sorted == nullptr || sorted->data->subject != subject_ || sorted->data->set != set_)
            return placeholder(sorted_.errorOr(tr("Counting…")));
        sameLineIfFits(px(70));
        textRight(summaryOf(context, *sorted->data, sorted->rows.size()), color::kMuted);
        drawTable(context, *sorted->data, sorted->rows);
    }

private:
    void drawSubjects(const Trace& trace) {
        const auto has = [&](std::size_t index) { return hasSubject(trace, static_cast<Subject>(index)); };
        if (!has(1) && !has(2) && !has(3)) return;
        for (std::size_t index = 0; index < kSubjects.size(); ++index) {
            if (!has(index)) continue;
            sameLineIfFits(px(index == 0 ? 220 : 70), px(index == 0 ? 8 : 2));
            if (!button("", tr(kSubjects[index].title), {}, index == raw(subject_) ? Look::On : Look::Flat)) continue;
            subject_ = static_cast<Subject>(index);
            chooseSet(trace, set_);
        }
        if (subject_ != Subject::Samples ||
            (trace.sampleSets.size() == 1 && trace.sampleSets[0] == SampleSet::running()))
            return;
        sameLineIfFits(px(124));
        if (!beginDropDown("Set of samples", sampleSetTitle(trace.sampleSet(set_)), px(124))) return;
        for (std::uint32_t set = 0; set < trace.sampleSets.size(); ++set) {
            if (link(static_cast<int>(set), sampleSetTitle(trace.sampleSets[set]), {}, set == raw(set_)))
                chooseSet(trace, SampleSetId{set});
        }
        ImGui::EndCombo();
    }

    void chooseSet(const Trace& trace, SampleSetId set) {
        set_ = set;
        const std::size_t column = subject_ == Subject::Samples ? 1 + 2 * raw(trace.sampleSet(set).unit) : 1;
        sorted_.order = {kSubjects[raw(subject_)].columns[column], true};
        list_.scrollToTop();
    }

    [[nodiscard]] std::vector<ListColumn> figureColumns(const Trace& trace, const Figures& figures,
                                                        report::ResultTable& table,
                                                        std::span<const std::size_t> rows) const {
        std::vector<const char*> keys = kSubjects[raw(subject_)].columns;
        if (subject_ == Subject::Zones && trace.hasRunningTime()) keys.insert(keys.end() - 1, "running_ns");
        if (figures.zones.isFromTotals) {
            keys = {"count", "total_ns", "self_ns", "min_ns", "mean_ns", "max_ns"};
            table.column("count").title = tr("Runs");
        }
        // In a narrow window the figures give up their spare room to the names.
        const float width = ImGui::GetContentRegionAvail().x < px(1000) ? 60 : 78;
        std::vector<ListColumn> columns;
        for (const char* key : keys) {
            const auto own = std::ranges::find(table.columns, key, &report::ResultColumn::key);
            if (own == table.columns.end()) continue;
            columns.push_back({key, own->title.size() > 7 ? 82 : width});
            if (key == sorted_.order.key && !rows.empty())
                columns.back().fullBar =
                    sql::numberIn(own->cell(sorted_.order.descending ? rows.front() : rows.back())).value_or(0);
        }
        return columns;
    }

    void drawTable(Context& context, const Figures& figures, std::span<const std::size_t> rows) {
        report::ResultTable table = figures.table(context.trace);
        if (table.rows == 0) return placeholder(tr("There is nothing to count here."));
        const auto siteOf = [&](std::size_t row) {
            return figures.zones.sites.empty() ? SiteId::None : figures.zones.sites[row].site;
        };
        const auto drawName = [&](std::size_t row) {
            if (siteOf(row) != SiteId::None)
                return drawSiteName(context.trace, siteOf(row), true,
                                    figures.families->nameOf(context.trace, siteOf(row)));
            const auto cell = [&](const char* key) {
                return report::cellText(table.column(key).cell(row), report::ColumnType::Plain);
            };
            text(cell("name"));
            if (cell("src_file") == cell("name")) return;
            ImGui::SameLine();
            text(fileName(cell("src_file") + (cell("src_line").empty() ? "" : ":") + cell("src_line")), color::kFaint);
        };
        std::vector<ListColumn> columns = figureColumns(context.trace, figures, table, rows);
        columns.insert(columns.begin(), {"name", 0, drawName});
        const auto isChosen = [&](std::size_t row) { return chosen_ != SiteId::None && siteOf(row) == chosen_; };
        const auto row = list_.draw("figures", 0, {table, columns, isChosen, {}, rows, &sorted_.order});
        if (!row) return;
        if (figures.subject == Subject::Locks) {
            if (const auto wait = figures.locks[*row].whenLongest)
                context.session.camera.frame(context.session.selection.measured.emplace(*wait));
        } else if (figures.subject == Subject::Samples) {
            showCalls(context, figures.functions[*row].frame.function, figures.set);
        } else if (figures.zones.isFromTotals) {
            showCalls(context, context.trace.site(siteOf(*row)).name, context.trace.callTotals());
        } else {
            findSite(context, chosen_ = siteOf(*row));
        }
    }

    std::string words_;
    Subject subject_ = Subject::Zones;
    SampleSetId set_{};
    bool hasBegun_ = false;
    SiteId chosen_{};
    Computed<Asked, Figures> figures_;
    SortedRows<Figures> sorted_{{"total_ns", true}};
    ListTable list_;
};

}  // namespace

extern const PanelKind kStatisticsPanel =
    kindOf<StatisticsPanel>("statistics", translatable("Statistics"), icon::kTable, Dock::Drawer,
                            {.shortcut = control('T'), .sumsZones = true});

}  // namespace zs::ui
