#include <fmt/core.h>

#include <chrono>
#include <thread>

#include "app/gl_renderer.h"
#include "app/offscreen.h"
#include "app/trace_input.h"
#include "core/analysis/find.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/io/file_source.h"
#include "core/io/files.h"
#include "ui/panels/links.h"

namespace zs::app {
namespace {

ImVec2 parseSize(std::string_view text) {
    const std::size_t cross = text.find('x');
    const int width = parseWhole<int>(text.substr(0, cross)).value_or(0);
    const int height = cross == std::string_view::npos ? 0 : parseWhole<int>(text.substr(cross + 1)).value_or(0);
    if (std::min(width, height) < 200 || std::max(width, height) > 8192)
        throw UsageError("--size takes WIDTHxHEIGHT, each from 200 to 8192");
    return {static_cast<float>(width), static_cast<float>(height)};
}

std::string panelKeys() {
    std::string keys;
    for (const ui::PanelKind& kind : ui::panelKinds()) keys += fmt::format("{}, ", kind.key);
    return keys + "or none";
}

std::string shortenKeys() {
    std::string keys;
    for (const ShortenModeName& mode : kShortenModes) appendItem(keys, ", ", mode.key);
    return keys;
}

/// The longest zone of the names that match, or of all names.
std::optional<ZoneId> longestZone(const Trace& trace, const std::string& search, TimeRange range) {
    const Matches matches = findZones(trace, {.sites = findSites(trace, {.text = search}), .range = range});
    if (!matches.longest) return std::nullopt;
    return matches.longest->zone;
}

class RenderCommand final : public Command {
public:
    void declare(Flags& flags) override {
        input_.declareWithRange(flags);
        flags.required("-o,--output", output_, "The PNG file to write; - is standard output");
        flags.option("--size", "WxH", size_, "In pixels; 1920x1080 by default");
        flags.option("--scale", "FACTOR", scale_, "As on a HiDPI screen; 1 by default");
        flags.repeated("--panel", "NAME", panels_, "Show only these panels: " + panelKeys());
        flags.option("--find", "TEXT", find_, "Search for this in Find zone");
        flags.option("--sql", "SQL", query_, "Run this in the SQL panel");
        flags.option("--compare", "BASE", base_, "Compare with this trace");
        flags.flag("--light", light_, "The light theme");
        flags.option("--language", "NAME", language_, "Of the interface: en, or zh_CN");
        flags.option("--tracks", "WORDS", tracks_, "Only the tracks that match");
        flags.option("--shorten", "MODE", shorten_, "Zone names: " + shortenKeys());
    }

    void run(Console& console) override {
        const ui::Interface::Screen screen{parseSize(size_.value_or("1920x1080")),
                                           static_cast<float>(parseReal(scale_.value_or("1")).value_or(0))};
        if (!(screen.scale >= 0.5F && screen.scale <= 4)) throw UsageError("--scale takes a number from 0.5 to 4");
        checkOutput();
        ui::Interface interface({}, {});
        checkOptions();
        interface.workspace().show(std::make_shared<const Trace>(input_.load(console)),
                                   std::filesystem::path(input_.path()).filename().string());
        applyOptions(interface.workspace());
        aim(interface.workspace());

        const Offscreen picture(static_cast<int>(screen.size.x), static_cast<int>(screen.size.y));
        GlRenderer renderer(interface);
        ImDrawData* frame = nullptr;
        while (frame == nullptr || interface.wantsFrame() || interface.busy()) {
            if (interface.busy()) std::this_thread::sleep_for(std::chrono::milliseconds(2));
            frame = &renderer.build(screen, 1);
        }
        GlRenderer::draw(*frame);
        if (output_ == "-") console.out << GlRenderer::png(screen.size);
        else writeFileAtomically(output_, GlRenderer::png(screen.size), permissionsAfter(input_.path()));
    }

private:
    /// It replaces an earlier picture, and nothing else.
    void checkOutput() const {
        if (output_ == "-") return;
        if (isInput(output_, input_.path())) throw UsageError("the picture would overwrite the trace");
        if (!infoOf(output_).isRegular()) return;
        if (isReadOnly(output_)) throw Error(fmt::format("cannot write {}: it is read-only", output_));
        FileSource old(output_, {}, nullptr);
        if (const std::string_view head = old.peek(4); !head.empty() && !head.starts_with("\x89PNG"))
            throw Error(fmt::format("{} exists already, and is no PNG picture", output_));
    }

    void checkOptions() const {
        if (language_ && language_ != "en" && language_ != "zh_CN") throw UsageError("--language takes en or zh_CN");
        if (shorten_ && !parseShortenMode(*shorten_)) throw UsageError("--shorten takes " + shortenKeys());
        for (const std::string& key : panels_) {
            if (key != "none" && ui::findPanelKind(key) == nullptr) throw UsageError("--panel takes " + panelKeys());
        }
    }

    void applyOptions(ui::Workspace& workspace) const {
        if (shorten_) workspace.settings.timeline.shorten = parseShortenMode(*shorten_).value();
        workspace.settings.timeline.lightTheme = light_;
        workspace.session->outline.setFilter(tracks_.value_or(""));
        ui::Context context = workspace.context();
        workspace.settings.timeline.language = ui::languageOfLocale(language_.value_or(""));
        if (!panels_.empty() || query_ || base_) workspace.settings.side.panel.clear();
        if (!panels_.empty()) workspace.settings.drawer.panel.clear();
        if (find_) ui::findText(context, *find_);
        for (const std::string& key : panels_) {
            if (key != "none") workspace.panels.open(key);
        }
        if (query_) ui::runQuery(context, *query_);
        if (base_) ui::compareWith(context, *base_);
    }

    void aim(ui::Workspace& workspace) const {
        ui::Session& session = *workspace.session;
        const TimeRange range = input_.range(*session.trace);
        const TimeRange bounds = session.trace->bounds;
        if (range != kAllTime)
            session.camera.frame({std::min(range.start, bounds.end), std::min(range.end, bounds.end)}, 0);
        const std::string& side = workspace.settings.side.panel;
        if (side != "zone" && (side != "explain" || !find_)) return;
        if (const auto zone = longestZone(*session.trace, find_.value_or(""), range)) session.select(*zone);
    }

    TraceInput input_;
    std::string output_;
    std::optional<std::string> size_;
    std::optional<std::string> scale_;
    std::vector<std::string> panels_;
    std::optional<std::string> find_;
    bool light_ = false;
    std::optional<std::string> language_;
    std::optional<std::string> tracks_;
    std::optional<std::string> query_;
    std::optional<std::string> base_;
    std::optional<std::string> shorten_;
};

}  // namespace

std::unique_ptr<Command> makeRenderCommand() { return std::make_unique<RenderCommand>(); }

}  // namespace zs::app
