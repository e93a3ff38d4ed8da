#include <fmt/core.h>

#include <cmath>
#include <set>

#include "core/base/units.h"
#include "core/sql/examples.h"
#include "ui/input.h"
#include "ui/panels/flip.h"
#include "ui/panels/links.h"
#include "ui/panels/sql/completion.h"
#include "ui/panels/sql/query_chart.h"
#include "ui/panels/sql/query_menus.h"
#include "ui/panels/sql/query_rows.h"
#include "ui/panels/sql/query_runner.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/exports.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

constexpr std::size_t kPageRows = 100'000;

struct Request {
    std::string script;
    std::size_t mostRows = kPageRows;
    unsigned serial = 0;
    std::string modules;
    bool operator==(const Request&) const = default;
};

void drawError(const QueryResult& result) {
    constexpr std::size_t kLeadIn = 40;
    const sql::ScriptPlace place = sql::placeIn(result.script, result.errorOffset);
    paragraph(tr("Line {}: {}", place.number, result.error), color::kError);
    const std::string before =
        oneLine(place.before.size() > kLeadIn ? "…" + std::string(place.before.substr(place.before.size() - kLeadIn))
                                              : std::string(place.before));
    text(before + oneLine(std::string(place.after)), color::kMuted, Face::Code);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + textWidth(before, Face::Code));
    text("^", color::kError, Face::Code);
}

class SqlPanel final : public Panel {
public:
    void takeOver(Panel& earlier) override {
        const auto& own = dynamic_cast<SqlPanel&>(earlier);
        editor_.setText(own.editor_.text());
    }

    std::vector<Setting> settings() override { return {{"tables", &showsTables_}, {"editor_share", &editorShare_}}; }

    void start(const Context& context, const std::string& script) {
        show(context, script);
        run(context);
    }

    void draw(Context& context) override {
        if (shown_.empty()) {
            show(context, std::ranges::find_if(sql::examples(), [&](const sql::Example& example) {
                              return example.appliesTo(context.trace);
                          })->script);
            editor_.focusOn(0, shown_.size());  // so that typing replaces it
        }
        update(context);
        drawToolbar(context);
        Rect rest = Rect::at(ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail());
        if (showsTables_) drawTables(rest.cutLeft(std::min(px(220), rest.width() / 4)));
        const Rect whole = rest;
        const bool isUpright = rest.height() > rest.width();
        const auto cut = [&](float size) { return isUpright ? rest.cutTop(size) : rest.cutLeft(size); };
        const Rect editor =
            cut(std::round(std::max(rest.width(), rest.height()) * std::clamp(editorShare_, 0.15F, 0.85F)));
        ImGui::SetCursorScreenPos(editor.min);
        const auto complete = [&](std::string_view script, std::size_t cursor) {
            return completionsFor(script, cursor, schema());
        };
        if (editor_.draw("SQL editor", editor.size(), complete)) run(context);
        cut(px(3));
        if (const auto mouse = splitter("editor splitter", cut(px(4))))
            editorShare_ =
                isUpright ? (mouse->y - whole.min.y) / whole.height() : (mouse->x - whole.min.x) / whole.width();
        cut(px(3));
        ImGui::SetCursorScreenPos(rest.min);
        beginRegion("results", rest.size());
        drawResult(context);
        ImGui::EndChild();
    }

private:
    /// What was typed and not run is kept in the history.
    void show(const Context& context, std::string script) {
        if (editor_.text() != shown_ && !editor_.text().empty()) context.settings.noteQuery(editor_.text());
        editor_.setText(shown_ = std::move(script));
    }

    void run(const Context& context) {
        if (editor_.text().find_first_not_of(" \t\r\n") == std::string::npos) return;
        context.settings.noteQuery(editor_.text());
        request_ = {.script = editor_.text(), .serial = request_.serial + 1, .modules = context.settings.sqlModules};
        cancelled_ = false;
    }

    [[nodiscard]] std::span<const sql::TableSchema> schema() const {
        return result_ ? std::span(result_->schema) : std::span<const sql::TableSchema>();
    }

    [[nodiscard]] bool running() const { return !request_.script.empty() && !job_.current(); }

    void update(Context& context) {
        // The first request, and the one that cancels another, has no script and only reads the schema.
        const auto& result = job_.get(
            context.workers, request_,
            [runner = runner_, trace = context.session.trace](const Request& request, const std::stop_token& stop) {
                return runner->run(trace, request.script, request.mostRows, request.modules, stop);
            });
        if (result && result != result_) {
            table_.reset(*result);
            numeric_ = numericColumns(*result);
            if (!numeric_.empty())
                chart_ = chartOf(*result, chart_.kind, result->column("dur").value_or(numeric_.back()));
            if (!result->error.empty() && result->script == editor_.text()) {
                const std::size_t end = result->script.find_first_of(" \t\r\n,;()", result->errorOffset + 1);
                editor_.focusOn(result->errorOffset, std::min(end, result->script.size()) - result->errorOffset);
            }
        }
        result_ = result;
        if (!pinning_) return;
        const auto& track = pinJob_.get(context.workers, {pinning_, pinSerial_},
                                        [end = context.trace.bounds.end](const auto& key, const std::stop_token& stop) {
                                            return trackFrom(*key.first, end, stop);
                                        });
        if (!pinJob_.current()) return;
        if (track) context.session.pinned.push_back(track);
        pinning_.reset();
    }

    void drawToolbar(Context& context) {
        if (running() && button(icon::kStop, tr("Cancel"), tr("Stop the query"), Look::On)) {
            request_ = {.serial = request_.serial + 1, .modules = request_.modules};
            cancelled_ = true;
        } else if (!running() &&
                   button(icon::kRun, tr("Run"), withKeyNames(tr("Run the statements (Ctrl+Enter)")), Look::On)) {
            run(context);
        }
        ImGui::SameLine();
        if (beginDropDown("Examples", tr("Examples"), px(104), px(260))) {
            for (const sql::Example& example : sql::examples()) {
                if (example.appliesTo(context.trace) &&
                    link(static_cast<int>(&example - sql::examples().data()), tr(example.title)))
                    start(context, example.script);
            }
            ImGui::EndCombo();
        }
        ImGui::SameLine();
        if (auto script = drawQueryHistory(context.settings)) show(context, *std::move(script));
        sameLineIfFits(px(82));
        if (auto script = drawSavedQueries(context.settings, editor_.text(), saveName_))
            show(context, *std::move(script));
        sameLineIfFits(px(96));
        drawModulesSetting(context.settings);
        sameLineIfFits(px(60));
        toggle(tr("Tables"), showsTables_, tr("List the tables and their columns"));
        if (result_ && !running() && !result_->columns.empty()) drawResultActions();
    }

    void drawChartChoice() {
        static constexpr std::array kKinds{translatable("Rows"), translatable("Bar chart"), translatable("Histogram")};
        Chart::Kind kind = chart_.kind;
        std::size_t column = chart_.column;
        sameLineIfFits(px(110), px(16));
        dropDown("Show as", kKinds, kind);
        if (kind != Chart::Kind::None) sameLineIfFits(px(120));
        if (kind != Chart::Kind::None && beginDropDown("Column", result_->columns[column], px(92), px(240))) {
            for (const std::size_t index : numeric_) {
                if (link(static_cast<int>(index), result_->columns[index], {}, index == column)) column = index;
            }
            ImGui::EndCombo();
        }
        if (kind != chart_.kind || column != chart_.column) chart_ = chartOf(*result_, kind, column);
    }

    void drawResultActions() {
        if (!numeric_.empty()) drawChartChoice();
        sameLineIfFits(px(70), px(16));
        if (button(icon::kCopy, tr("Copy"), tr("Copy the rows, for a spreadsheet"), Look::Flat))
            ImGui::SetClipboardText(sheetOf(*result_, report::Sheet::Form::Tabs).c_str());
        sameLineIfFits(px(100), px(2));
        if (button(icon::kSave, tr("Export"), tr("Save every row as CSV"), Look::Flat))
            Exports::get().save.open(tr("Export as CSV"), "query.csv",
                                     [runner = runner_, result = result_](const std::stop_token& stop) {
                                         return runner->csv(*result, stop);
                                     });
        sameLineIfFits(px(100), px(2));
        ImGui::BeginDisabled(!result_->canBePinned());
        if (button(icon::kPin, tr("Pin as track"), tr("Draw the rows on the timeline. They need ts, and dur or value"),
                   Look::Flat)) {
            pinning_ = result_;
            ++pinSerial_;
        }
        ImGui::EndDisabled();
        sameLineIfFits(px(100), px(2));
        if (result_->hasMore && result_->isReadOnly &&
            button("", tr("More rows"), tr("Run it again, and keep ten times as many"), Look::Flat))
            request_ = {result_->statement, 10 * result_->rows(), request_.serial + 1, request_.modules};
        ImGui::SameLine();
        textRight(tr("{}{} in {}", result_->hasMore ? tr("The first ") : "", tr.counted(result_->rows(), "row"),
                     durationText(result_->took)),
                  result_->hasMore ? color::kWarning : color::kMuted);
    }

    void drawTables(const Rect& rect) {
        ImGui::SetCursorScreenPos(rect.min);
        beginRegion("tables", {rect.width() - px(8), rect.height()}, Region::Scrolls);
        int id = 0;
        for (const sql::TableSchema& table : schema()) {
            const bool open = openTables_.contains(table.name);
            if (link(++id, table.name, open ? icon::kExpanded : icon::kCollapsed, open)) flip(openTables_, table.name);
            if (!open) continue;
            ImGui::Indent(px(12));
            if (link(++id, tr("Insert its name"))) editor_.insert(table.name);
            for (const auto& [name, type] : table.columns) {
                if (link(++id, name,
                         type == "INTEGER" ? "int"
                         : type == "TEXT"  ? "text"
                         : type == "REAL"  ? "real"
                                           : ""))
                    editor_.insert(name);
            }
            ImGui::Unindent(px(12));
        }
        ImGui::EndChild();
    }

    void drawResult(Context& context) {
        if (running()) return placeholder(tr("Running…"));
        if (cancelled_) return placeholder(tr("The query was cancelled."));
        if (!job_.error().empty()) return paragraph(job_.error(), color::kError);
        if (!result_ || result_->script.empty()) return placeholder(withKeyNames(tr("Ctrl+Enter runs the query.")));
        if (!result_->error.empty()) return drawError(*result_);
        if (result_->columns.empty()) return placeholder(tr("Done. The statements give no rows."));
        chart_.kind == Chart::Kind::None || numeric_.empty() ? table_.draw(context, *result_) : drawChart(chart_);
    }

    std::shared_ptr<QueryRunner> runner_ = std::make_shared<QueryRunner>();
    CodeEditor editor_;
    std::string shown_;
    Request request_;
    Computed<Request, QueryResult> job_;
    std::shared_ptr<const QueryResult> result_;
    bool cancelled_ = false;
    QueryRows table_;
    std::vector<std::size_t> numeric_;
    Chart chart_;
    std::string saveName_;
    std::shared_ptr<const QueryResult> pinning_;
    unsigned pinSerial_ = 0;
    Computed<std::pair<std::shared_ptr<const QueryResult>, unsigned>, PinnedTrack> pinJob_;
    bool showsTables_ = false;
    std::set<std::string> openTables_;
    float editorShare_ = 0.4F;
};

}  // namespace

extern const PanelKind kSqlPanel = kindOf<SqlPanel>("sql", translatable("SQL"), icon::kDatabase, Dock::Drawer,
                                                    {.shortcut = control('E'), .leastHeight = 290});

void runQuery(const Context& context, const std::string& script) {
    context.panels.open<SqlPanel>("sql").start(context, script);
}

}  // namespace zs::ui
