#include "ui/panels/findings.h"
#include "ui/panels/links.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/histogram_plot.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/list_table.h"

namespace zs::ui {
namespace {

std::vector<ListColumn> columnsOf(const report::Section& section) {
    std::vector<ListColumn> columns;
    for (const report::ResultColumn& column : section.table.columns) {
        if (column.key == "cause") continue;  // for scripts
        const float width = std::max(70.0F, textWidth(tr(std::string_view(column.title))) / px(1) + 12);
        const bool isText = column.type == report::ColumnType::Text;
        columns.push_back({.key = column.key,
                           .width = isText                                    ? 0
                                    : column.type == report::ColumnType::Time ? 110
                                                                              : width,
                           .isMuted = isText && !columns.empty()});
        for (std::size_t row = 0; column.key == section.brief[0] && row < section.table.rows; ++row)
            columns.back().fullBar = std::max(columns.back().fullBar, sql::numberIn(column.cell(row)).value_or(0));
    }
    return columns;
}

class ReportPanel final : public Panel {
public:
    void show(std::string_view key) {
        key_ = key;
        row_.reset();
        table_.scrollToTop();
    }

    void draw(Context& context) override {
        const auto sections = job_.sections(context);
        if (!sections) return placeholder(job_.errorOr(tr("Counting…")));
        if (sections->empty()) return placeholder(tr("There is nothing to count here."));
        auto chosen = std::ranges::find(*sections, key_, &report::Section::key);
        if (chosen == sections->end()) chosen = sections->begin();
        for (const report::Section& section : *sections) {
            if (&section != sections->data()) sameLineIfFits(buttonWidth("", section.title), px(2));
            if (button("", section.title, {}, section.key == chosen->key ? Look::On : Look::Flat)) show(section.key);
        }
        if (!chosen->summary.empty()) paragraph(chosen->summary);
        if (chosen->key != "pipeline") return drawTable(context, *chosen, 0);

        const ImVec2 room = ImGui::GetContentRegionAvail();
        const bool isWide = room.x > px(1000);
        const float height = ListTable::heightFor(chosen->table.rows, 8);
        beginRegion("nodes", {isWide ? std::round(room.x * 0.6F) : room.x, height});
        drawTable(context, *chosen, height);
        ImGui::EndChild();
        if (isWide) ImGui::SameLine(0, px(16));
        ImGui::BeginGroup();
        drawLatency(context, *job_.findings().pipeline);
        ImGui::EndGroup();
    }

private:
    void drawTable(const Context& context, const report::Section& section, float height) {
        if (section.table.rows == 0) return;
        const auto clicked = table_.draw(
            "rows", height, {section.table, columnsOf(section), [&](std::size_t row) { return row_ == row; }});
        if (!clicked) return;
        row_ = clicked;
        const report::Lead lead = section.leadOf(*clicked);
        followLead(context, lead, lead.hasExplanation);
    }

    void drawLatency(const Context& context, const PipelineFigures& figures) {
        controlLabel(tr("Latency from end to end"));
        if (textLink(0, tr("Follow the slowest item"))) {
            context.session.select(figures.slowest);
            const Nanos start = context.trace.zone(figures.slowest).start;
            context.session.camera.frame({start, start + figures.latency.max()});
        }
        plot_.draw(figures.latency, nullptr, {}, selection_);
    }

    FindingsJob job_{200};
    std::string_view key_;
    std::optional<std::size_t> row_;
    ListTable table_;
    HistogramPlot plot_;
    std::optional<TimeRange> selection_;
};

}  // namespace

extern const PanelKind kReportPanel = kindOf<ReportPanel>("report", translatable("Report"), icon::kFile, Dock::Drawer);

void showReport(const Context& context, std::string_view section) {
    context.panels.open<ReportPanel>("report").show(section);
}

}  // namespace zs::ui
