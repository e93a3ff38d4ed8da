#include "core/formats/perfetto/frame_timeline.h"

#include "core/base/hash.h"
#include "core/base/text.h"

namespace zs::perfetto {
namespace {

// The words are Perfetto's, because queries compare with them.
constexpr std::array kPresentTypes{"Unspecified Present", "On-time Present", "Late Present",
                                   "Early Present",       "Dropped Frame",   "Unknown Present"};
constexpr std::array kPredictionTypes{"Unspecified Prediction", "Valid Prediction", "Expired Prediction",
                                      "Unknown Prediction"};
constexpr std::array kJankSeverities{"Unknown", "None", "Partial", "Full"};
/// By bit.
constexpr std::array kJankTypes{"None",
                                "SurfaceFlinger Scheduling",
                                "Prediction Error",
                                "Display HAL",
                                "SurfaceFlinger CPU Deadline Missed",
                                "SurfaceFlinger GPU Deadline Missed",
                                "App Deadline Missed",
                                "Buffer Stuffing",
                                "Unknown Jank",
                                "SurfaceFlinger Stuffing",
                                "Dropped Frame",
                                "Non Animating",
                                "App Resynced Jitter",
                                "Display not ON",
                                "ModeChange in progress",
                                "PowerModeChange in progress"};

std::string jankText(std::uint64_t bits) {
    std::string text;
    for (std::size_t bit = 0; bit < kJankTypes.size(); ++bit) {
        if ((bits >> bit & 1) != 0) appendItem(text, ", ", kJankTypes[bit]);
    }
    return text.empty() ? "Unspecified" : text;
}

struct Verdict {
    const char* tag;
    std::uint32_t color;
};

Verdict verdictOn(std::uint64_t jank, bool isSurface, bool dropped) {
    constexpr std::uint64_t kAppsFault = 0x1140;
    constexpr std::uint64_t kCompositorsFault = 0x3E;
    if (jank == 0) return {"Unspecified", 0x6B7385};
    if ((jank & (isSurface ? kAppsFault : kCompositorsFault)) != 0) return {"Self Jank", 0xD9453B};
    if (isSurface && (jank & kCompositorsFault) != 0) return {"Other Jank", 0xD9A62B};
    if (isSurface && jank == 0x80) return {"Buffer Stuffing", 0x8DB54A};
    if (jank == 0x200) return {"SurfaceFlinger Stuffing", 0x8DB54A};
    if (isSurface ? dropped : jank == 0x400) return {"Dropped Frame", 0x4A86D9};
    if (jank == 0x800 || jank == 0x2000 || jank == 0x8000) return {"Non-perceivable Jank", 0x6B7385};
    return {"No Jank", 0x3D9A5F};
}

}  // namespace

void FrameTimeline::read(std::string_view event) {
    const std::optional<Nanos> time = context_.requiredTime();
    if (!time) return;
    forEachField(event, [&](const Field& field) {
        const bool isActual =
            field.id == pb::FrameEvent::ActualDisplayFrameStart || field.id == pb::FrameEvent::ActualSurfaceFrameStart;
        if (field.id < pb::FrameEvent::FrameEnd)
            return readStart(field.bytes, isActual, field.id >= pb::FrameEvent::ExpectedSurfaceFrameStart, *time);
        if (field.id == pb::FrameEvent::FrameEnd)
            context_.recording.at(*time, [this, cookie = fieldOf<pb::FrameEnd::Cookie>(field.bytes).integer(), time,
                                          offset = context_.offset](system::Tasks&) { end(cookie, *time, offset); });
    });
}

void FrameTimeline::readStart(std::string_view start, bool isActual, bool isSurface, Nanos time) {
    TraceBuilder& builder = context_.builder;
    // An expected frame has the first few fields of an actual one.
    const auto fields = fieldsOf<pb::SurfaceFrame::JankSeverityType>(start);
    const auto either = [&](std::size_t ofSurface, std::size_t ofDisplay) {
        return fields[isSurface ? ofSurface : ofDisplay];
    };
    std::vector<Arg> args;
    const auto add = [&](std::string_view key, ArgValue value) { args.push_back({builder.intern(key), value}); };
    const auto text = [&](std::string_view words) { return ArgValue::ofText(context_.intern(words)); };
    const auto choice = [&](const auto& names, const Field& field) {
        return text(names[field.number < names.size() ? field.number : 0]);
    };
    const std::int64_t token = either(pb::SurfaceFrame::Token, pb::DisplayFrame::Token).integer();
    if (isSurface) add("Surface frame token", ArgValue::ofInt(token));
    const std::int64_t displayToken = either(pb::SurfaceFrame::DisplayFrameToken, pb::DisplayFrame::Token).integer();
    add("Display frame token", ArgValue::ofInt(displayToken));
    if (isSurface) add("Layer name", text(fields[pb::SurfaceFrame::LayerName].bytes));

    ZoneNote note{.label = builder.site(Site{.name = builder.intern(std::to_string(token)), .kind = SiteKind::Label}),
                  .color = Color::fromRgb(0x4B5670)};
    if (isActual) {
        constexpr std::uint64_t kDropped = 4;
        const Field present = either(pb::SurfaceFrame::PresentType, pb::DisplayFrame::PresentType);
        const std::uint64_t jank = either(pb::SurfaceFrame::JankType, pb::DisplayFrame::JankType).number;
        const Verdict verdict = verdictOn(jank, isSurface, present.number == kDropped);
        note.color = Color::fromRgb(verdict.color);
        add("Jank type", text(jankText(jank)));
        add("Jank tag", text(verdict.tag));
        // Older versions of Android write no severity.
        const Field severity = either(pb::SurfaceFrame::JankSeverityType, pb::DisplayFrame::JankSeverityType);
        add("Jank severity type", !severity && jank == 1 ? text("None") : choice(kJankSeverities, severity));
        add("Present type", choice(kPresentTypes, present));
        add("On time finish",
            ArgValue::ofInt(either(pb::SurfaceFrame::OnTimeFinish, pb::DisplayFrame::OnTimeFinish).integer()));
        add("GPU composition",
            ArgValue::ofInt(either(pb::SurfaceFrame::GpuComposition, pb::DisplayFrame::GpuComposition).integer()));
        add("Prediction type",
            choice(kPredictionTypes, either(pb::SurfaceFrame::PredictionType, pb::DisplayFrame::PredictionType)));
    }
    const StagedEvent zone{.time = time,
                           .facts = {.site = builder.site(builder.intern(isActual ? "Actual frame" : "Expected frame")),
                                     .note = builder.note(note),
                                     .args = context_.trace.args.add(args)},
                           .offset = context_.offset};
    const std::int64_t cookie = either(pb::SurfaceFrame::Cookie, pb::DisplayFrame::Cookie).integer();
    const std::int64_t pid = context_.recording.idOf(either(pb::SurfaceFrame::Pid, pb::DisplayFrame::Pid).int32());
    context_.recording.at(time, [=, this](system::Tasks& tasks) {
        const ProcessId process = tasks.process(pid);
        const auto [track, isNew] = tracks_.try_emplace({process, isActual});
        if (isNew)
            track->second =
                context_.builder.addTrack(isActual ? TrackKind::ActualFrames : TrackKind::ExpectedFrames, process,
                                          context_.builder.intern(isActual ? "Actual Timeline" : "Expected Timeline"));
        const FlowPoint point{.time = time,
                              .offset = zone.offset,
                              .track = track->second,
                              .site = zone.facts.site,
                              .binding = FlowPoint::Binding::Own,
                              .isLink = true,
                              .args = zone.facts.args};
        if (isActual && isSurface) surfaceFrames_.emplace_back(displayToken, point);
        else if (isActual) displayFrames_[displayToken] = point;
        // Each of an app's layers is sent the same expectation.
        const bool repeats = isSurface && !isActual && !expected_.emplace(process, token).second;
        leaveUnfinished(std::exchange(open_[cookie], {zone, repeats ? TrackId::None : track->second}));
    });
}

void FrameTimeline::end(std::int64_t cookie, Nanos time, std::uint64_t offset) {
    const auto entry = open_.extract(cookie);
    if (!entry) return context_.trace.problems.report(problem::kStrayEnd, offset);
    Open& frame = entry.mapped();
    frame.zone.duration = time - frame.zone.time;
    if (frame.track != TrackId::None) context_.builder.stage(frame.track, frame.zone);
}

void FrameTimeline::leaveUnfinished(Open frame) {
    if (frame.track == TrackId::None) return;
    context_.trace.problems.report(problem::kUnfinishedZone, frame.zone.offset);
    frame.zone.kind = StagedEvent::Kind::Unfinished;
    context_.builder.stage(frame.track, frame.zone);
}

void FrameTimeline::finish() {
    for (const auto& entry : open_) leaveUnfinished(entry.second);
    std::uint64_t count = 0;
    for (auto [token, surface] : surfaceFrames_) {
        const auto shown = displayFrames_.find(token);
        if (shown == displayFrames_.end()) continue;  // it was dropped, or the recording ended first
        FlowPoint display = shown->second;
        display.role = FlowPoint::Role::Last;
        display.key = surface.key = hashText("frame", ++count);
        context_.builder.addFlowPoint(surface);
        context_.builder.addFlowPoint(display);
    }
}

}  // namespace zs::perfetto
