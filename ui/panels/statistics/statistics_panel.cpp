#include <algorithm>

#include "core/analysis/text_match.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/panels/filter_controls.h"
#include "ui/panels/links.h"
#include "ui/panels/statistics/figure_tables.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/list_table.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

constexpr SortOrder kFirstOrder{.column = 2, .descending = true};

struct View {
    std::shared_ptr<const FigureTable> table;
    std::string filter;
    SortOrder order;  ///< Column 0 is the name.
    bool operator==(const View&) const = default;
};

struct Arranged {
    View view;
    std::vector<const FigureTable::Row*> rows;
    std::int64_t largest = 1;  ///< In the column that they are sorted by.
};

Arranged arrange(const Trace& trace, const View& view, const std::stop_token& stop) {
    const WordFilter filter(view.filter);
    const std::size_t column = view.order.column;
    Arranged arranged{.view = view};
    for (const FigureTable::Row& row : view.table->rows) {
        throwIfStopped(stop);
        if (!filter(trace.strings[row.name])) continue;
        arranged.rows.push_back(&row);
        if (column > 0) arranged.largest = std::max(arranged.largest, row.figures[column - 1]);
    }
    std::ranges::stable_sort(arranged.rows, [&](const FigureTable::Row* a, const FigureTable::Row* b) {
        if (view.order.descending) std::swap(a, b);
        return column == 0 ? trace.strings[a->name] < trace.strings[b->name]
                           : a->figures[column - 1] < b->figures[column - 1];
    });
    return arranged;
}

void drawRow(const Trace& trace, const Arranged& arranged, const FigureTable::Row& row) {
    ListTable::nextCell();
    if (row.site != SiteId::None) swatch(nameColor(trace, row.site));
    text(trace.strings[row.name]);
    if (row.file != StringId::Empty && row.file != row.name) {
        ImGui::SameLine();
        text(fileName(sourceLocation(trace, row.file, row.line)), color::kFaint);
    }
    const std::vector<FigureTable::Column>& columns = arranged.view.table->columns;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const std::int64_t value = row.figures[column];
        ListTable::nextCell();
        if (value == FigureTable::kNoFigure) {
            textRight("–", color::kFaint);
            continue;
        }
        if (column + 1 == arranged.view.order.column)
            drawShareBar(static_cast<float>(value) / static_cast<float>(arranged.largest));
        textRight(columns[column].isTime ? formatDuration(value) : formatCount(static_cast<std::uint64_t>(value)));
    }
}

class StatisticsPanel final : public Panel {
public:
    void draw(Context& context) override {
        textField("Filter names", filter_, px(170));
        if (!context.trace.hasOnlyTotals()) drawFilter(context.session);
        drawSubjects(context.trace);
        const auto& table = context.compute(table_, {subject_, context.session.filter()},
                                            [](const Trace& trace, const auto& key, const std::stop_token& stop) {
                                                return computeFigures(trace, key.first, key.second.range,
                                                                      key.second.hidden.all(), stop);
                                            });
        if (!table) return placeholder(table_.errorOr("Counting…"));
        const auto& arranged = context.derive(arranged_, {table, filter_, order_}, arrange);
        if (!arranged || arranged->view.table->subject != subject_) return placeholder(arranged_.errorOr("Counting…"));
        drawTable(context, *arranged);
    }

private:
    void drawSubjects(const Trace& trace) {
        constexpr std::array kTitles{"Zones", "GPU", "Samples", "Locks"};
        const auto has = [&](std::size_t index) { return hasSubject(trace, static_cast<Subject>(index)); };
        if (!has(1) && !has(2) && !has(3)) return;
        for (std::size_t index = 0; index < kTitles.size(); ++index) {
            if (!has(index)) continue;
            ImGui::SameLine(0, px(index == 0 ? 8 : 2));
            if (!button("", kTitles[index], {}, index == raw(subject_) ? Look::On : Look::Flat)) continue;
            subject_ = static_cast<Subject>(index);
            order_ = kFirstOrder;
            list_.scrollToTop();
        }
    }

    void drawTable(Context& context, const Arranged& arranged) {
        const FigureTable& table = *arranged.view.table;
        ImGui::SameLine();
        textRight(formatCount(arranged.rows.size(), table.noun) + (table.remark.empty() ? "" : " · " + table.remark),
                  color::kMuted);
        if (table.rows.empty()) return placeholder("There is nothing to count here.");
        // In a narrow window the figures give up their spare room to the names.
        const float width = ImGui::GetContentRegionAvail().x < px(1000) ? 60 : 78;
        std::vector<ListColumn> columns{{"Name"}};
        for (const FigureTable::Column& column : table.columns)
            columns.push_back(
                {column.title, std::max(width, std::string_view(column.title).size() > 7 ? 82.0F : 0.0F), true});
        const auto clicked = list_.draw(
            width < 70 ? "narrow figures" : "figures", 0,
            {.columns = columns,
             .rows = arranged.rows.size(),
             .drawRow = [&](std::size_t row) { drawRow(context.trace, arranged, *arranged.rows[row]); },
             .isSelected =
                 [&](std::size_t row) { return chosen_ != SiteId::None && arranged.rows[row]->site == chosen_; },
             .sort = &order_});
        if (!clicked) return;
        const FigureTable::Row& row = *arranged.rows[*clicked];
        if (row.longestWait) context.session.camera.frame(context.session.selection.measured.emplace(*row.longestWait));
        else if (table.subject == Subject::Samples || context.trace.hasOnlyTotals())
            showCalls(context, row.name, table.subject == Subject::Samples);
        else if (row.site != SiteId::None) findSite(context, chosen_ = row.site);
    }

    std::string filter_;
    Subject subject_ = Subject::Zones;
    SortOrder order_ = kFirstOrder;
    SiteId chosen_{};
    Computed<std::pair<Subject, Filter>, FigureTable> table_;
    Computed<View, Arranged> arranged_;
    ListTable list_;
};

}  // namespace

extern const PanelKind kStatisticsPanel{"statistics",
                                        "Statistics",
                                        icon::kTable,
                                        Dock::Drawer,
                                        makePanel<StatisticsPanel>,
                                        {.inToolbar = true, .shortcut = control('T'), .sumsZones = true}};

}  // namespace zs::ui
