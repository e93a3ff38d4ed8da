#include "tests/support/fuzzing.h"

#include <thread>

#include "core/analysis/calls/call_tree.h"
#include "core/analysis/explain/outliers.h"
#include "core/analysis/find.h"
#include "core/analysis/findings.h"
#include "core/analysis/search.h"
#include "core/analysis/source/code_costs.h"
#include "core/analysis/statistics.h"
#include "core/builder/merge.h"
#include "core/formats/chrome/writer.h"
#include "core/formats/load.h"
#include "core/formats/tracy/wire/recording.h"
#include "core/sql/database.h"
#include "tests/support/saved.h"
#include "tests/support/tracy_file.h"
#include "tests/support/wire_script.h"
#include "ui/panels/links.h"
#include "ui/panels/panel.h"
#include "ui/timeline/lane_layout.h"

namespace zs::test {
namespace {

Trace loadBytes(std::string_view bytes) {
    MemorySource source(bytes);
    return loadTrace(source, {.chunkBytes = 1024});
}

Trace receiveBytes(std::string_view input) {
    const unsigned choice = input.empty() ? 0 : static_cast<unsigned char>(input[0]);
    // The six newest releases have a choice each; for the others, the length decides.
    const std::span protocols = tracy::wire::protocols();
    const tracy::wire::Protocol& protocol = protocols[choice == 255    ? 1
                                                      : choice % 8 < 6 ? choice % 8
                                                                       : input.size() % protocols.size()];
    input.remove_prefix(input.empty() ? 0 : 1);
    WireScript script(protocol.number, static_cast<std::uint8_t>(choice >> 3));
    // The events come again and again, so that the past is let go with all kinds of things open.
    std::string bytes = choice == 255 ? std::string(input) : script.raw(input).take();
    for (int again = 0; choice != 255 && input.size() % 3 == 0 && again < 3; ++again) bytes += script.raw(input).take();
    tracy::wire::Recording recording(protocol);
    recording.keep(input.size() % 2 == 0 ? std::optional<Nanos>(0) : std::nullopt);
    recording.watchFor({{{"", 1}}, {{"a", 1}}, "a"});
    try {
        recording.take(bytes);
    } catch (const Error&) {
        if (recording.welcome() == nullptr) throw;
    }
    if (recording.welcome() == nullptr) throw Error("no welcome");
    recording.takeToSend();
    const Trace early = recording.snapshot();
    computeStatistics(early);
    return recording.finish();
}

void analyse(const Trace& trace) {
    computeStatistics(trace);
    computeStatistics(trace, {trace.bounds.start + trace.bounds.length() / 2, trace.bounds.end});
    const ui::Outline outline(trace);
    const ui::Viewport view(ui::Camera(trace.bounds).window(), 0, 800);
    ui::LaneLayout layout;
    for (std::uint32_t lane = 0; lane < trace.lanes.size(); ++lane)
        layout.layOut(trace.lanes[lane], LaneId{lane}, view, {});
    for (const CallSource source : {CallSource::Time, CallSource::RunningTime})
        buildCallTree(trace, {.source = source});
    for (std::uint32_t set = 0; set < trace.sampleSets.size(); ++set)
        buildCallTree(trace, {CallSource::Samples, SampleSetId{set}});
}

void queryEverything(const Trace& trace) {
    sql::Database database(trace);
    for (const char* table :
         {"slice",        "args",       "track",       "counter",      "thread",
          "process",      "flow",       "sched",       "thread_state", "message",
          "frame",        "lock_event", "allocation",  "sample",       "call_chain",
          "crash",        "module",     "stack_frame", "call_stack",   "android_logs",
          "ftrace_event", "metadata",   "cpu",         "gpu",          "actual_frame_timeline_slice"}) {
        database.run(std::string("SELECT * FROM ") + table + " LIMIT 200", [](const sql::Rows& rows) {
            for (std::vector<sql::Value> row; rows.next(row);) {
            }
        });
    }
}

void showEverywhere(const std::shared_ptr<const Trace>& trace, ui::Interface& interface) {
    ui::Workspace& workspace = interface.workspace();
    workspace.show(trace, "fuzz");
    workspace.settings.timeline.onlyContended = false;
    workspace.settings.timeline.drawSampledZones = true;
    const auto draw = [&] {
        for (int round = 0; round < 2; ++round) {
            interface.frame(1);
            while (workspace.workers.collect(), interface.busy()) std::this_thread::yield();
        }
        return workspace.session != nullptr;
    };
    if (!trace->lanes.empty())
        workspace.session->selection.zone = ZoneId{static_cast<LaneId>(trace->lanes.size() / 2), 0};
    ui::findText(workspace.context(), "e");
    constexpr std::array<std::pair<const char*, const char*>, 5> kPanels{
        {{"zone", "messages"}, {"find", "statistics"}, {"explain", "flame"}, {"info", "memory"}, {"tracks", "busy"}}};
    float y = 60;
    for (const auto& [side, drawer] : kPanels) {
        workspace.panels.open(side);
        workspace.panels.open(drawer);
        interface.push(ui::MouseMoved{400, y += 70});
        if (!draw()) return;
        workspace.session->camera.zoom(0.3, 0.5);
    }
    workspace.close();
}

void useFully(const std::shared_ptr<const Trace>& trace, ui::Interface* interface) {
    searchTrace(*trace, "1");
    const Conventions conventions = findConventions(*trace);
    Explainer explainer(*trace, conventions);
    for (const Outlier& outlier : findOutliers(explainer.inquiry, 2)) explainer.explain(outlier.zone);
    for (const auto& set : allFrameSets(*trace, conventions)) explainer.explain(*set, set->worst().value_or(0));
    findingsOf(*trace, conventions, mainFrames(*trace, conventions), 2);
    queryEverything(*trace);
    for (const CodeFrame& frame : trace->stacks.frames()) {
        if (frame.line == 0) continue;
        codeCosts(*trace, usualQueryFor(*trace, frame.function), {frame.function}, {});
        break;
    }
    StringSink json;
    if (trace->hasTimes()) chrome::write(*trace, json);
    showEverywhere(trace, *interface);
}

}  // namespace

std::vector<std::string> fuzzTargets() {
    std::vector<std::string> names;
    for (const auto& folder : std::filesystem::directory_iterator("tests/data/fuzz"))
        names.push_back(folder.path().filename().string());
    std::ranges::sort(names);
    return names;
}

std::unique_ptr<ui::Interface> makeFuzzInterface() {
    auto interface = std::make_unique<ui::Interface>("", nullptr);
    // Only once: the fonts would be made anew for each strange character.
    interface->prepare({{1280, 900}});
    return interface;
}

bool exercise(std::string_view target, std::string_view input, ui::Interface* interface) {
    std::shared_ptr<const Trace> trace;
    try {
        trace = std::make_shared<const Trace>(
            target == "wire" ? receiveBytes(input)
                             : loadBytes(target == "tracy" ? packTracy(input) : std::string(input)));
    } catch (const Error&) {
        return false;
    }
    try {
        analyse(*trace);
        if (interface == nullptr) return true;
        useFully(trace, interface);
        if (trace->hasTimes())
            excerptOf(*trace, {.range = {trace->bounds.start + trace->bounds.length() / 2, trace->bounds.end}}, {});
        // What a reader has built must pass every check that a file's values get.
        if (trace->file == nullptr) saved(loadBytes(saved(*trace)));
    } catch (const Error&) {
        // Only a mapped file can turn out to be damaged after it has opened.
        if (trace->file == nullptr) throw;
        return false;
    }
    return true;
}

}  // namespace zs::test
