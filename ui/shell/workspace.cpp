#include "ui/shell/workspace.h"

#include <algorithm>

#include "core/analysis/find.h"
#include "core/analysis/frames.h"
#include "core/base/error.h"
#include "core/formats/load.h"

namespace zs::ui {

Workspace::Workspace(std::filesystem::path settingsFile, std::function<void()> wake)
    : workers(std::move(wake)), settingsFile_(std::move(settingsFile)) {
    try {
        if (!settingsFile_.empty()) saved_ = settings = loadSettings(settingsFile_);
    } catch (const Error& error) {
        notice = error.what();
    }
}

void Workspace::open(const std::filesystem::path& file) {
    load_ = std::make_unique<Loading>();
    load_->file = file;
    load_->shown = {file == "-" ? "standard input" : file.filename().string(), std::make_shared<LoadProgress>()};
}

void Workspace::show(std::shared_ptr<const Trace> trace, std::string title) {
    adopt(std::make_shared<Session>(std::move(trace), std::move(title)));
}

void Workspace::adopt(std::shared_ptr<Session> opened) {
    session = std::move(opened);
    work_ = std::make_unique<SessionWork>();
    if (!session) return;
    // A drawer that would be empty for this trace shows what every trace has.
    const Trace& trace = *session->trace;
    std::string& drawer = settings.drawer.panel;
    const bool hasMessages =
        std::ranges::any_of(trace.messages, [](const Message& message) { return message.severity >= Severity::Info; });
    if ((drawer == "messages" && !hasMessages) || (drawer == "memory" && trace.memoryPools.empty()))
        drawer = "statistics";
    if (trace.hasOnlyTotals()) drawer = "flame";
    if (trace.info.crash) openPanel("info");
}

void Workspace::openPanel(std::string_view key) { dock(findPanelKind(key)->dock).panel = key; }

void Workspace::togglePanel(std::string_view key) {
    std::string& shown = dock(findPanelKind(key)->dock).panel;
    shown = shown == key ? "" : key;
}

void Workspace::update() {
    if (load_) updateLoad();
    if (!session) return;
    for (const std::string& key : std::exchange(session->requests.panels, {})) openPanel(key);
    updateHighlight();
    updateFrames();
}

void Workspace::updateLoad() {
    const auto loaded = load_->result.get(
        workers, true, [file = load_->file, shown = load_->shown](bool /*key*/, const std::stop_token& stop) {
            auto trace =
                std::make_shared<const Trace>(loadTraceFile(file, {.stop = stop, .progress = shown.progress.get()}));
            return std::make_shared<Session>(std::move(trace), shown.title);
        });
    if (!load_->result.current()) return;
    if (loaded) {
        adopt(*loaded);
        if (load_->file != "-") settings.noteOpened(load_->file);
        if (std::exchange(loadFailed_, false)) notice.clear();
    } else {
        notice = load_->result.error();
        loadFailed_ = true;
    }
    load_.reset();
}

void Workspace::updateHighlight() {
    Highlight& highlight = session->highlight;
    if (!highlight.argument) return;
    const auto& zones = work_->sameValue.get(workers, *highlight.argument,
                                             [trace = session->trace](const Arg& arg, const std::stop_token& stop) {
                                                 return zonesWithArg(*trace, arg, stop);
                                             });
    if (work_->sameValue.current()) highlight.zones = zones;
}

void Workspace::updateFrames() {
    std::optional<SiteId>& site = session->requests.framesFrom;
    if (!site) return;
    const auto& frames =
        work_->frames.get(workers, *site, [trace = session->trace](SiteId from, const std::stop_token& stop) {
            return framesFromZones(*trace, from, stop);
        });
    if (!work_->frames.current()) return;
    if (frames && !(*frames)->frames.empty()) session->frameSets.add(*frames);
    else notice = frames ? "no zone of that name has ended, so there are no frames to make" : work_->frames.error();
    settings.timeline.drawFrameBars = true;
    site.reset();
}

void Workspace::saveSettings() {
    if (settingsFile_.empty() || settings == saved_) return;
    saved_ = settings;
    try {
        ui::saveSettings(settings, settingsFile_);
    } catch (const Error& error) {
        notice = std::string("settings will not be remembered: ") + error.what();
        settingsFile_.clear();
    }
}

}  // namespace zs::ui
