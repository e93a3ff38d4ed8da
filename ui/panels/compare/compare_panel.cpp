#include <fmt/core.h>

#include <cmath>

#include "core/analysis/compare/name_times.h"
#include "core/base/units.h"
#include "core/formats/load.h"
#include "ui/panels/calls/flame_view.h"
#include "ui/panels/compare/change_table.h"
#include "ui/panels/compare/overlay_plot.h"
#include "ui/panels/panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_browser.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

/// The base, and then the new one.
using Runs = std::array<std::shared_ptr<const Trace>, 2>;

struct ChangedTree {
    Runs runs;
    CallTree tree;  ///< Of the new run.
    std::vector<Nanos> baseTotals;
};

ChangedTree changedTreeOf(const Runs& runs, const std::stop_token& stop) {
    const auto treeOf = [&](const Trace& trace) {
        return buildCallTree(trace, {.source = defaultCallSource(trace)}, stop);
    };
    ChangedTree changed{runs, treeOf(*runs[1])};
    changed.baseTotals = matchingTotals(*runs[1], changed.tree, *runs[0], treeOf(*runs[0]));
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
    void draw(Context& context) override {
        if (const auto file = std::exchange(context.session.requests.compareWith, std::nullopt)) choose(*file);
        if (button(icon::kOpen, file_.empty() ? "Open a trace to compare with" : "",
                   "Compare with a trace of any format", file_.empty() ? Look::On : Look::Normal))
            browser_.open("Compare with", context.settings.recentFiles);
        if (const auto file = browser_.draw(context.workers)) choose(*file);
        if (file_.empty())
            return placeholder(
                "See what got slower or faster between another run and this one, and whether it is more than noise.");
        const auto& other = other_.get(
            context.workers, {file_, serial_},
            [](const auto& key, const std::stop_token& stop) { return loadTraceFile(key.first, {.stop = stop}); });
        if (!other_.current()) return placeholder("Reading " + file_.filename().string() + "…");
        if (!other) return paragraph(other_.error(), color::kError);

        const Runs runs = swapped_ ? Runs{context.session.analysed, other} : Runs{other, context.session.analysed};
        drawToolbar(context, *other);
        if (showsFlame_) drawFlame(context, runs);
        else drawNames(context, runs);
    }

private:
    void choose(const std::filesystem::path& file) {
        file_ = file;
        ++serial_;
    }

    void drawToolbar(const Context& context, const Trace& other) {
        for (std::size_t side = 0; side < runColors().size(); ++side) {
            const std::string title = (side == 0) != swapped_ ? file_.filename().string() : context.session.title;
            ImGui::SameLine();
            ImGui::AlignTextToFramePadding();
            text((side == 0 ? "Base: " : "New: ") + (title.size() > 32 ? "…" + title.substr(title.size() - 30) : title),
                 runColors()[side]);
        }
        ImGui::SameLine();
        if (button("", "Swap", "Take the other one as the base", Look::Flat)) swapped_ = !swapped_;
        for (const bool flame : {false, true}) {
            sameLineIfFits(px(70));
            if (button("", flame ? "Flame" : "Names",
                       flame ? "A flame graph, coloured by change" : "A table of names and frame times",
                       showsFlame_ == flame ? Look::On : Look::Flat))
                showsFlame_ = flame;
        }
        if (!showsFlame_) {
            constexpr std::array kMetrics{"Judge by median", "Judge by P99", "Judge by total"};
            sameLineIfFits(px(150));
            dropDown("Metric", kMetrics, metric_);
            sameLineIfFits(px(80));
            toggle("Relative", relative_,
                   "In the table, take out the change that most names share, such as a slower machine's");
            sameLineIfFits(px(130));
            textField("Filter names", filter_, px(130));
        }
        if (other.problems.total() == other.problems.count(problem::kUnsupported)) return;
        sameLineIfFits(px(30));
        text(icon::kWarning, color::kWarning);
        if (ImGui::IsItemHovered())
            tooltip([&] {
                for (const Problem& problem : other.problems.list())
                    paragraph(fmt::format("{} ({})", problem.message, formatCount(problem.count)));
            });
    }

    void drawNames(Context& context, const Runs& runs) {
        const auto& comparison = comparison_.get(
            context.workers, {runs, metric_, relative_}, [](const auto& key, const std::stop_token& stop) {
                const auto& [both, metric, relative] = key;
                return compareRuns(*both[0], *both[1], metric, relative ? Drift::Remove : Drift::Keep, stop);
            });
        if (!comparison || !comparison_.current()) return placeholder(comparison_.errorOr("Comparing…"));
        const float detailWidth = std::clamp(ImGui::GetContentRegionAvail().x * 0.3F, px(200), px(380));
        beginRegion("changes region",
                    {ImGui::GetContentRegionAvail().x - detailWidth, ImGui::GetContentRegionAvail().y}, false, false);
        const NameChange* name = table_.draw(context, comparison, filter_);
        ImGui::EndChild();
        if (name == nullptr) return;
        ImGui::SameLine();
        beginRegion("change detail", ImGui::GetContentRegionAvail(), false, false);
        drawDetail(context, runs, *name);
        ImGui::EndChild();
    }

    void drawDetail(Context& context, const Runs& runs, const NameChange& name) {
        text(name.name, color::kText, Face::Bold);
        if (runs[0]->hasOnlyTotals() || runs[1]->hasOnlyTotals())
            return paragraph(fmt::format("There is no test or histogram: {}.", kOnlyTotals), color::kMuted);
        text(name.pValue                         ? fmt::format("{}: p {}, effect size {:+.2f}",
                                       name.verdict == Verdict::Same ? "Within noise" : "More than noise",
                                                               formatChance(*name.pValue), name.effectSize.value_or(0))
             : name.verdict == Verdict::Untested ? "Too few to test"
                                                 : "Only in one of the runs",
             verdictColor(name.verdict));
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
        if (!changed || !tree_.current()) return placeholder(tree_.errorOr("Building the tree…"));
        for (const auto& [tint, label] : {std::pair(changeColor(1, 9), "more time"),
                                          {changeColor(9, 1), "less time"},
                                          {changeColor(kUnknownTime, 1), "not in the base"}}) {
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
                             figure("Base", base == kUnknownTime ? "not there" : formatDuration(base),
                                    base == kUnknownTime ? "" : formatSignedDuration(nodes[node].total - base));
                         }});
    }

    FileBrowser browser_;
    std::filesystem::path file_;
    unsigned serial_ = 0;
    Computed<std::pair<std::filesystem::path, unsigned>, Trace> other_;
    bool swapped_ = false;
    bool showsFlame_ = false;
    CompareMetric metric_ = CompareMetric::Median;
    std::string filter_;
    bool relative_ = false;
    Computed<std::tuple<Runs, CompareMetric, bool>, Comparison> comparison_;
    ChangeTable table_;
    Computed<std::tuple<Runs, std::string, bool>, RunTimes> times_;
    Computed<Runs, ChangedTree> tree_;
    FlameView flame_;
};

}  // namespace

std::unique_ptr<Panel> makeComparePanel() { return std::make_unique<ComparePanel>(); }

}  // namespace zs::ui
