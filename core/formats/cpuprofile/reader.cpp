// V8's .cpuprofile and .heapprofile, from Node.js, Deno and Chrome's DevTools.
#include "core/base/error.h"
#include "core/formats/common/v8_profile.h"
#include "core/formats/json/json_reader.h"

namespace zs::cpuprofile {
namespace {

class Importer {
public:
    Importer(JsonReader& in, TraceBuilder& builder) : in_(in), builder_(builder) {}

    void readMember(std::string_view key) {
        if (key == "nodes") in_.array([&] { readNode(0); });
        if (key == "head") readNode(0);
        if (key == "startTime") profile_.start = in_.whole(3).value_or(0);
        if (key == "endTime") profile_.end = in_.whole(3);
        // A heap profile lists single allocations there, which its nodes sum up.
        if (key == "samples")
            in_.array([&] {
                if (in_.peek() != '{') profile_.nodeIds.push(in_.whole().value_or(-1));
            });
        if (key == "timeDeltas") in_.array([&] { profile_.addGap(in_.whole().value_or(0)); });
        if (key == "timestamps")
            in_.array([&] {
                const std::int64_t micros = in_.whole().value_or(0);
                profile_.addGap(micros - lastStamp_.value_or(0));
                lastStamp_ = micros;
            });
    }

    void finish(const std::stop_token& stop) {
        // The layout with whole times gives its start and its end in seconds.
        if (lastStamp_) {
            profile_.start = 0;
            profile_.end.reset();
        }
        profile_.finish(builder_, soleThread(builder_, "JavaScript"), stop);
    }

private:
    /// Returns its id. Heap profiles and those from before 2016 have each node inside its parent.
    std::int64_t readNode(int depth) {
        constexpr int kDeepest = 500;  // V8 keeps 255 frames
        if (depth > kDeepest) throw Error(fmt::format("it is a V8 profile with nodes nested over {} deep", kDeepest));
        V8Profile::Node node{.id = --unnumbered_};
        const auto readTicks = [&] {
            node.ticks.emplace_back();
            in_.object([&](std::string_view key) {
                if (key == "line") node.ticks.back().first = static_cast<std::uint32_t>(in_.whole().value_or(0));
                if (key == "ticks") node.ticks.back().second = in_.whole().value_or(0);
            });
        };
        in_.object([&](std::string_view key) {
            if (key == "id") node.id = in_.whole().value_or(0);
            else if (key == "parent") node.parent = in_.whole();
            else if (key == "selfSize") node.bytes = in_.whole().value_or(0);
            else if (key == "children")
                in_.array([&] {
                    node.children.push_back(in_.peek() == '{' ? readNode(depth + 1) : in_.whole().value_or(-1));
                });
            else if (key == "callFrame")
                in_.object([&](std::string_view inner) { node.describe(builder_, inner, in_.text()); });
            else if (key == "positionTicks") in_.array(readTicks);
            else if (key == "functionName" || key == "url") node.describe(builder_, key, in_.text());
            else if (key == "lineNumber")
                node.line = static_cast<std::uint32_t>(std::max<std::int64_t>(in_.whole().value_or(0), 0));
        });
        return profile_.nodes.emplace_back(std::move(node)).id;
    }

    JsonReader& in_;
    TraceBuilder& builder_;
    V8Profile profile_;
    std::int64_t unnumbered_ = -1;
    std::optional<std::int64_t> lastStamp_;
};

}  // namespace

Confidence recognises(std::string_view head) {
    return onlyIf(
        hasJsonKeys(head, {"nodes/callFrame", "profile/nodes/callFrame", "head/functionName", "head/callFrame"}),
        Confidence::Likely);
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    JsonReader in(source, builder, options);
    Importer importer(in, builder);
    const auto readMember = [&](std::string_view key) { importer.readMember(key); };
    // The inspector's answer has the profile inside a member.
    in.forEachDocument(
        [&] { in.object([&](std::string_view key) { key == "profile" ? in.object(readMember) : readMember(key); }); });
    importer.finish(options.stop);
    requireEvents(builder, "a V8 profile");
}

}  // namespace zs::cpuprofile
