#include "ui/saved_view.h"

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "ui/stored_file.h"

namespace zs::ui {
namespace {

/// Raise it only for a change that older files must be migrated to. A new key needs none.
constexpr int kViewVersion = 2;

TimeRange shifted(TimeRange time, Nanos by) {
    const auto move = [&](Nanos end) { return std::clamp(addDurations(end, by), -kTimeLimit, kTimeLimit); };
    return {move(time.start), move(time.end)};
}

TimeRange rangeIn(const nlohmann::json& json) {
    const TimeRange time{json.at("from_ns"), json.at("to_ns")};
    if (time.start > time.end || !kAllTime.contains(time)) throw Error("not a range");
    return time;
}

std::vector<Bookmark> marksIn(const nlohmann::json& json, Nanos origin) {
    std::vector<Bookmark> marks;
    for (const nlohmann::json& mark : json)
        marks.push_back({shifted(rangeIn(mark), origin), mark.at("name"), mark.at("note")});
    return marks;
}

nlohmann::json jsonOf(const std::vector<Bookmark>& marks) {
    nlohmann::json json = nlohmann::json::array();
    for (const Bookmark& mark : marks)
        json.push_back(
            {{"from_ns", mark.time.start}, {"to_ns", mark.time.end}, {"name", mark.name}, {"note", mark.note}});
    return json;
}

/// These keys are stored on users' disks and never change.
template <class AnyState, class Visitor>
void forEachNodeKey(AnyState& state, Visitor visit) {
    visit("collapsed", state.collapsed);
    visit("hidden", state.hidden);
    visit("pinned", state.pinned);
    visit("flips_sampled_zones", state.flipsSampledZones);
    visit("depth_limit", state.depthLimit);
    visit("height", state.height);
    visit("rank", state.rank);
    visit("lifted", state.lifted);
    visit("scale", state.scale.kind);
    visit("scale_low", state.scale.low);
    visit("scale_high", state.scale.high);
}

}  // namespace

SavedView SavedView::of(const Session& session) {
    const Nanos start = session.trace->bounds.start;
    SavedView view{.marks = session.marks,
                   .fileMarks = session.trace->marks,
                   .nodes = session.outline.changedStates(),
                   .queries = session.queriesToPin,
                   .alignment = session.files.alignment};
    if (session.camera.target() != session.camera.home())
        view.window = shifted(session.camera.target().range(), -start);
    for (const auto& track : session.pinned) view.queries.push_back(track->script);
    for (const FileSet::File& file : session.files.files) view.offsets.push_back(file.offset);
    if (std::ranges::count(view.offsets, 0) == std::ssize(view.offsets)) view.offsets.clear();
    return view;
}

void SavedView::takeFileMarks(const std::vector<Bookmark>& inFile) {
    for (const Bookmark& mark : inFile) {
        if (std::ranges::count(marks, mark) + std::ranges::count(fileMarks, mark) == 0) marks.push_back(mark);
    }
    fileMarks = inFile;
    std::ranges::stable_sort(marks, {}, [](const Bookmark& mark) { return mark.time.start; });
}

void SavedView::join(const SavedView& theirs) {
    applyListChanges(marks, {}, theirs.marks);
    applyListChanges(fileMarks, {}, theirs.fileMarks);
    applyListChanges(queries, {}, theirs.queries);
    nodes.insert(theirs.nodes.begin(), theirs.nodes.end());
}

void SavedView::applyChanges(const SavedView& before, const SavedView& now) {
    takeFileMarks(now.fileMarks);
    applyListChanges(marks, before.marks, now.marks);
    applyListChanges(queries, before.queries, now.queries);
    for (const auto& [key, state] : before.nodes) {
        if (!now.nodes.contains(key)) nodes.erase(key);
    }
    for (const auto& [key, state] : now.nodes) {
        if (!before.nodes.contains(key) || before.nodes.at(key) != state) nodes[key] = state;
    }
    if (before.window != now.window) window = now.window;
    if (before.alignment != now.alignment) alignment = now.alignment;
    if (before.offsets != now.offsets) offsets = now.offsets;
}

void SavedView::applyTo(Session& session) const {
    if (window) session.camera.frame(shifted(*window, session.trace->bounds.start), 0);
    session.camera.arrive();
    SavedView whole = *this;
    whole.takeFileMarks(session.trace->marks);
    session.marks = std::move(whole.marks);
    session.outline.restore(nodes);
    session.queriesToPin = queries;
}

std::optional<SavedView> loadView(const std::filesystem::path& file, Nanos traceStart) {
    std::optional<SavedView> found;
    readStored(file, kViewVersion, "marks and view of this trace", [&](const nlohmann::json& json) {
        SavedView& view = found.emplace();
        const Nanos origin = json.at("version") == 1 ? traceStart : 0;
        if (json.contains("window")) view.window = rangeIn(json["window"]);
        view.marks = marksIn(json.at("marks"), origin);
        if (json.contains("file_marks")) view.fileMarks = marksIn(json["file_marks"], origin);
        for (const auto& entry : json.at("tracks").items())
            forEachNodeKey(view.nodes[entry.key()],
                           [&](const char* key, auto& value) { value = entry.value().value(key, value); });
        view.queries = json.at("pinned_queries");
        view.alignment = json.at("alignment") == "start" ? Alignment::Start : Alignment::Clock;
        for (const Nanos offset : json.at("offsets_ns"))
            view.offsets.push_back(std::clamp(offset, -kTimeLimit, kTimeLimit));
    });
    return found;
}

void saveView(const SavedView& view, std::span<const std::filesystem::path> traces, const std::filesystem::path& file) {
    nlohmann::json json{{"marks", jsonOf(view.marks)},
                        {"file_marks", jsonOf(view.fileMarks)},
                        {"tracks", nlohmann::json::object()},
                        {"pinned_queries", view.queries},
                        {"alignment", view.alignment == Alignment::Start ? "start" : "clock"},
                        {"offsets_ns", view.offsets}};
    for (const std::filesystem::path& trace : traces) json["files"].push_back(trace.string());  // for whoever reads it
    if (view.window) json["window"] = {{"from_ns", view.window->start}, {"to_ns", view.window->end}};
    for (const auto& [key, state] : view.nodes)
        forEachNodeKey(state,
                       [&, &node = json["tracks"][key]](const char* name, const auto& value) { node[name] = value; });
    writeStored(file, kViewVersion, std::move(json));
}

}  // namespace zs::ui
