#include "ui/panels/findings.h"

#include "core/base/text.h"
#include "ui/panels/links.h"
#include "ui/widgets/times.h"

namespace zs::ui {
namespace {

std::string textOf(const report::Section& section, std::string_view key, std::size_t row) {
    const report::ResultColumn& column = *std::ranges::find(section.table.columns, key, &report::ResultColumn::key);
    return report::cellText(column.cell(row), column.type, timeStyle.unit);
}

}  // namespace

std::optional<std::vector<report::Section>> FindingsJob::sections(const Context& context) {
    // By its name, since a capture has a new set in each snapshot.
    const std::shared_ptr<const FrameSet> frames = context.session.frameSets.shareChosen();
    held_ = context.compute(job_, {context.session.conventions, frames ? frames->title() : ""},
                            [frames, most = most_](const Trace& trace, const auto& key, const std::stop_token& stop) {
                                return Result{key.first, findingsOf(trace, *key.first, frames, most, stop)};
                            });
    if (!held_) return std::nullopt;
    return report::sectionsOf(context.trace, *held_->conventions, held_->findings, tr, timeStyle.unit);
}

void followLead(const Context& context, const report::Lead& lead, bool asksWhy) {
    Session& session = context.session;
    const Trace& trace = context.trace;
    if (lead.zone) session.goTo(*lead.zone);
    else if (lead.frames) session.camera.frame(lead.frames->timeOf(lead.frame));
    else if (lead.time) session.camera.frame(session.selection.measured.emplace(*lead.time));
    else if (lead.site == SiteId::None) showCalls(context, lead.function, trace.mainSamples());
    else if (trace.hasTimes()) findSite(context, lead.site);
    else showCalls(context, trace.site(lead.site).name, trace.callTotals());
    if (asksWhy) explain(context, {lead.zone, lead.frames, lead.frame});
}

std::string labelOf(const report::Section& section, std::size_t row) {
    const std::string name = textOf(section, section.table.columns[0].key, row);
    return section.key == "hitches" ? textOf(section, "count", row) + " × " + name : name;
}

std::string briefOf(const report::Section& section, std::size_t row) {
    std::string text;
    for (const std::string_view key : section.brief) appendItem(text, " · ", textOf(section, key, row));
    return text;
}

}  // namespace zs::ui
