#include <fmt/core.h>

#include <cmath>

#include "core/analysis/compare/name_times.h"
#include "core/analysis/compare/significance.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/report/comparison.h"
#include "ui/panels/calls/flame_view.h"
#include "ui/panels/compare/change_table.h"
#include "ui/panels/compare/overlay_plot.h"
#include "ui/panels/compare/side.h"
#include "ui/panels/links.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

/// The base, and then the new one.
using Runs = std::array<std::shared_ptr<const Trace>, 2>;

using Sides = std::array<std::shared_ptr<const CompareSide>, 2>;

Runs tracesOf(const Sides& sides) { return {sides[0]->trace, sides[1]->trace}; }

std::string judgementOf(const NameChange& name) {
    if (name.verdict == Verdict::Appeared) return name.runs[0] == 0 ? tr("Not in the base") : tr("Seldom in the base");
    if (name.verdict == Verdict::Vanished) return name.runs[1] == 0 ? tr("Only in the base") : tr("Mostly in the base");
    if (!name.pValue)
        return name.base.median < 0 || name.changed.median < 0 ? tr("Only its total can be judged")
                                                               : tr("In too few of the runs");
    if (*name.pValue >= kSignificant)
        return name.noise < 200 ? tr("Within noise, which is about {:.0f}%", name.noise.value_or(0))
                                : tr("Too noisy to tell with these runs");
    if (name.verdict == Verdict::Same) return tr("More than noise, but below the least change");
    return tr("More than noise: p {}{}", formatChance(*name.pValue),
              name.effectSize ? tr(", effect size {:+.2f}", *name.effectSize) : "");
}

struct ChangedTree {
    Runs runs;
    CallTree tree;  ///< Of the new run.
    std::vector<Nanos> baseTotals;
};

ChangedTree changedTreeOf(const Runs& runs, const std::stop_token& stop) {
    const auto treeOf = [&](const Trace& trace) { return buildCallTree(trace, defaultCallTree(trace), stop); };
    ChangedTree changed{runs, treeOf(*runs[1])};
    const CallTree base = treeOf(*runs[0]);
    if (base.unit() != changed.tree.unit() || (base.unit() != SampleUnit::Nanoseconds && base.set != changed.tree.set))
        throw Error(tr("The two runs measure different things."));
    changed.baseTotals = matchingTotals(*runs[1], changed.tree, *runs[0], base);
    return changed;
}

/// Red for more time and blue for less, at full strength from a factor of two.
ImU32 changeColor(Nanos base, Nanos now) {
    if (base == kUnknownTime) return rgb(0xC98A2B);
    const double doublings = std::log2(static_cast<double>(now + 1) / static_cast<double>(base + 1));
    return mix(rgb(0x434A5A), doublings > 0 ? rgb(0xE0453D) : rgb(0x2F86E0),
               static_cast<unsigned>(255 * std::sqrt(std::min(1.0, std::abs(doublings)))));
}

class ComparePanel final : public Panel {
public:
    void takeOver(Panel& earlier) override {
        const auto& own = dynamic_cast<ComparePanel&>(earlier);
        if (own.other_.isChosen()) other_.choose(own.other_.path());
        options_ = own.options_;
        least_ = own.least_;
        filter_ = own.filter_;
    }

    void choose(const std::filesystem::path& other) { other_.choose(other); }

    void draw(Context& context) override {
        other_.drawBrowser(context);
        own_.drawBrowser(context);
        if (!other_.isChosen()) {
            if (button(icon::kOpen, tr("Open a trace to compare with"),
                       tr("A trace of any format, or a folder of runs"), Look::On))
                other_.browse(context);
            return placeholder(tr(
                "See what got slower or faster between another run and this one, and whether it is more than noise."));
        }
        const std::array choosers = swapped_ ? std::array{&own_, &other_} : std::array{&other_, &own_};
        const Sides sides{choosers[0]->load(context), choosers[1]->load(context)};
        for (std::size_t side = 0; side < sides.size(); ++side) {
            choosers[side]->drawTitle(context, side == 0 ? tr("Base") : tr("New"), runColors()[side],
                                      choosers[side] == &own_);
            sameLineIfFits(px(side == 0 ? 240 : 60));
        }
        const auto lacksCalls = [](const auto& side) { return side && hasOnlyTotals(side->set.runs); };
        const bool onlyTotals = std::ranges::any_of(sides, lacksCalls);
        drawToolbar(onlyTotals);
        for (std::size_t side = 0; side < sides.size(); ++side) {
            if (!sides[side]) return choosers[side]->drawWhyNot();
        }
        if (showsFlame_) drawFlame(context, tracesOf(sides));
        else drawNames(context, sides, onlyTotals);
    }

private:
    void drawToolbar(bool onlyTotals) {
        if (button("", tr("Swap"), tr("Take the other one as the base"), Look::Flat)) swapped_ = !swapped_;
        for (const bool flame : {false, true}) {
            sameLineIfFits(px(70));
            if (button("", flame ? tr("Flame") : tr("Names"),
                       flame ? tr("A flame graph, coloured by change") : tr("A table of names and frame times"),
                       showsFlame_ == flame ? Look::On : Look::Flat))
                showsFlame_ = flame;
        }
        if (showsFlame_) return;
        constexpr std::array kMetrics{translatable("Judge by median"), translatable("Judge by P99"),
                                      translatable("Judge by total")};
        if (!onlyTotals) {
            sameLineIfFits(px(150));
            dropDown("Metric", kMetrics, options_.metric);
        }
        sameLineIfFits(px(80));
        toggle(tr("Relative"), options_.relative,
               tr("In the table, take out the change that most names share, such as a slower machine's"));
        sameLineIfFits(px(110));
        textField(tr("Least change"), least_, px(110));
        hint(tr("A smaller change does not matter: a time such as 50us, or a percentage such as 5%"));
        if (LeastChange least; least_.empty() || least.read(least_)) {
            options_.least = least;
        } else {
            options_.least = {};
            ImGui::SameLine();
            text(tr("such as 50us or 5%"), color::kWarning);
        }
        sameLineIfFits(px(130));
        textField(tr("Filter names"), filter_, px(130));
    }

    void drawNames(Context& context, const Sides& sides, bool onlyTotals) {
        CompareOptions options = options_;
        if (onlyTotals) options.metric = CompareMetric::Total;
        const auto& comparison =
            comparison_.get(context.workers, {sides, options}, [](const auto& key, const std::stop_token& stop) {
                return Changes{compareRuns(key.first[0]->set.runs, key.first[1]->set.runs, key.second, stop)};
            });
        if (!comparison || !comparison_.current()) return placeholder(comparison_.errorOr(tr("Comparing…")));
        std::string remarks;
        for (const std::string& remark : report::remarksOn(*comparison, timeStyle.unit, tr))
            appendItem(remarks, " ", remark);
        if (!remarks.empty())
            text(remarks, comparison->addedTime > 0 || comparison->driftIsReal ? color::kWarning : color::kMuted);
        const float detailWidth = std::clamp(ImGui::GetContentRegionAvail().x * 0.28F, px(200), px(380));
        const ImVec2 room = ImGui::GetContentRegionAvail();
        const bool isUpright = room.y > room.x;
        beginRegion("changes region",
                    isUpright ? ImVec2(room.x, room.y - px(240)) : ImVec2(room.x - detailWidth, room.y));
        const NameChange* name = table_.draw(context, comparison, filter_);
        ImGui::EndChild();
        if (name == nullptr) return;
        if (!isUpright) ImGui::SameLine();
        beginRegion("change detail", ImGui::GetContentRegionAvail());
        drawDetail(context, tracesOf(sides), *name);
        ImGui::EndChild();
    }

    void drawDetail(Context& context, const Runs& runs, const NameChange& name) {
        text(name.name, color::kText, Face::Bold);
        text(judgementOf(name), verdictColor(name.verdict));
        if (runs[0]->isProfile() || runs[1]->isProfile())
            return paragraph(tr("There is no histogram: {}.", tr(kOnlyTotals)), color::kMuted);
        const auto& times = times_.get(context.workers, {runs, name.name, name.isFrames},
                                       [](const auto& key, const std::stop_token& stop) {
                                           const auto& [both, wanted, isFrames] = key;
                                           return RunTimes(timesOfName(*both[0], wanted, isFrames, stop),
                                                           timesOfName(*both[1], wanted, isFrames, stop));
                                       });
        if (!times || !times_.current() || times->ends.empty()) return;
        const bool plotsFrames = name.isFrames && times->inOrder[0].size() + times->inOrder[1].size() > 0;
        const float room = ImGui::GetContentRegionAvail().y - px(4);
        drawOverlaidHistograms(*times, std::round(room * (plotsFrames ? 0.55F : 1)));
        if (plotsFrames) drawTimesInOrder(*times, ImGui::GetContentRegionAvail().y - px(4));
    }

    void drawFlame(Context& context, const Runs& runs) {
        const auto& changed = tree_.get(context.workers, runs, changedTreeOf);
        if (!changed || !tree_.current()) return placeholder(tree_.errorOr(tr("Building the tree…")));
        for (const auto& [tint, label] : {std::pair(changeColor(1, 9), tr("more time")),
                                          {changeColor(9, 1), tr("less time")},
                                          {changeColor(kUnknownTime, 1), tr("not in the base")}}) {
            sameLineIfFits(px(110));
            swatch(tint);
            text(label, color::kMuted);
        }
        const std::span<const CallNode> nodes = changed->tree.nodes;
        flame_.draw(context, *runs[1], {changed, &changed->tree},
                    {.color = [&](NodeIndex node) { return changeColor(changed->baseTotals[node], nodes[node].total); },
                     .describe =
                         [&](NodeIndex node) {
                             const Nanos base = changed->baseTotals[node];
                             figure(tr("Base"),
                                    base == kUnknownTime ? tr("not there") : weightText(base, changed->tree.unit()),
                                    base == kUnknownTime || changed->tree.unit() != SampleUnit::Nanoseconds
                                        ? ""
                                        : changeText(nodes[node].total - base));
                         }});
    }

    SideChooser other_;
    SideChooser own_;  // the open trace, unless other runs are chosen
    bool swapped_ = false;
    bool showsFlame_ = false;
    CompareOptions options_;
    std::string least_;
    std::string filter_;
    Computed<std::pair<Sides, CompareOptions>, Changes> comparison_;
    ChangeTable table_;
    Computed<std::tuple<Runs, std::string, bool>, RunTimes> times_;
    Computed<Runs, ChangedTree> tree_;
    FlameView flame_;
};

}  // namespace

extern const PanelKind kComparePanel = kindOf<ComparePanel>("compare", translatable("Compare"), icon::kCompare,
                                                            Dock::Drawer, {.leastHeight = 300, .sumsZones = true});

void compareWith(const Context& context, const std::filesystem::path& base) {
    context.panels.open<ComparePanel>("compare").choose(base);
}

}  // namespace zs::ui
