#include "ui/shell/session_work.h"

#include "core/analysis/find.h"
#include "core/analysis/frames.h"
#include "ui/panels/sql/query_runner.h"

namespace zs::ui {

void SessionWork::update() {
    updateHighlight();
    updateFrames();
    updatePinnedQueries();
}

void SessionWork::updateHighlight() {
    Highlight& highlight = session_.highlight;
    if (!highlight.argument) return;
    const auto& zones = sameValue_.get(workers_, *highlight.argument,
                                       [trace = session_.trace](const Arg& arg, const std::stop_token& stop) {
                                           return zonesWithArg(*trace, arg, stop);
                                       });
    if (sameValue_.current()) highlight.zones = zones;
}

void SessionWork::updateFrames() {
    if (!framesFrom_) return;
    const auto& frames =
        frames_.get(workers_, *framesFrom_, [trace = session_.trace](SiteId from, const std::stop_token& stop) {
            return framesFromZones(*trace, from, stop);
        });
    if (!frames_.current()) return;
    if (frames && !(*frames)->frames.empty()) session_.frameSets.add(*frames);
    else notice_ = frames ? "no zone of that name has ended, so there are no frames to make" : frames_.error();
    settings_.timeline.drawFrameBars = true;
    framesFrom_.reset();
}

void SessionWork::updatePinnedQueries() {
    std::vector<std::string>& scripts = session_.queriesToPin;
    if (scripts.empty()) return;
    const auto& track = pinnedQuery_.get(
        workers_, scripts.front(), [trace = session_.trace](const std::string& script, const std::stop_token& stop) {
            const QueryResult result = QueryRunner().run(trace, script, 1'000'000, stop);
            if (!result.canBePinned()) throw Error(result.error.empty() ? "it gives no rows with times" : result.error);
            return trackFrom(result, trace->bounds.end, stop);
        });
    if (!pinnedQuery_.current()) return;
    if (track) {
        session_.pinned.push_back(track);
    } else {
        notice_ = "a pinned query was moved to the SQL history, because " + pinnedQuery_.error();
        settings_.noteQuery(scripts.front());
    }
    scripts.erase(scripts.begin());
    updatePinnedQueries();
}

}  // namespace zs::ui
