#include "ui/panels/find/name_search.h"

#include <fmt/core.h>

#include "core/base/units.h"
#include "ui/input.h"
#include "ui/panels/flip.h"
#include "ui/zone_look.h"

namespace zs::ui {

std::vector<SiteId> ChosenNames::sites() const {
    return only.empty() ? *matching : std::vector(only.begin(), only.end());
}

NameSearch::Found NameSearch::find(const Trace& trace, const Asked& asked, const std::stop_token& stop) {
    const TextQuery& query = asked.first;
    const Families& families = *asked.second;
    std::vector<SiteId> sites = findSites(trace, query, Device::Both, stop);
    for (const Families::Family& family : families.all()) {
        if (family.title == query.text) sites.insert(sites.end(), family.members.begin(), family.members.end());
    }
    std::ranges::sort(sites);
    sites.erase(std::ranges::unique(sites).begin(), sites.end());
    // Numbered names make one row when they all match, so that a search for a number finds the names as they are.
    std::map<const Families::Family*, std::size_t> matching;
    for (const SiteId site : sites) ++matching[families.of(site)];
    std::map<const Families::Family*, std::size_t> places;
    std::vector<Found::Row> rows;
    for (const auto& [site, total] : totalsOf(trace, sites, stop)) {
        const Families::Family* const family = families.of(site);
        const bool isGrouped =
            family != nullptr && matching[family] == family->members.size() && trace.name(site) != query.text;
        const std::size_t place = isGrouped ? places.try_emplace(family, rows.size()).first->second : rows.size();
        if (place == rows.size()) rows.push_back({isGrouped ? family->title : std::string(trace.name(site))});
        rows[place].sites.push_back(site);
        rows[place].count += trace.names.totals(site).count;
        rows[place].total = addDurations(rows[place].total, total);
    }
    // An exact name wins over those that contain it, and one in the typed case over one in another.
    const auto distance = [&](const Found::Row& row) {
        return query.regex || query.text.empty()      ? 2
               : row.name == query.text               ? 0
               : row.name.size() == query.text.size() ? 1
                                                      : 2;
    };
    std::ranges::stable_sort(rows, {}, [&](const Found::Row& row) { return std::pair(distance(row), -row.total); });
    sites.clear();
    for (const Found::Row& row : rows) {
        if (distance(row) == distance(rows.front())) sites.insert(sites.end(), row.sites.begin(), row.sites.end());
    }
    std::ranges::sort(sites);
    return {std::move(rows), ofOneDevice(trace, std::move(sites))};
}

std::optional<ChosenNames> NameSearch::draw(Context& context) {
    drawField();
    const auto& found = context.compute(names_, {query_, context.families()}, find);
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
    const std::vector<Found::Row>& sites = found.rows;
    const auto counts = [&](const Found::Row& row) {
        return only_.empty() ? std::ranges::binary_search(found.usual, row.sites[0]) : only_.contains(row.sites[0]);
    };
    if (revealChoice_ && names_.current()) {
        table_.reveal(static_cast<std::size_t>(std::ranges::find_if(sites, counts) - sites.begin()));
        revealChoice_ = false;
    }
    const bool browsing = query_.text.empty() && only_.empty();
    const auto counted = browsing ? sites.size() : static_cast<std::size_t>(std::ranges::count_if(sites, counts));
    const std::string title = counted == sites.size() ? tr.counted(sites.size(), "name")
                                                      : tr("{} of {}", counted, tr.counted(sites.size(), "name"));
    const auto drawName = [&](std::size_t row) {
        const SiteKind kind = trace.site(sites[row].sites[0]).kind;
        const char* remark = kind == SiteKind::Gpu                         ? tr("GPU")
                             : kind == SiteKind::Label                     ? tr("label")
                             : trace.site(sites[row].sites[0]).isSampled() ? tr("inferred from samples")
                                                                           : "";
        drawSiteName(trace, sites[row].sites[0], *remark == '\0', sites[row].name);
        ImGui::SameLine();
        text(remark, color::kFaint);
    };
    const auto isChosen = [&](std::size_t row) { return !browsing && counts(sites[row]); };
    report::RowSource<Found::Row> rows(sites);
    rows.add("name", "Name", report::ColumnType::Text, &Found::Row::name);
    rows.add("count", "Count", report::ColumnType::Count, &Found::Row::count);
    rows.add("total_ns", "Total", report::ColumnType::Duration, &Found::Row::total);
    const auto clicked =
        table_.draw("names", browsing ? 0 : ListTable::heightFor(sites.size(), isShortWindow() ? 3 : 5),
                    {rows.table(), {{"name", 0, drawName, title}, {"count", 66}, {"total_ns", 66}}, isChosen});
    if (clicked) {
        if (!ImGui::GetIO().KeyCtrl) only_.clear();
        else if (only_.empty() && !browsing) only_.insert(found.usual.begin(), found.usual.end());
        for (const SiteId site : sites[*clicked].sites) flip(only_, site);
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
    for (const Found::Row& row : sites) all.insert(all.end(), row.sites.begin(), row.sites.end());
    for (const SiteId site : ofOneDevice(trace, std::move(all))) only_.insert(site);
}

}  // namespace zs::ui
