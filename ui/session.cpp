#include "ui/session.h"

#include "core/base/units.h"
#include "core/model/growth.h"

namespace zs::ui {

Session::Session(std::shared_ptr<const Trace> opened, std::string name)
    : trace(std::move(opened)),
      analysed(trace),
      title(std::move(name)),
      origin(trace->bounds.start),
      outline(*trace),
      camera(trace->bounds),
      frameSets(trace),
      marks(trace->marks) {
    if (!trace->info.excerpt) return;
    camera.frame(*trace->info.excerpt, 0);
    camera.arrive();
}

void Session::grow(std::shared_ptr<const Trace> later) {
    const std::shared_ptr<const Trace> earlier = std::exchange(trace, std::move(later));
    if (selectedZone) selectedZone = sameZoneIn(*trace, *earlier, *selectedZone);
    if (selectedMessage) selectedMessage = sameMessageIn(*trace, *earlier, *selectedMessage);
    outline.grow(*trace);
    camera.grow(trace->bounds);
    frameSets.grow(trace);
    if (keepsIds(*earlier, *trace)) return;
    ++edition.layout;
    history = {};
    requests.scrollTo.reset();
    requests.explain.reset();
    refresh();
}

void Session::refresh() {
    ++edition.revision;
    analysed = trace;
}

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

void Session::goTo(const Bookmark& mark) {
    if (mark.time.length() > 0) camera.frame(mark.time);
    else camera.centerOn(mark.time.start);
}

void Session::show(ZoneId zone) {
    constexpr double kLeastShare = 0.02;
    select(zone);
    const TimeRange own = trace->zone(zone).range();
    if (static_cast<double>(own.length()) < camera.target().span * kLeastShare) camera.frame(own, 2);
}

void Session::retrace(bool forward) {
    history.note({camera.target(), selectedZone});
    const std::optional<ViewHistory::Stop> stop = history.step(forward);
    if (!stop) return;
    selectedZone = stop->selected;
    if (stop->selected) select(*stop->selected);
    camera.restore(stop->window);
}

void Session::addMark() {
    const TimeRange view = camera.target().range();
    const Nanos moment = selectedMessage ? trace->messages[*selectedMessage].time : view.start + view.length() / 2;
    Bookmark mark{.time = {moment, moment}, .name = "Mark " + std::to_string(marks.size() + 1)};
    if (measured || area) {
        mark.time = measured ? *measured : area->time;
    } else if (selectedZone) {
        const Zone zone = trace->zone(*selectedZone);
        mark = {zone.range(), std::string(trace->name(zone.facts.site).substr(0, 200))};
    }
    const auto place = marks.insert(
        std::ranges::upper_bound(marks, mark.time.start, {}, [](const Bookmark& each) { return each.time.start; }),
        mark);
    requests.nameMark = place - marks.begin();
    requests.panels.emplace_back("marks");
}

bool Session::canReload() const {
    std::error_code ignored;
    return !files.files.empty() && std::ranges::none_of(files.files, [&](const FileSet::File& file) {
        return file.path == "-" || std::filesystem::is_fifo(file.path, ignored);
    });
}

void Session::findSite(SiteId site, RangeScope scope) {
    requests.search = {std::string(trace->name(site)), site, scope == RangeScope::Area ? RangeScope::Whole : scope};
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
    const Nanos offset = time - origin;
    return formatInstant(offset, offset % 1000 == 0 ? 1000 : 1);  // many traces count microseconds
}

}  // namespace zs::ui
