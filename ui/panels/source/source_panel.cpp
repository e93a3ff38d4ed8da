#include "core/base/text.h"
#include "core/model/labels.h"
#include "core/platform/desktop.h"
#include "core/report/code.h"
#include "ui/panels/calls/tree_source.h"
#include "ui/panels/links.h"
#include "ui/panels/source/code_line.h"
#include "ui/panels/source/source_settings.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_browser.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/list_table.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

/// Each with a bar of its share of the function, and blank where there is no cost.
std::vector<ListColumn> costColumns(const report::ResultTable& table, const CodeCosts& costs) {
    std::vector<ListColumn> columns;
    for (const report::ResultColumn& column : std::span(table.columns).first(2)) {
        const auto draw = [cell = column.cell, unit = costs.unit](std::size_t row) {
            const std::optional<double> weight = sql::numberIn(cell(row));
            textRight(weight ? weightText(static_cast<std::int64_t>(*weight), unit) : "");
        };
        columns.push_back({.key = column.key, .width = 66, .draw = draw, .fullBar = static_cast<double>(costs.whole)});
    }
    return columns;
}

class SourcePanel final : public Panel {
public:
    void show(const CodePlace& place, const CallTreeQuery& measure, unsigned layout) {
        layout_ = layout;
        place_ = place;
        measure_ = {measure.source, measure.set};
        isFresh_ = true;
        file_ = 0;
    }
    std::vector<Setting> settings() override { return {{"assembly", &showsAssembly_}}; }

    void draw(Context& context) override {
        const Session& session = context.session;
        if (std::exchange(layout_, session.edition.layout) != session.edition.layout) place_ = {};
        if (place_ == CodePlace())
            return placeholder(
                tr("Choose Source on a zone, a call stack, or a function of the flame graph or the call tree."));
        drawMeasures(context.trace, measure_);
        const SourcePlaces places{context.settings.sourcePaths,
                                  session.files.files.empty() ? "" : session.files.files[0].path};
        const auto& costs = context.compute(
            costs_, {place_, measure_, session.filter(), places},
            [](const Trace& trace, const Asked& asked, const std::stop_token& stop) {
                const auto& [place, measure, filter, where] = asked;
                return codeCosts(trace, {measure.source, measure.set, filter.range, filter.hidden.all()}, place, where,
                                 stop);
            });
        controlLabel(functionText(context, place_.function));
        if (!costs || (isFresh_ && !costs_.current())) return text(costs_.errorOr(tr("Counting…")), color::kMuted);
        if (file_ >= costs->files.size()) file_ = 0;
        const std::string path = costs->files.empty() ? "" : costs->files[file_].path;
        const auto& source =
            context.compute(text_, {path, places}, [](const Trace& trace, const auto& key, const std::stop_token&) {
                return findSource(trace, key.first, key.second);
            });
        if (!source || !text_.current()) return text(text_.errorOr(""), color::kMuted);
        if (std::exchange(isFresh_, false) && !costs->files.empty())
            goToLine(*costs, file_ == 0 && place_.line > 0 ? place_.line : costs->files[file_].hottest);
        drawControls(context, *costs, *source);
        drawRemarks(context, *costs, *source, path);
        drawListings(*costs, *source);
    }

private:
    using Asked = std::tuple<CodePlace, CallTreeQuery, Filter, SourcePlaces>;

    void drawControls(Context& context, const CodeCosts& costs, const SourceText& source) {
        if (costs.files.size() > 1 &&
            beginDropDown("Source file", fileName(costs.files[file_].path), px(170), px(420))) {
            for (std::size_t file = 0; file < costs.files.size(); ++file) {
                std::int64_t self = 0;
                for (const auto& entry : costs.files[file].lines) self = addDurations(self, entry.second.self);
                if (!link(static_cast<int>(file), costs.files[file].path, self > 0 ? weightText(self, costs.unit) : "",
                          file == file_))
                    continue;
                file_ = file;
                isFresh_ = true;
            }
            ImGui::EndCombo();
        } else if (costs.files.size() < 2) {
            text(costs.files.empty() ? "" : fileName(costs.files[0].path), color::kMuted);
        }
        if (!costs.instructions.empty() && !costs.files.empty()) {
            sameLineIfFits(px(100));
            toggle(tr("Assembly"), showsAssembly_, tr("Show its instructions beside the source"));
        }
        if (source.state == SourceText::State::OnDisk &&
            nextButton(icon::kOpen, tr("Open in editor"), tr("At the selected line"), Look::Flat))
            openInEditor(context.settings, source);
        if (nextButton(icon::kOptions, "", tr("Paths and editor"), Look::Flat)) ImGui::OpenPopup("source settings");
        if (!beginMenu("source settings", px(560))) return;
        drawSourceSettings(context.settings);
        ImGui::EndPopup();
    }

    void openInEditor(const Settings& settings, const SourceText& source) try {
        failure_.clear();
        std::vector<std::string> words = editorCommand(settings.editor, source.file, line_);
        words.empty() ? ImGui::OpenPopup("source settings") : startDetached(std::move(words));
    } catch (const Error& error) {
        failure_ = asSentence(error.what());
    }

    void drawRemarks(Context& context, const CodeCosts& costs, const SourceText& source, const std::string& path) {
        const std::string_view module = context.trace.strings[costs.module];
        if (!failure_.empty()) paragraph(failure_, color::kError);
        if (costs.isBinaryNewer)
            paragraph(tr("{} is newer than the trace, so its lines may have moved.", fileName(module)),
                      color::kWarning);
        const bool lacksBinary = path.empty() && costs.instructions.empty() && !module.empty();
        const std::string remark =
            !path.empty() ? report::remarkOn(source, path, tr)
            : lacksBinary
                ? tr("The trace has no lines for this function, and {} was not found on this machine with it inside.",
                     module)
                : tr("Neither the trace nor the binary says which source this is. Build it with -g.");
        if (remark.empty()) return;
        ImGui::AlignTextToFramePadding();
        text(remark, color::kWarning);
        if ((lacksBinary || (!path.empty() && source.state == SourceText::State::Missing)) &&
            nextButton("", tr("Locate it"), tr("Its neighbours are then found too")))
            browser_.open(tr("Choose the file"), context.settings.recentFiles);
        if (const auto chosen = browser_.draw(context.workers))
            context.settings.sourcePaths.insert(context.settings.sourcePaths.begin(),
                                                mappingBetween(lacksBinary ? module : path, *chosen));
    }

    [[nodiscard]] bool isOnLine(const CodeCosts::Instruction& instruction) const {
        return std::ranges::count(instruction.places, std::pair(file_, line_)) > 0;
    }

    void goToLine(const CodeCosts& costs, std::uint32_t line) {
        line_ = line;
        if (line > 0) lines_.reveal(line - 1);
        revealInstructions(costs);
    }
    void revealInstructions(const CodeCosts& costs) {
        const auto hottest = std::ranges::max_element(costs.instructions, {}, [&](const CodeCosts::Instruction& each) {
            return std::pair(isOnLine(each), each.cost.total);
        });
        if (hottest != costs.instructions.end())
            instructions_.reveal(static_cast<std::size_t>(hottest - costs.instructions.begin()));
    }

    void drawListings(const CodeCosts& costs, const SourceText& source) {
        const bool hasAssembly = !costs.instructions.empty() && (showsAssembly_ || costs.files.empty());
        const ImVec2 room = ImGui::GetContentRegionAvail();
        if (!costs.files.empty()) {
            beginRegion("lines", {hasAssembly ? std::round(room.x * 0.55F) : room.x, room.y});
            drawLines(costs, source);
            ImGui::EndChild();
            if (hasAssembly) ImGui::SameLine();
        }
        if (!hasAssembly) return;
        beginRegion("instructions", ImGui::GetContentRegionAvail());
        drawInstructions(costs);
        ImGui::EndChild();
    }

    void drawLines(const CodeCosts& costs, const SourceText& source) {
        const report::ResultTable table = report::sourceTable(costs, file_, source);
        std::vector<ListColumn> columns = costColumns(table, costs);
        columns.push_back({.key = "line", .width = 44, .isMuted = true, .isFigure = true});
        columns.push_back(
            {"text", 0, [&](std::size_t row) { drawCodeLine(row < source.lines.size() ? source.lines[row] : ""); }});
        // Without the text, only the lines that have a cost say anything.
        std::vector<std::size_t> rows;
        for (const auto& entry : costs.files[file_].lines) rows.push_back(entry.first - 1);
        const auto clicked = lines_.draw(
            "source lines", 0,
            {.table = table,
             .columns = columns,
             .isSelected = [&](std::size_t row) { return row + 1 == line_; },
             .rows = source.lines.empty() ? std::optional(std::span<const std::size_t>(rows)) : std::nullopt});
        if (!clicked) return;
        line_ = static_cast<std::uint32_t>(*clicked + 1);
        revealInstructions(costs);
    }

    void drawInstructions(const CodeCosts& costs) {
        const report::ResultTable table = report::assemblyTable(costs);
        std::vector<ListColumn> columns = costColumns(table, costs);
        columns.insert(columns.end(), {mutedColumn("offset", 46), {"text", 0, [&](std::size_t row) {
                                                                       text(costs.instructions[row].text, color::kText,
                                                                            Face::Code);
                                                                   }}});
        if (ImGui::GetContentRegionAvail().x > px(560)) columns.push_back(mutedColumn("location", 120));
        const auto clicked = instructions_.draw(
            "assembly", 0, {table, columns, [&](std::size_t row) { return isOnLine(costs.instructions[row]); }});
        if (!clicked || costs.instructions[*clicked].places.empty()) return;
        const auto& places = costs.instructions[*clicked].places;
        const auto own = std::ranges::find(places, file_, &std::pair<std::size_t, std::uint32_t>::first);
        std::tie(file_, line_) = own != places.end() ? *own : places.front();
        lines_.reveal(line_ - 1);
    }

    CodePlace place_;
    CallTreeQuery measure_;
    unsigned layout_ = 0;
    bool isFresh_ = false;  // it has not yet gone to its line
    bool showsAssembly_ = true;
    std::size_t file_ = 0;
    std::uint32_t line_ = 0;
    std::string failure_;
    Computed<Asked, CodeCosts> costs_;
    Computed<std::pair<std::string, SourcePlaces>, SourceText> text_;
    ListTable lines_;
    ListTable instructions_;
    FileBrowser browser_;
};

}  // namespace

extern const PanelKind kSourcePanel = kindOf<SourcePanel>("source", translatable("Source"), icon::kCode, Dock::Drawer,
                                                          {.leastHeight = 380, .sumsZones = true});

void showSource(const Context& context, const CodePlace& place, std::optional<CallTreeQuery> measure) {
    context.panels.open<SourcePanel>("source").show(
        place, measure ? *std::move(measure) : usualQueryFor(context.trace, place.function),
        context.session.edition.layout);
}

void drawStackLinks(const Context& context, StackId stack, std::size_t limit) {
    const Trace& trace = context.trace;
    const std::vector<StackFrame> frames = trace.stacks.unwind(stack);
    ImGui::PushID("stack");
    for (std::size_t index = 0; index < std::min(limit, frames.size()); ++index) {
        const StackFrame& frame = frames[index];
        const std::string place =
            frame.line != 0 ? sourceLocation(trace, frame.file, frame.line) : std::string(trace.strings[frame.image]);
        if (link(static_cast<int>(index), functionText(context, frame.function), fileName(place)))
            showSource(context, {frame.function, frame.file, frame.line});
    }
    ImGui::PopID();
    if (frames.size() > limit) text(tr("and {}", tr.counted(frames.size() - limit, "more frame")), color::kFaint);
}

}  // namespace zs::ui
