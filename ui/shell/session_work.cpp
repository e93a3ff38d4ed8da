#include "ui/shell/session_work.h"

#include "core/analysis/find.h"
#include "core/analysis/frames.h"
#include "ui/panels/panels.h"
#include "ui/panels/sql/query_runner.h"

namespace zs::ui {

void SessionWork::update(const Context& context, std::string& notice) {
    if (Highlight& highlight = context.session.highlight; highlight.argument) {
        const auto& zones = context.derive(sameValue_, *highlight.argument, zonesWithArg);
        if (sameValue_.current()) highlight.zones = zones;
    }
    if (!context.panels.shows("find") && !context.session.highlight.zones) context.session.zonesInBars.reset();
    if (!context.panels.shows("explain")) {
        context.session.path.reset();
        context.session.outline.isolate({});
    }
    if (context.session.lacksConventions) updateConventions(context);
    if (framesFrom_) updateFrames(context, notice);
    updatePinnedQueries(context, notice);
}

void SessionWork::updateConventions(const Context& context) {
    const auto& found = context.compute(
        conventions_, context.trace.isGrowing,
        [](const Trace& trace, bool, const std::stop_token& stop) { return findConventions(trace, stop); });
    if (!found || !conventions_.current()) return;
    // Panels start again when these change, so a capture takes only those that say something.
    if (!context.trace.isGrowing || !found->families.all().empty()) context.session.adopt(found);
}

void SessionWork::updateFrames(const Context& context, std::string& notice) {
    const auto& frames = context.derive(frames_, *framesFrom_, framesFromZones);
    if (!frames_.current()) return;
    if (frames && !(*frames)->frames.empty()) context.session.frameSets.add(*frames);
    else notice = frames ? tr("no zone of that name has ended, so there are no frames to make") : frames_.error();
    context.options.drawFrameBars = true;
    framesFrom_.reset();
}

void SessionWork::updatePinnedQueries(const Context& context, std::string& notice) {
    const auto pin = [trace = context.session.trace, modules = context.settings.sqlModules](
                         const std::string& script, const std::stop_token& stop) {
        const QueryResult result = QueryRunner().run(trace, script, 1'000'000, modules, stop);
        if (!result.canBePinned()) throw Error(result.error.empty() ? tr("it gives no rows with times") : result.error);
        return trackFrom(result, trace->bounds.end, stop);
    };
    for (std::vector<std::string>& scripts = context.session.queriesToPin; !scripts.empty();
         scripts.erase(scripts.begin())) {
        const auto& track = pinnedQuery_.get(context.workers, scripts.front(), pin);
        if (!pinnedQuery_.current()) return;
        if (track) {
            context.session.pinned.push_back(track);
        } else {
            notice = tr("a pinned query was moved to the SQL history, because {}", pinnedQuery_.error());
            context.settings.noteQuery(scripts.front());
        }
    }
}

}  // namespace zs::ui
