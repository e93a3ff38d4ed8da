#include "ui/panels/find/name_search.h"

#include <fmt/core.h>

#include <array>

#include "core/analysis/find.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/panels/flip.h"
#include "ui/widgets/controls.h"
#include "ui/zone_look.h"

namespace zs::ui {

std::vector<SiteId> ChosenNames::sites() const {
    return only.empty() ? *matching : std::vector(only.begin(), only.end());
}

std::optional<ChosenNames> NameSearch::draw(Context& context) {
    drawField(context.session);
    const auto& sites = names_.get(
        context.jobs, query_, [trace = context.session.trace](const TextQuery& query, const std::stop_token& stop) {
            return findSites(*trace, query, Device::Both, stop);
        });
    if (!names_.error().empty()) paragraph(names_.error(), color::kError);
    if (!sites) return std::nullopt;
    if (sites->empty()) {
        entered_ = entered_ && !names_.current();
        placeholder(context.trace.zoneCount == 0 ? "This trace has no zones." : "No zone name matches.");
        return std::nullopt;
    }
    drawNames(context.trace, *sites);
    // With no search, the list is there to pick from: all names together would say nothing.
    if (query_.text.empty() && only_.empty()) return std::nullopt;
    return ChosenNames{sites, only_};
}

void NameSearch::drawField(Session& session) {
    const TextQuery before = query_;
    const Focus focus = std::exchange(session.requests.focusSearch, false) ? Focus::SelectAll : Focus::Keep;
    const float toggles = buttonWidth("", "Aa") + buttonWidth("", ".*") + 2 * px(4);
    if (textField("Search zone names", query_.text, ImGui::GetContentRegionAvail().x - toggles, focus)) entered_ = true;
    ImGui::SameLine(0, px(4));
    toggle("Aa", query_.matchCase, "Match case");
    ImGui::SameLine(0, px(4));
    toggle(".*", query_.regex, "Regular expression");
    if (query_ != before) {
        only_.clear();
        table_.scrollToTop();
    }
    if (const auto request = std::exchange(session.requests.search, std::nullopt)) {
        query_ = {.text = request->text};
        only_.clear();
        if (request->site) only_.insert(*request->site);
        scope_ = request->scope;
        revealChoice_ = true;
    }
}

void NameSearch::drawNames(const Trace& trace, const std::vector<SiteId>& sites) {
    if (revealChoice_ && names_.current()) {
        table_.reveal(static_cast<std::size_t>(
            std::ranges::find_if(sites, [&](SiteId site) { return only_.empty() || only_.contains(site); }) -
            sites.begin()));
        revealChoice_ = false;
    }
    const bool browsing = query_.text.empty() && only_.empty();
    const std::string title = only_.empty() || sites.size() == 1
                                  ? formatCount(sites.size(), "name")
                                  : fmt::format("{} of {}", only_.size(), formatCount(sites.size(), "name"));
    const std::array<ListColumn, 3> columns{{{title.c_str()}, {"Count", 66, true}, {"Total", 66, true}}};
    const auto clicked = table_.draw(
        "names", browsing ? 0 : ListTable::heightFor(std::min<std::size_t>(sites.size(), isShortWindow() ? 3 : 5)),
        {.columns = columns,
         .rows = sites.size(),
         .drawRow =
             [&](std::size_t row) {
                 const SiteTotals& totals = trace.names.totals(sites[row]);
                 ListTable::nextCell();
                 swatch(nameColor(trace, sites[row]));
                 const Site& site = trace.site(sites[row]);
                 text(trace.name(sites[row]));
                 const std::string place = sourceLocation(trace, site.file, site.line);
                 ImGui::SameLine();
                 text(site.kind == SiteKind::Gpu     ? "GPU"
                      : site.kind == SiteKind::Label ? "label"
                                                     : std::string(fileName(place)),
                      color::kFaint);
                 ListTable::figureCell(formatCount(totals.count));
                 ListTable::figureCell(formatDuration(totals.total));
             },
         .isSelected = [&](std::size_t row) { return !browsing && (only_.empty() || only_.contains(sites[row])); }});
    if (clicked) {
        const SiteId site = sites[*clicked];
        if (!ImGui::GetIO().KeyCtrl) only_.clear();
        else if (only_.empty() && !browsing) only_.insert(sites.begin(), sites.end());
        flip(only_, site);
        table_.reveal(*clicked);
    }
    if (browsing || sites.size() == 1 || (only_.empty() && isShortWindow())) return;
    controlLabel(only_.empty() ? "Click a name for it alone; Ctrl-click for several."
                               : "Ctrl-click adds or removes a name.");
    if (only_.empty()) return ImGui::NewLine();
    if (button("", query_.text.empty() ? "Clear" : "All names")) only_.clear();
}

}  // namespace zs::ui
