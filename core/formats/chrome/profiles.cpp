#include "core/formats/chrome/profiles.h"

namespace zs::chrome {

void Profiles::add(const Batch& batch, const Event& event, TrackId thread) {
    const std::string_view name = batch.text(event.name).value;
    const std::string id =
        name == "CpuProfile" ? std::to_string(event.offset) : std::string(batch.text(event.id).value);
    Profile& profile = profiles_[{builder_.trace().track(thread).process, id}];
    V8Profile& data = profile.data;
    if (name != "ProfileChunk" || profile.thread == TrackId::None) {
        profile.thread = thread;
        data.start = event.time;
    }
    while (data.lines.size() < data.nodeIds.size()) data.lines.push(0);

    const auto keyOf = [&](PathId path) { return batch.text(batch.path(path).key).value; };
    const auto above = [&](PathId path) { return batch.path(path).parent; };
    std::optional<PathId> lastNode;
    const auto nodeAt = [&](PathId element) -> V8Profile::Node& {
        return std::exchange(lastNode, element) == element ? data.nodes.back() : data.nodes.emplace_back();
    };
    for (const BatchArg& arg : batch.argsOf(event)) {
        const std::string_view key = keyOf(arg.path);
        const PathId parent = above(arg.path);
        const std::string_view list = keyOf(parent);
        const std::int64_t number = timeFrom(ArgValue{arg.type, arg.bits}.number().value_or(0));
        if (key.empty() && list == "samples") data.nodeIds.push(number);
        else if (key.empty() && list == "timeDeltas") data.addGap(number);
        else if (key.empty() && list == "lines") data.lines.push(number);
        // A profile in chunks states its start on V8's clock, which need not be the trace's.
        else if (key == "startTime" && name == "CpuProfile") data.start = timeFrom(1000 * static_cast<double>(number));
        else if (key == "id" && keyOf(above(parent)) == "nodes") nodeAt(parent).id = number;
        else if (key == "parent") nodeAt(parent).parent = number;
        else if (key.empty() && list == "children") nodeAt(above(parent)).children.push_back(number);
        else if (list == "callFrame")
            nodeAt(above(parent))
                .describe(builder_, key,
                          arg.type == ArgType::Text ? std::string(batch.text(static_cast<TextId>(arg.bits)).value)
                                                    : std::to_string(number));
    }
}

void Profiles::finish() {
    for (auto& [key, profile] : profiles_) {
        if (profile.data.nodeIds.size() == 0)
            builder_.trace().problems.report(problem::kUnsupported, std::nullopt, "CPU profiles with no samples");
        profile.data.finish(builder_, profile.thread, {});
    }
}

}  // namespace zs::chrome
