#include "ui/session.h"

#include "core/model/growth.h"
#include "core/platform/paths.h"

namespace zs::ui {

Session::Session(std::shared_ptr<const Trace> opened, std::string name)
    : trace(std::move(opened)),
      analysed(trace),
      title(std::move(name)),
      outline(*trace),
      bulk(trace->isGrowing ? Bulk{trace->bounds} : findBulk(*trace)),
      camera(trace->bounds, bulk.time),
      frameSets(trace),
      marks(trace->marks) {
    if (!trace->file && !trace->isGrowing) adopt(std::make_shared<Conventions>(findConventions(*trace)));
    if (!trace->info.excerpt) return;
    camera.frame(*trace->info.excerpt, 0);
    camera.arrive();
}

void Session::grow(std::shared_ptr<const Trace> later) {
    const std::shared_ptr<const Trace> earlier = std::exchange(trace, std::move(later));
    if (selection.zone) selection.zone = sameZoneIn(*trace, *earlier, *selection.zone);
    if (selection.message) selection.message = sameMessageIn(*trace, *earlier, *selection.message);
    if (selection.spot &&
        timeOf(*earlier, *selection.spot).value_or(kAllTime).start != spotTime().value_or(TimeRange()).start)
        selection.spot.reset();
    outline.grow(*trace);
    bulk = {trace->bounds};
    camera.grow(trace->bounds);
    frameSets.grow(trace);
    lacksConventions = true;
    if (keepsIds(*earlier, *trace)) return;
    conventions = std::make_shared<Conventions>();
    path.reset();
    ++edition.layout;
    history = {};
    selection.spot.reset();
    zonesInBars.reset();
    scrollTarget.reset();
    refresh();
}

void Session::adopt(std::shared_ptr<const Conventions> found) {
    conventions = std::move(found);
    lacksConventions = false;
    frameSets.offer(conventions->frames);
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
    selection.message = message;
    selection.spot.reset();
    camera.centerOn(trace->messages[message].time);
    scrollTo(trace->messages[message].thread);
}

void Session::select(ZoneId zone) {
    selection.zone = zone;
    selection.spot.reset();
    scrollTarget = {trace->lane(zone.lane).track(), zone.lane};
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

void Session::follow(const Place& place) {
    selection.pick(place);
    if (selection.zone) return show(*selection.zone);
    if (selection.message) return goTo(*selection.message);
    const Spot& spot = std::get<Spot>(place);
    if (spot.thread != TrackId::None) scrollTo(spot.thread);
    if (spot.kind == Spot::Kind::CoreSlice) scrollTarget = {.heading = 0};  // the cores are the first node
    const TimeRange view = camera.target().range();
    const TimeRange time = spotTime().value_or(view);
    if (time.end < view.start || time.start > view.end) camera.centerOn(time.start);
}

Nanos Session::origin() const {
    constexpr Nanos kDay = 86'400'000'000'000;
    return bulk.time.start - trace->bounds.start > kDay ? bulk.time.start : trace->bounds.start;
}

void Session::retrace(bool forward) {
    history.note({camera.target(), selection});
    const std::optional<ViewHistory::Stop> stop = history.step(forward);
    if (!stop) return;
    selection = stop->selection;
    if (!spotTime()) selection.spot.reset();
    if (selection.spot) follow(Spot(*selection.spot));
    else if (selection.zone) select(*selection.zone);
    camera.restore(stop->window);
}

Filter Session::filter() const {
    const std::array ranges{kAllTime, camera.target().range(), selection.measured.value_or(kAllTime), selection.area};
    return {trace->hasTimes() ? ranges[raw(selection.scope)] : kAllTime, selection.hidden};
}

bool Session::canReload() const {
    return !files.files.empty() && std::ranges::none_of(files.files, [&](const FileSet::File& file) {
        return file.path == "-" || infoOf(file.path).kind == FileKind::Pipe;
    });
}

}  // namespace zs::ui
