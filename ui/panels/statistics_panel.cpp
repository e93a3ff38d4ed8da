#include <algorithm>
#include <array>

#include "core/analysis/statistics.h"
#include "core/analysis/text_match.h"
#include "core/base/error.h"
#include "core/base/units.h"
#include "ui/panels/panel.h"
#include "ui/panels/range_limit.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/list_table.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

/// The columns after the name and the count are times.
constexpr std::array<ListColumn, 8> kColumns{{{"Name"},
                                              {"Count", 80, true},
                                              {"Total", 80, true},
                                              {"Self", 80, true},
                                              {"Mean", 80, true},
                                              {"Median", 80, true},
                                              {"P99", 80, true},
                                              {"Max", 80, true}}};
constexpr std::array kTimes{&SiteStatistics::total,  &SiteStatistics::self, &SiteStatistics::mean,
                            &SiteStatistics::median, &SiteStatistics::p99,  &SiteStatistics::max};

struct View {
    std::shared_ptr<const Statistics> statistics;
    std::string filter;
    SortOrder order;
    bool operator==(const View&) const = default;
};

struct Rows {
    std::vector<SiteStatistics> sites;
    SortOrder order;
    Nanos largest = 1;  ///< In the column that they are sorted by.
};

Nanos figureIn(const SiteStatistics& row, std::size_t column) {
    return column == 0 ? 0 : column == 1 ? static_cast<Nanos>(row.count) : row.*kTimes[column - 2];
}

Rows arrange(const Trace& trace, const View& view, const std::stop_token& stop) {
    const WordFilter filter(view.filter);
    Rows rows{.order = view.order};
    for (const SiteStatistics& row : view.statistics->sites) {
        throwIfStopped(stop);
        if (!filter(trace.name(row.site))) continue;
        rows.sites.push_back(row);
        rows.largest = std::max(rows.largest, figureIn(row, view.order.column));
    }
    std::ranges::stable_sort(rows.sites, [&](const SiteStatistics& first, const SiteStatistics& second) {
        const SiteStatistics& a = view.order.descending ? second : first;
        const SiteStatistics& b = view.order.descending ? first : second;
        return view.order.column == 0 ? trace.name(a.site) < trace.name(b.site)
                                      : figureIn(a, view.order.column) < figureIn(b, view.order.column);
    });
    return rows;
}

void drawRow(const Trace& trace, const Rows& rows, const SiteStatistics& row) {
    ListTable::nextCell();
    swatch(nameColor(trace, row.site));
    text(trace.name(row.site));
    for (std::size_t column = 1; column < kColumns.size(); ++column) {
        const Nanos value = figureIn(row, column);
        ListTable::nextCell();
        if (column == rows.order.column) {
            const float share = static_cast<float>(value) / static_cast<float>(rows.largest);
            Rect cell = Rect::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x + px(3), textHeight()});
            fill(*ImGui::GetWindowDrawList(), cell.cutRight(cell.width() * share), withAlpha(color::kAccent, 48),
                 px(2));
        }
        textRight(column == 1 ? formatCount(row.count) : formatDuration(value));
    }
}

class StatisticsPanel final : public Panel {
public:
    void draw(Context& context) override {
        const Trace& trace = context.trace;
        if (trace.zoneCount == 0) return placeholder("This trace has no zones.");
        textField("Filter names", filter_, px(220));
        ImGui::SameLine();
        const auto& statistics =
            statistics_.get(context.workers, range_.draw(context.session),
                            [owned = context.session.trace](TimeRange range, const std::stop_token& stop) {
                                return computeStatistics(*owned, range, stop);
                            });
        if (!statistics) return placeholder(statistics_.error().empty() ? "Counting…" : statistics_.error());
        const auto& rows = rows_.get(context.workers, {statistics, filter_, order_},
                                     [owned = context.session.trace](const View& view, const std::stop_token& stop) {
                                         return arrange(*owned, view, stop);
                                     });
        if (!rows) return placeholder(rows_.error());

        std::string summary = formatCount(rows->sites.size(), "name");
        if (statistics->unfinished > 0)
            summary += " · " + formatCount(statistics->unfinished, "unfinished zone") + " left out";
        ImGui::SameLine();
        textRight(summary, color::kMuted);
        const auto clicked =
            table_.draw("statistics", 0,
                        {.columns = kColumns,
                         .rows = rows->sites.size(),
                         .drawRow = [&](std::size_t row) { drawRow(trace, *rows, rows->sites[row]); },
                         .isSelected = [&](std::size_t row) { return rows->sites[row].site == chosen_; },
                         .sort = &order_});
        if (clicked) context.session.findSite(chosen_ = rows->sites[*clicked].site);
    }

private:
    std::string filter_;
    RangeLimit range_;
    SortOrder order_{.column = 2, .descending = true};
    SiteId chosen_{};
    Computed<TimeRange, Statistics> statistics_;
    Computed<View, Rows> rows_;
    ListTable table_;
};

}  // namespace

std::unique_ptr<Panel> makeStatisticsPanel() { return std::make_unique<StatisticsPanel>(); }

}  // namespace zs::ui
