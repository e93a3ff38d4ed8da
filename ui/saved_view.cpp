#include "ui/saved_view.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "ui/stored_file.h"

namespace zs::ui {
namespace {

/// Raise it only for a change that older files must be migrated to. A new key needs none.
constexpr int kViewVersion = 1;

TimeRange shifted(TimeRange time, Nanos by) {
    const auto move = [&](Nanos end) { return std::clamp(addDurations(end, by), -kTimeLimit, kTimeLimit); };
    return {move(time.start), move(time.end)};
}

TimeRange rangeIn(const nlohmann::json& json) {
    const TimeRange time{json.at("from_ns"), json.at("to_ns")};
    if (time.start > time.end || !kAllTime.contains(time)) throw Error("not a range");
    return time;
}

std::vector<Bookmark> marksIn(const nlohmann::json& json) {
    std::vector<Bookmark> marks;
    for (const nlohmann::json& mark : json) marks.push_back({rangeIn(mark), mark.at("name"), mark.at("note")});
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
}

}  // namespace

SavedView SavedView::of(const Session& session) {
    const Nanos start = session.trace->bounds.start;
    SavedView view{.marks = session.marks,
                   .fileMarks = session.trace->marks,
                   .nodes = session.outline.changedStates(),
                   .queries = session.requests.pinQueries,
                   .alignment = session.files.alignment};
    if (session.camera.target() != session.camera.whole())
        view.window = shifted(session.camera.target().range(), -start);
    for (Bookmark& mark : view.marks) mark.time = shifted(mark.time, -start);
    for (Bookmark& mark : view.fileMarks) mark.time = shifted(mark.time, -start);
    for (const auto& track : session.pinned) view.queries.push_back(track->script);
    for (const FileSet::File& file : session.files.files) view.offsets.push_back(file.offset);
    if (std::ranges::count(view.offsets, 0) == std::ssize(view.offsets)) view.offsets.clear();
    return view;
}

void SavedView::keepTimes(Nanos earlier) {
    window.reset();
    for (Bookmark& mark : marks) mark.time = shifted(mark.time, earlier);
    for (Bookmark& mark : fileMarks) mark.time = shifted(mark.time, earlier);
}

void SavedView::join(const SavedView& theirs, Nanos length) {
    std::erase_if(marks, [&](const Bookmark& mark) {
        return mark.time.end < 0 || mark.time.start > length || std::ranges::count(theirs.marks, mark) > 0;
    });
    marks.insert(marks.end(), theirs.marks.begin(), theirs.marks.end());
    nodes.insert(theirs.nodes.begin(), theirs.nodes.end());
    for (const std::string& query : theirs.queries) {
        if (std::ranges::count(queries, query) == 0) queries.push_back(query);
    }
}

void SavedView::applyTo(Session& session) const {
    const Nanos start = session.trace->bounds.start;
    if (window) session.camera.frame(shifted(*window, start), 0);
    session.camera.arrive();
    session.marks = marks;
    for (Bookmark mark : session.trace->marks) {
        mark.time = shifted(mark.time, -start);
        if (std::ranges::count(marks, mark) + std::ranges::count(fileMarks, mark) == 0) session.marks.push_back(mark);
    }
    for (Bookmark& mark : session.marks) mark.time = shifted(mark.time, start);
    std::ranges::stable_sort(session.marks, {}, [](const Bookmark& mark) { return mark.time.start; });
    session.outline.restore(nodes);
    session.requests.pinQueries = queries;
}

std::filesystem::path savedViewFile(const std::filesystem::path& folder, const FileSet& set) {
    std::uint64_t hash = 0;
    for (const FileSet::File& file : set.files) {
        std::error_code failed;
        const std::filesystem::path path = std::filesystem::canonical(file.path, failed);
        if (file.path == "-" || !std::filesystem::is_regular_file(path, failed)) return {};
        hash = hashText(path.string(), hash);
    }
    return folder.empty() || set.files.empty() ? std::filesystem::path() : folder / fmt::format("{:016x}.json", hash);
}

SavedView loadView(const std::filesystem::path& file) {
    SavedView view;
    readStored(file, kViewVersion, "marks and view of this trace", [&](const nlohmann::json& json) {
        if (json.contains("window")) view.window = rangeIn(json["window"]);
        view.marks = marksIn(json.at("marks"));
        if (json.contains("file_marks")) view.fileMarks = marksIn(json["file_marks"]);
        for (const auto& entry : json.at("tracks").items())
            forEachNodeKey(view.nodes[entry.key()],
                           [&](const char* key, auto& value) { value = entry.value().value(key, value); });
        view.queries = json.at("pinned_queries");
        view.alignment = json.at("alignment") == "start" ? Alignment::Start : Alignment::Clock;
        for (const Nanos offset : json.at("offsets_ns"))
            view.offsets.push_back(std::clamp(offset, -kTimeLimit, kTimeLimit));
    });
    return view;
}

void saveView(const SavedView& view, const FileSet& set, const std::filesystem::path& file) {
    nlohmann::json json{{"marks", jsonOf(view.marks)},
                        {"file_marks", jsonOf(view.fileMarks)},
                        {"tracks", nlohmann::json::object()},
                        {"pinned_queries", view.queries},
                        {"alignment", view.alignment == Alignment::Start ? "start" : "clock"},
                        {"offsets_ns", view.offsets}};
    for (const FileSet::File& each : set.files)
        json["files"].push_back(std::filesystem::absolute(each.path).string());  // for whoever reads it
    if (view.window) json["window"] = {{"from_ns", view.window->start}, {"to_ns", view.window->end}};
    for (const auto& [key, state] : view.nodes)
        forEachNodeKey(state,
                       [&, &node = json["tracks"][key]](const char* name, const auto& value) { node[name] = value; });
    writeStored(file, kViewVersion, std::move(json));
}

}  // namespace zs::ui
