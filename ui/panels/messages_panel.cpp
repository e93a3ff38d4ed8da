
#include <algorithm>
#include <array>

#include "core/analysis/message_filter.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "core/report/tables.h"
#include "ui/panels/filter_controls.h"
#include "ui/panels/flip.h"
#include "ui/panels/links.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/list_table.h"
#include "ui/widgets/probe.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

/// A swatch and a count, as a button that stays in.
bool colorChip(Color color, std::uint64_t count, bool on) {
    const std::string label = "     " + formatCount(count);
    sameLineIfFits(buttonWidth("", label));
    ImGui::PushID(static_cast<int>(color.bits()));
    const bool pressed =
        button("", label, color ? tr("Only messages of colour #{}", color.hex()) : tr("Only messages with no colour"),
               on ? Look::On : Look::Normal);
    ImGui::PopID();
    Probe::recordLastItem(color ? "#" + color.hex() : "no colour");
    const ImVec2 corner = ImGui::GetItemRectMin();
    const Rect square = Rect::at({corner.x + px(7), corner.y + px(6)}, {px(12), px(12)});
    if (color) fill(*ImGui::GetWindowDrawList(), square, rgb(color.rgb()), px(2));
    ImGui::GetWindowDrawList()->AddRect(square.min, square.max, withAlpha(color::kContrast, color ? 50 : 140), px(2));
    return pressed;
}

FilteredMessages messagesIn(const Trace& trace, std::pair<MessageFilter, Filter> filters, const std::stop_token& stop) {
    filters.first.range = filters.second.range;
    filters.first.hiddenThreads = filters.second.hidden.all();
    return filterMessages(trace, filters.first, stop);
}

class MessagesPanel final : public Panel {
public:
    void takeOver(Panel& earlier) override {
        const auto& own = dynamic_cast<MessagesPanel&>(earlier);
        filter_ = own.filter_;
        filter_.hiddenThreads.clear();
    }

    void reveal() { revealsSelected_ = true; }

    // BLANK
    void draw(Context& context) override {
        if (context.trace.messages.empty()) return placeholder(tr("This trace has no messages or instant events."));
        textField(tr("Filter: word, -word"), filter_.text, px(170));
        sameLineIfFits(px(124));
        drawThreadFilter(context.session, [](const Track& track, TrackId) { return track.messages.size(); });
        sameLineIfFits(px(140));
        drawRangeFilter(context.session.selection);
        drawSeverityFilter();
        const auto& found = context.compute(found_, {filter_, context.session.filter()}, messagesIn);
        if (!found) return placeholder(found_.error());
        hasSeverities_ = found->hasSeverities;
        drawColorFilter(found->colorCounts);
        drawCount(found->rows.size(), context.trace.messages.size());
        if (found_.current() && revealsSelected_) revealSelected(context.session, found->rows);
        if (found->rows.empty()) return placeholder(tr("The filters above hide every message."));
        if (std::exchange(rowCount_, found->rows.size()) != found->rows.size() && context.session.isFollowing)
            table_.reveal(rowCount_ - 1);
        drawRows(context, found->rows);
    }

private:
    static void drawCount(std::size_t shown, std::size_t all) {
        const auto partOf = [&](const std::string& whole) {
            return shown == all ? whole : tr("{} of {}", formatCount(shown), whole);
        };
        const std::string full = partOf(tr.counted(all, "message"));
        const std::string brief = partOf(formatCount(all));
        sameLineIfFits(textWidth(brief));
        ImGui::AlignTextToFramePadding();
        textRight(textWidth(full) <= ImGui::GetContentRegionAvail().x ? full : brief, color::kMuted);
    }

    void drawSeverityFilter() {
        constexpr std::array kLevels{translatable("All levels"),    translatable("Debug and up"),
                                     translatable("Info and up"),   translatable("Warnings and up"),
                                     translatable("Errors and up"), translatable("Fatal")};
        if (!hasSeverities_) return;
        sameLineIfFits(px(150));
        dropDown("Severity", kLevels, filter_.least);
    }

    void drawColorFilter(const std::map<Color, std::uint64_t>& counts) {
        constexpr std::size_t kMostInRow = 10;
        const auto drawChips = [&] {
            for (const auto& [color, count] : counts) {
                if (colorChip(color, count, filter_.colors.contains(color))) flip(filter_.colors, color);
            }
        };
        if (counts.size() == 1 && !counts.begin()->first) return;
        if (counts.size() <= kMostInRow) return drawChips();
        sameLineIfFits(px(120));
        if (!beginDropDown("Colours",
                           filter_.colors.empty() ? tr("All colours") : tr.counted(filter_.colors.size(), "colour"),
                           px(120), px(440)))
            return;
        if (button("", tr("All"))) filter_.colors.clear();
        drawChips();
        ImGui::EndCombo();
    }

    /// A message picked on the timeline is shown even if that takes clearing this panel's own filters.
    void revealSelected(Session& session, const std::vector<MessageIndex>& rows) {
        const MessageIndex wanted = session.selection.message.value_or(0);
        const auto row = std::ranges::lower_bound(rows, wanted);
        const MessageFilter cleared{.searchesArgs = true};
        if ((row == rows.end() || *row != wanted) && filter_ != cleared) {
            filter_ = cleared;
            return;
        }
        table_.reveal(static_cast<std::size_t>(row - rows.begin()));
        revealsSelected_ = false;
    }

    void drawRows(Context& context, const std::vector<MessageIndex>& rows) {
        const Trace& trace = context.trace;
        const auto drawText = [&](std::size_t row) {
            const Message& message = trace.messages[rows[row]];
            text(trace.strings[message.text], messageColor(message));
            if (message.stack != StackId::None) {
                ImGui::SameLine(0, px(12));
                text(tr("call stack"), color::kFaint);
            }
            if (message.args == ArgsId::None) return;
            ImGui::SameLine(0, px(12));
            text(argsText(trace, message.args), color::kFaint);
        };
        const float room = ImGui::GetContentRegionAvail().x;
        std::vector<ListColumn> columns{
            {.key = "ts_ns", .width = room < px(700) ? 104.0F : 120.0F, .isMuted = true, .isFigure = true},
            {"text", 0, drawText}};
        if (room >= px(480)) columns.insert(columns.begin() + 1, mutedColumn("thread", room < px(700) ? 96 : 170));
        const auto isSelected = [&](std::size_t row) { return rows[row] == context.session.selection.message; };
        const auto describe = [&](std::size_t row) { drawStackTooltip(context, trace.messages[rows[row]].stack); };
        const auto clicked =
            table_.draw("messages", 0, {report::messageTable(trace, rows, true), columns, isSelected, describe});
        if (clicked) context.session.goTo(rows[*clicked]);
    }

    // Below Info is mostly the profiler's talk about itself.
    MessageFilter filter_{.searchesArgs = true, .least = Severity::Info};
    bool hasSeverities_ = false;
    std::size_t rowCount_ = 0;
    bool revealsSelected_ = false;
    Computed<std::pair<MessageFilter, Filter>, FilteredMessages> found_;
    ListTable table_;
};

}  // namespace

extern const PanelKind kMessagesPanel = kindOf<MessagesPanel>("messages", translatable("Messages"), icon::kMessage,
                                                              Dock::Drawer, {.shortcut = control('M')});

void revealMessage(const Context& context) { context.panels.get<MessagesPanel>("messages").reveal(); }

}  // namespace zs::ui
