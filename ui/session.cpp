#include "ui/session.h"

#include "core/base/units.h"

namespace zs::ui {

Session::Session(std::shared_ptr<const Trace> opened, std::string name)
    : trace(std::move(opened)), title(std::move(name)), outline(*trace), camera(trace->bounds), frameSets(trace) {}

void Session::goTo(ZoneId zone) {
    select(zone);
    camera.frame(trace->zone(zone).range());
}

void Session::goTo(MessageIndex message) {
    selectedMessage = message;
    camera.centerOn(trace->messages[message].time);
    requests.scrollTo = {.track = trace->messages[message].thread};
}

void Session::select(ZoneId zone) {
    selectedZone = zone;
    requests.scrollTo = {trace->lane(zone.lane).track(), zone.lane};
    const TimeRange own = trace->zone(zone).range();
    const TimeRange view = camera.target().range();
    if (own.end < view.start || own.start > view.end) camera.centerOn(own.start);
}

void Session::findSite(SiteId site, RangeScope scope) {
    requests.search = {std::string(trace->name(site)), site, scope};
    requests.panels.emplace_back("find");
}

void Session::explain(Requests::Subject subject) {
    requests.explain = std::move(subject);
    requests.panels.emplace_back("explain");
}

void Session::showCalls(StringId name, bool inSamples) {
    requests.calls = {name, inSamples};
    requests.panels.emplace_back("tree");
}

std::string Session::timeText(Nanos time) const {
    const Nanos offset = time - trace->bounds.start;
    return formatInstant(offset, offset % 1000 == 0 ? 1000 : 1);  // many traces count microseconds
}

}  // namespace zs::ui
