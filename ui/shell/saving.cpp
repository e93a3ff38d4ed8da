#include <fmt/chrono.h>
#include <fmt/format.h>

#include "core/base/units.h"
#include "core/formats/save.h"
#include "core/io/files.h"
#include "ui/shell/bars.h"
#include "ui/shell/dialogs.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/exports.h"

namespace zs::ui {
namespace {

/// The first file's name with its extensions replaced; beside that file, if the user may write there.
std::filesystem::path zscopeNameFor(const FileSet& set) {
    if (set.files.empty() || set.files[0].path == "-") return "trace.zscope";
    std::filesystem::path path = absolutePath(set.files[0].path);
    if (path.extension() == ".gz" || path.extension() == ".zst") path.replace_extension();
    path.replace_extension(".zscope");
    return canWriteIn(path.parent_path()) ? path : path.filename();
}

/// The program chose its name, so only plain characters reach a path.
std::filesystem::path captureNameFor(std::string program) {
    std::ranges::replace_if(program, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
    return fmt::format("{}-{:%Y%m%d-%H%M%S}.zscope", program, fmt::localtime(std::time(nullptr)));
}

/// What the user has hidden or filtered away.
Excerpt withoutHiddenTracks(const Session& session) {
    const Outline& outline = session.outline;
    Excerpt excerpt;
    std::vector<bool> shown;
    std::vector<bool> pinned;
    for (std::uint32_t index = 0; index < outline.nodes().size(); ++index) {
        const OutlineNode& node = outline.nodes()[index];
        const bool isTop = node.level == 0;
        pinned.push_back(node.pinned || (!isTop && pinned[node.parent]));
        shown.push_back(node.pinned || (!node.hidden && (isTop || shown[node.parent]) &&
                                        (pinned.back() || outline.passesFilter(index))));
    }
    // Some tracks have no heading, such as threads that did nothing. They go with the hidden ones.
    if (std::ranges::count(shown, false) == 0) return excerpt;
    for (std::uint32_t id = 0; id < session.trace->tracks.size(); ++id) excerpt.hiddenTracks.insert(TrackId{id});
    for (std::uint32_t index = 0; index < shown.size(); ++index) {
        const OutlineNode& node = outline.nodes()[index];
        if (node.kind == OutlineNode::Kind::Track && shown[index]) excerpt.hiddenTracks.erase(TrackId{node.subject});
        if (node.kind == OutlineNode::Kind::Counter && !shown[index])
            excerpt.hiddenCounters.insert(CounterId{node.subject});
        if (node.kind == OutlineNode::Kind::Cpus && !shown[index]) excerpt.hidesCores = true;
    }
    return excerpt;
}

/// What the dialog offers, and what is chosen. The choice is fixed while the file is written.
struct SaveChoice {
    void draw() {
        if (radio(tr("Whole trace"), range == kAllTime)) range = kAllTime;
        for (const auto& [label, offered] :
             {std::pair(tr("Visible range"), visible), std::pair(tr("Measured range"), measured)}) {
            if (!offered) continue;
            ImGui::SameLine(0, px(14));
            if (radio(label, range == offered,
                      tr("Zones that reach into it keep their times. The file names nothing else")))
                range = *offered;
        }
        if (shownTracks != Excerpt()) checkbox(tr("Only the visible tracks"), onlyShown);
        checkbox(tr("Compress a .zscope file"), compresses, tr("Smaller, to send. It still opens at once"));
        paragraph(tr("A .zscope file keeps everything, your marks too, and opens at once. For Tracy, end the name in "
                     ".tracy; for Chrome JSON, in "
                     ".json or .json.gz; for pprof, in .pb.gz; for folded stacks, in .folded."),
                  color::kMuted);
    }
    [[nodiscard]] Excerpt excerpt() const {
        Excerpt chosen = onlyShown ? shownTracks : Excerpt();
        chosen.range = range;
        return chosen;
    }

    std::optional<TimeRange> visible;
    std::optional<TimeRange> measured;
    Excerpt shownTracks;
    TimeRange range = kAllTime;
    bool onlyShown = false;
    bool compresses = false;
};

}  // namespace

void askToSave(Workspace& workspace) {
    const Session& session = *workspace.session;
    if (session.shareOfFile) {
        workspace.notice = tr("this is only the start of the trace; save it once it has loaded");
        return;
    }
    const auto choice = std::make_shared<SaveChoice>();
    choice->compresses = session.trace->file && session.trace->file->isPacked();
    if (session.trace->hasTimes()) {
        if (session.camera.target() != session.camera.whole()) choice->visible = session.camera.target().range();
        choice->measured = session.selection.range();
        choice->shownTracks = withoutHiddenTracks(session);
    }
    const auto write = [choice, trace = session.trace, marks = session.marks, most = session.files.permissions()](
                           const std::filesystem::path& target, const std::stop_token& stop, Progress& progress) {
        const SaveReport report = saveTrace(*trace, target,
                                            {.stop = stop,
                                             .progress = &progress,
                                             .part = [&](const Trace&) { return choice->excerpt(); },
                                             .marks = marks,
                                             .output = {.most = most},
                                             .compresses = choice->compresses && target.extension() == ".zscope"});
        return report.leftOut.empty() ? ""
                                      : tr("Saved. {} has no place for {}.", report.format,
                                           fmt::to_string(fmt::join(report.leftOut, ", ")));
    };
    const auto saved = [&workspace, choice, trace = session.trace,
                        own = std::weak_ptr(workspace.session)](const std::filesystem::path& target) {
        if (workspace.capture && choice->excerpt() == Excerpt() && target.extension() == ".zscope")
            workspace.capture->noteSaved(trace);
        if (own.lock() == workspace.session && workspace.session && workspace.session->files.contains(target))
            workspace.reload(workspace.session->files);
    };
    // Saving a whole .zscope file over itself loses nothing, and is how its marks are changed.
    const auto losesNothing = [choice, isSaved = session.trace->file != nullptr] {
        return isSaved && choice->excerpt() == Excerpt();
    };
    Exports::get().save.open({tr("Save the trace"),
                              workspace.capture ? captureNameFor(session.title) : zscopeNameFor(session.files), write,
                              [choice] { choice->draw(); }, saved, losesNothing});
}

void drawConvertOffer(Workspace& workspace, Rect& rest) {
    if (!workspace.oversized) return;
    const Workspace::Oversized waiting = *workspace.oversized;
    beginOfferBar("convert offer", rest);
    text(tr("{} may need {} of memory, and {} is free.", waiting.files.title(), formatBytes(waiting.needed),
            formatBytes(waiting.available)));
    ImGui::SameLine();
    const bool converts =
        button("", tr("Convert it first"), tr("A .zscope file of any size opens at once, in little memory"), Look::On);
    ImGui::SameLine();
    const bool opens = button("", tr("Open it anyway"));
    ImGui::SameLine();
    if (button("", tr("Cancel"), {}, Look::Flat) || converts || opens) workspace.oversized.reset();
    ImGui::EndChild();
    if (opens) workspace.openAsItIs(waiting.files);
    if (!converts) return;
    const auto convert = [files = waiting.files, views = workspace.views()](
                             const std::filesystem::path& target, const std::stop_token& stop, Progress& progress) {
        if (target.extension() != ".zscope") throw Error(tr("The name must end in .zscope."));
        convertWithMarks(files, target, {stop, &progress}, views);
        return std::string();
    };
    Exports::get().save.open({tr("Convert and open"), zscopeNameFor(waiting.files), convert, nullptr,
                              [&workspace](const std::filesystem::path& target) { workspace.open(target); }});
}

}  // namespace zs::ui
