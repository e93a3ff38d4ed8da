#include "ui/panels/compare/side.h"

#include <fmt/core.h>

#include "core/base/units.h"
#include "core/builder/merge.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

void drawWarnings(const RunSet& set) {
    if (set.leftOut.empty() && set.problems.total() == set.problems.count(problem::kUnsupported)) return;
    ImGui::SameLine();
    text(icon::kWarning, color::kWarning);
    if (!ImGui::IsItemHovered()) return;
    tooltip([&] {
        for (const std::string& line : set.leftOut) paragraph(tr("Left out {}", line));
        for (const Problem& problem : set.problems.list())
            paragraph(fmt::format("{} ({})", problemText(problem), formatCount(problem.count)));
    });
}

}  // namespace

void SideChooser::choose(const std::filesystem::path& path) {
    path_ = path.has_filename() ? path : path.parent_path();
    ++serial_;
}

void SideChooser::browse(const Context& context) {
    browser_.open(tr("Choose a trace, or a folder of runs"), context.settings.recentFiles, tr("Use all runs here"));
}

void SideChooser::drawBrowser(Context& context) {
    ImGui::PushID(this);
    if (const auto path = browser_.draw(context.workers)) choose(*path);
    ImGui::PopID();
}

CompareSide SideChooser::read(const Source& source, const std::stop_token& stop) {
    const auto load = [&](const std::filesystem::path& file) {
        return std::make_shared<const Trace>(loadTraceFile(file, {.stop = stop}));
    };
    CompareSide side;
    if (isFolderOfRuns(source.path)) {
        side.set = loadRunSet(source.path, source.naming, {.stop = stop});
        side.trace = load(side.set.files[side.set.typical()]);
    } else {
        side.trace = source.open ? source.open : load(source.path);
        if (source.filter.isOn())
            side.trace = std::make_shared<const Trace>(
                excerptOf(*side.trace, {source.filter.range, source.filter.hidden.all()}, stop));
        side.set = runSetOf(*side.trace, source.path, source.naming, stop);
    }
    return side;
}

std::shared_ptr<const CompareSide> SideChooser::load(Context& context) {
    const Naming naming = context.options.groupNumbered ? Naming::Grouped : Naming::Raw;
    const Source source = isChosen() ? Source{path_, serial_, naming}
                                     : Source{{}, serial_, naming, context.session.analysed, context.session.filter()};
    const auto& side = reading_.get(context.workers, source, read);
    return side_ = reading_.current() ? side : nullptr;
}

void SideChooser::drawTitle(const Context& context, const char* role, ImU32 tint, bool offersOpenTrace) {
    std::string title = isChosen() ? path_.filename().string() : context.session.title;
    if (title.size() > 32) title = "…" + title.substr(title.size() - 30);
    if (!isChosen() && context.session.filter().isOn()) title += tr(", filtered");
    const std::size_t runs = side_ ? side_->set.runs.size() : 1;
    ImGui::PushID(this);
    if (button(icon::kOpen, "", tr("{}: choose a trace, or a folder of runs", role), Look::Flat)) browse(context);
    ImGui::SameLine(0, px(2));
    ImGui::AlignTextToFramePadding();
    text(fmt::format("{}: {}{}", role, title, runs > 1 ? ", " + tr.counted(runs, "run") : ""), tint);
    if (runs > 1)
        hint(tr("The plots and the flame graph show the run of middle length, {}",
                side_->set.files[side_->set.typical()].filename().string()));
    if (side_ && isChosen()) drawWarnings(side_->set);
    if (offersOpenTrace && isChosen()) {
        ImGui::SameLine(0, px(2));
        if (button(icon::kClose, "", tr("Use the open trace again"), Look::Flat)) choose({});
    }
    ImGui::PopID();
}

void SideChooser::drawWhyNot() const {
    if (reading_.current()) paragraph(reading_.error(), color::kError);
    else placeholder(isChosen() ? tr("Reading {}…", path_.filename().string()) : tr("Comparing…"));
}

}  // namespace zs::ui
