#include "ui/panels/find/name_search.h"

#include <fmt/core.h>

#include "core/base/units.h"
#include "core/report/tables.h"
#include "ui/input.h"
#include "ui/panels/flip.h"
#include "ui/zone_look.h"

namespace zs::ui {

std::vector<SiteId> ChosenNames::sites() const {
    return only.empty() ? *matching : std::vector(only.begin(), only.end());
}

NameSearch::Found NameSearch::find(const Trace& trace, const TextQuery& query, const std::stop_token& stop) {
    std::vector<SiteId> sites = findSites(trace, query, Device::Both, stop);
    std::vector<SiteTotal> rows = totalsOf(trace, sites, stop);
    std::ranges::sort(sites);
    // An exact name wins over those that contain it, and one in the typed case over one in another.
    const auto distance = [&](SiteId site) {
        const std::string_view name = trace.name(site);
        return query.regex || query.text.empty()  ? 2
               : name == query.text               ? 0
               : name.size() == query.text.size() ? 1
                                                  : 2;
    };
    std::ranges::stable_sort(rows, {}, [&](const SiteTotal& row) { return distance(row.site); });
    std::erase_if(sites, [&](SiteId site) { return distance(site) > distance(rows.front().site); });
    return {std::move(rows), ofOneDevice(trace, std::move(sites))};
}

std::optional<ChosenNames> NameSearch::draw(Context& context) {
    drawField();
    const auto& found = context.compute(names_, query_, find);
    if (!names_.error().empty()) paragraph(names_.error(), color::kError);
    if (!found) return std::nullopt;
    if (found->rows.empty()) {
        entered_ = entered_ && !names_.current();
        placeholder(context.trace.zoneCount == 0 ? tr("This trace has no zones.") : tr("No zone name matches."));
        return std::nullopt;
    }
    drawNames(context.trace, *found);
    // With no search, the list is there to pick from: all names together would say nothing.
    if (query_.text.empty() && only_.empty()) return std::nullopt;
    return ChosenNames{{found, &found->usual}, only_};
}

void NameSearch::drawField() {
    const TextQuery before = query_;
    const Focus focus = std::exchange(focus_, Focus::Keep);
    const float toggles = buttonWidth("", "Aa") + buttonWidth("", ".*") + 2 * px(4);
    if (textField(tr("Search zone names"), query_.text, ImGui::GetContentRegionAvail().x - toggles, focus))
        entered_ = true;
    ImGui::SameLine(0, px(4));
    toggle("Aa", query_.matchCase, tr("Match case"));
    ImGui::SameLine(0, px(4));
    toggle(".*", query_.regex, tr("Regular expression"));
    if (query_ != before) {
        only_.clear();
        table_.scrollToTop();
    }
}

void NameSearch::set(const std::string& text, std::optional<SiteId> site) {
    query_ = {.text = text};
    only_.clear();
    if (site) only_.insert(*site);
    revealChoice_ = true;
}

void NameSearch::drawNames(const Trace& trace, const Found& found) {
    const std::vector<SiteTotal>& sites = found.rows;
    const auto counts = [&](const SiteTotal& row) {
        return only_.empty() ? std::ranges::binary_search(found.usual, row.site) : only_.contains(row.site);
    };
    if (revealChoice_ && names_.current()) {
        table_.reveal(static_cast<std::size_t>(std::ranges::find_if(sites, counts) - sites.begin()));
        revealChoice_ = false;
    }
    const bool browsing = query_.text.empty() && only_.empty();
    const std::size_t counted = only_.empty() ? found.usual.size() : only_.size();
    const std::string title = browsing || counted == sites.size()
                                  ? tr.counted(sites.size(), "name")
                                  : tr("{} of {}", counted, tr.counted(sites.size(), "name"));
    const auto drawName = [&](std::size_t row) {
        const SiteKind kind = trace.site(sites[row].site).kind;
        const char* remark = kind == SiteKind::Gpu ? tr("GPU") : kind == SiteKind::Label ? tr("label") : "";
        drawSiteName(trace, sites[row].site, *remark == '\0');
        ImGui::SameLine();
        text(remark, color::kFaint);
    };
    const auto isChosen = [&](std::size_t row) { return !browsing && counts(sites[row]); };
    const auto clicked = table_.draw(
        "names", browsing ? 0 : ListTable::heightFor(sites.size(), isShortWindow() ? 3 : 5),
        {report::nameTable(trace, sites), {{"name", 0, drawName, title}, {"count", 66}, {"total_ns", 66}}, isChosen});
    if (clicked) {
        const SiteId site = sites[*clicked].site;
        if (!ImGui::GetIO().KeyCtrl) only_.clear();
        else if (only_.empty() && !browsing) only_.insert(found.usual.begin(), found.usual.end());
        flip(only_, site);
        table_.reveal(*clicked);
    }
    if (browsing || sites.size() == 1 || (counted == sites.size() && isShortWindow())) return;
    controlLabel(counted == sites.size() ? withKeyNames(tr("Click a name for it alone; Ctrl-click for several."))
                                         : withKeyNames(tr("Ctrl-click adds or removes a name.")));
    if (counted == sites.size()) return ImGui::NewLine();
    if (!button("", query_.text.empty() ? tr("Clear") : tr("All names"))) return;
    only_.clear();
    if (query_.text.empty()) return;
    std::vector<SiteId> all;
    std::ranges::transform(sites, std::back_inserter(all), &SiteTotal::site);
    for (const SiteId site : ofOneDevice(trace, std::move(all))) only_.insert(site);
}

}  // namespace zs::ui
