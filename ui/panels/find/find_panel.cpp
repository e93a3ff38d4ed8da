#include <fmt/core.h>

#include <array>

#include "core/base/units.h"
#include "ui/panels/filter_controls.h"
#include "ui/panels/find/group_list.h"
#include "ui/panels/find/name_search.h"
#include "ui/panels/links.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/histogram_plot.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

constexpr std::array kMetricTitles{translatable("Time"), translatable("Self"), translatable("Running")};

struct Search {
    ChosenNames names;
    Metric metric = Metric::Duration;
    Filter filter;

    [[nodiscard]] ZoneQuery query() const { return {names.sites(), metric, filter.range, filter.hidden.all()}; }
    bool operator==(const Search&) const = default;
};

struct Preview {
    Distribution values;
    std::optional<Nanos> total;  ///< If the values are exact, and not a sample.
    std::vector<Match> longest;
};

Matches matchesOf(const Trace& trace, const Search& search, const std::stop_token& stop) {
    return findZones(trace, search.query(), stop);
}

Preview previewOf(const Trace& trace, const Search& search, const std::stop_token& stop) {
    const ZoneQuery query = search.query();
    std::optional<Distribution> stored = storedDistribution(trace, query);
    if (!stored) return {sampleZones(trace, query, stop), std::nullopt, storedLongest(trace, query)};
    Nanos total = stored->total();
    for (const NestedTime& nested : nestedTimes(trace, query.sites, SameBy::Anything, kAllTime, {}, stop))
        total -= nested.time;
    return {std::move(*stored), total, storedLongest(trace, query)};
}

void noteLeftOut(std::uint64_t count, std::string_view why) {
    if (count > 0) text(fmt::format("{} {}", tr.counted(count, "zone"), why), color::kWarning);
}

class FindPanel final : public Panel {
public:
    void takeOver(Panel& earlier) override {
        const auto& own = dynamic_cast<FindPanel&>(earlier);
        search_.takeOver(own.search_);
        metric_ = own.metric_;
    }

    void find(const std::string& text, std::optional<SiteId> site) { search_.set(text, site); }
    void focus() override { search_.focus(); }
    std::vector<Setting> settings() override {
        return {{"log_values", &histogram_.logValues},
                {"log_time", &histogram_.logTime},
                {"cumulate", &histogram_.cumulate},
                {"in_frame_bars", &inBars_}};
    }

    void draw(Context& context) override {
        const std::optional<ChosenNames> names = search_.draw(context);
        if (!names) return light(context.session, nullptr);
        // Clearing the highlight clears the selection that it showed.
        if (std::exchange(wasLit_, context.session.highlight.zones != nullptr) && !wasLit_) selection_.reset();
        drawMetrics(context.trace);
        if (context.session.frameSets.chosen() != nullptr) {
            sameLineIfFits(px(130));
            checkbox(tr("In frame bars"), inBars_, tr("Show how much of each frame these zones take"));
        }
        drawFilter(context.session);
        const Search search{*names, metric_, context.session.filter()};
        if (search.names != last_.names || search.metric != last_.metric) selection_.reset();
        last_ = search;

        const auto& matches = context.compute(matches_, search, matchesOf);
        if ((!matches_.current() || !matches) && drawPreview(context, search)) return;
        if (!matches) return placeholder(matches_.errorOr(tr("Searching…")));
        if (matches_.current() && search_.takeEnter() && matches->longest) context.session.goTo(matches->longest->zone);
        const auto listing = groups_.update(context, matches, selection_.value_or(kAllTime));
        light(context.session, listing);
        if (!matches->values.empty())
            drawDistribution(matches->values, matches->total, listing && listing->group ? &listing->values : nullptr);
        const std::string leftOut = tr("left out: ");
        noteLeftOut(matches->unfinished, leftOut + unfinishedText(context.trace));
        noteLeftOut(matches->withoutValue, leftOut + tr("no running time"));
        if (matches->values.empty()) return placeholder(tr("No zones to measure here."));
        if (listing) groups_.draw(context, *listing, tr(kMetricTitles[raw(metric_)]));
        else if (preview_.current()) drawFirstPage(context, *context.compute(preview_, search, previewOf));
    }

private:
    void drawMetrics(const Trace& trace) {
        const auto metricBox = [&](const char* label, Metric metric, std::string_view help) {
            bool on = metric_ == metric;
            if (checkbox(label, on, help)) metric_ = on ? metric : Metric::Duration;
        };
        metricBox(tr("Self time"), Metric::Self, tr("Leave out the time spent in child zones"));
        ImGui::SameLine(0, px(14));
        ImGui::BeginDisabled(!trace.hasRunningTime());
        metricBox(
            tr("Running time"), Metric::Running,
            trace.hasRunningTime() ? tr("Count only the time on a CPU") : tr("Not available: {}.", tr(kNoRunningTime)));
        ImGui::EndDisabled();
    }

    void drawHistogramOptions() {
        checkbox(tr("Log values"), histogram_.logValues, tr("A logarithmic height, so that rare times show"));
        ImGui::SameLine(0, px(14));
        checkbox(tr("Log time"), histogram_.logTime, tr("A logarithmic time axis"));
        sameLineIfFits(px(118));
        checkbox(tr("Cumulate time"), histogram_.cumulate,
                 tr("A bar's height is the time spent in its zones, not their number"));
        sameLineIfFits(px(64));
        numberField(tr("Min"), minInBin_, 1, INT32_MAX, tr("Minimum values in a bin"));
        histogram_.minInBin = static_cast<std::size_t>(minInBin_);
    }

    /// Stands in while the zones are listed, or if they do not fit in memory. Returns whether there is anything to
    /// show.
    bool drawPreview(Context& context, const Search& search) {
        const auto& preview = context.compute(preview_, search, previewOf);
        if (!preview || preview->values.empty() || !preview_.current()) return false;
        light(context.session, nullptr);
        if (preview->total) {
            drawDistribution(preview->values, *preview->total, nullptr);
        } else {
            drawHistogramOptions();
            plot_.draw(preview->values, nullptr, histogram_, selection_);
            text(tr("This is a sample of {}.", tr.counted(preview->values.size(), "zone")), color::kWarning);
        }
        drawFirstPage(context, *preview);
        return true;
    }

    void drawFirstPage(Context& context, const Preview& preview) {
        const bool hasFailed = matches_.current() && !matches_.error().empty();
        paragraph(hasFailed ? tr("The zones are not listed. ") + matches_.error() : tr("Listing the zones…"),
                  color::kMuted);
        groups_.drawLongest(context, preview.longest);
    }

    void drawDistribution(const Distribution& values, Nanos total, const Distribution* group) {
        drawHistogramOptions();
        const Histogram histogram = plot_.draw(values, group, histogram_, selection_);
        drawFigures(values, total, histogram, selection_);
        if (group != nullptr) {
            text(tr("Group: mean {}, median {}", durationText(group->mean()), durationText(group->median())),
                 color::kSample);
        }
        noteLeftOut(histogram.trimmed(), tr("trimmed from the histogram"));
    }

    /// Lights the listed zones when the list changes, so that the user can still clear or replace the highlight.
    void light(Session& session, const std::shared_ptr<const GroupList::Listing>& listing) {
        std::shared_ptr<const ZoneSet> zones;
        if (listing) zones = {listing->groups, &listing->zones()};
        session.zonesInBars = inBars_ ? zones : nullptr;
        if (zones == lit_) return;
        if (zones) session.highlight = {.zones = zones, .reason = "Find zone"};
        else if (session.highlight.zones == lit_) session.highlight = {};
        lit_ = zones;
    }

    NameSearch search_;
    Metric metric_ = Metric::Duration;
    Search last_;
    Computed<Search, Matches> matches_;
    Computed<Search, Preview> preview_;
    HistogramOptions histogram_{.logTime = true};
    int minInBin_ = 1;
    HistogramPlot plot_;
    std::optional<TimeRange> selection_;
    GroupList groups_;
    std::shared_ptr<const ZoneSet> lit_;
    bool wasLit_ = false;
    bool inBars_ = false;
};

void startFinding(Context& context) { context.panels.open("find").focus(); }

}  // namespace

extern const PanelKind kFindPanel =
    kindOf<FindPanel>("find", translatable("Find zone"), icon::kSearch, Dock::Side,
                      {.commands = {{translatable("Find zone"), controlShift('F'), startFinding}},
                       .withoutTimes = translatable("There is no median or histogram to find")});

void findText(const Context& context, const std::string& text) {
    context.panels.open<FindPanel>("find").find(text, {});
}

void findSite(const Context& context, SiteId site) {
    const std::shared_ptr<const Families> families = context.families();
    context.panels.open<FindPanel>("find").find(std::string(families->nameOf(context.trace, site)),
                                                families->of(site) != nullptr ? std::nullopt : std::optional(site));
}

}  // namespace zs::ui
