#include "ui/session.h"

#include "core/model/growth.h"
#include "core/platform/paths.h"

namespace zs::ui {

Session::Session(std::shared_ptr<const Trace> opened, std::string name)
    : trace(std::move(opened)),
      analysed(trace),
      title(std::move(name)),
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
    if (selection.zone) selection.zone = sameZoneIn(*trace, *earlier, *selection.zone);
    if (selection.message) selection.message = sameMessageIn(*trace, *earlier, *selection.message);
    outline.grow(*trace);
    camera.grow(trace->bounds);
    frameSets.grow(trace);
    if (keepsIds(*earlier, *trace)) return;
    ++edition.layout;
    history = {};
    scrollTarget.reset();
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
    selection.message = message;
    camera.centerOn(trace->messages[message].time);
    scrollTo(trace->messages[message].thread);
}

void Session::select(ZoneId zone) {
    selection.zone = zone;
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

void Session::retrace(bool forward) {
    history.note({camera.target(), selection});
    const std::optional<ViewHistory::Stop> stop = history.step(forward);
    if (!stop) return;
    selection = stop->selection;
    if (selection.zone) select(*selection.zone);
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
