// Zipkin's JSON of version 2: a list of spans, or a list of such lists.
#include "core/formats/common/span_set.h"
#include "core/formats/json/json_reader.h"

namespace zs::zipkin {
namespace {

class Importer {
public:
    Importer(JsonReader& in, TraceBuilder& builder) : spans(builder), in_(in), builder_(builder) {}

    void readSpan() {
        RawSpan& span = spans.begin();
        Nanos duration = 0;  // one that was sent and not waited for has none
        StringId service{};
        const auto readTag = [&](std::string_view key) {
            span.isError = span.isError || key == "error";
            in_.addArgs(key_.assign("args.").append(key), span.args);
        };
        in_.object([&](std::string_view key) {
            if (key == "traceId") span.trace = in_.text();
            else if (key == "id") span.id = in_.text();
            else if (key == "parentId") span.parent = in_.text();
            else if (key == "name") span.name = in_.intern();
            else if (key == "timestamp") span.time.start = in_.whole(3).value_or(kBadTime);
            else if (key == "duration") duration = in_.whole(3).value_or(0);
            else if (key == "shared") span.isShared = in_.text() == "true";
            else if (key == "kind") readTag("span.kind");
            else if (key == "remoteEndpoint") readTag("remote");
            else if (key == "localEndpoint") in_.member("serviceName", [&] { service = in_.intern(); });
            else if (key == "tags") in_.object(readTag);
            else if (key == "annotations") in_.array([&] { readAnnotation(span.events.emplace_back()); });
            else if (key == "binaryAnnotations")
                builder_.trace().problems.report(problem::kUnsupported, in_.offset(),
                                                 "the binaryAnnotations of Zipkin's version 1");
        });
        if (span.time.start == kBadTime && !span.events.empty()) span.time.start = span.events[0].time;
        span.time.end = addTimes(span.time.start, duration);
        const auto [entry, isNew] = services_.try_emplace(service);
        if (isNew) spans.describe(entry->second = spans.addService(), service);
        spans.add(entry->second);
    }

    SpanSet spans;

private:
    void readAnnotation(RawSpan::Event& event) {
        in_.object([&](std::string_view key) {
            if (key == "timestamp") event.time = in_.whole(3).value_or(kBadTime);
            if (key == "value") event.name = in_.intern();
        });
    }

    JsonReader& in_;
    TraceBuilder& builder_;
    std::map<StringId, std::size_t> services_;
    std::string key_;
};

}  // namespace

Confidence recognises(std::string_view head) {
    return onlyIf(hasJsonKeys(head, {"traceId", "localEndpoint"}) && !hasJsonKeys(head, {"ph", "traceEvents"}),
                  Confidence::Likely);
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    JsonReader in(source, builder, options);
    Importer importer(in, builder);
    const auto readSpan = [&] { importer.readSpan(); };
    const auto readList = [&] { in.peek() == '[' ? in.array(readSpan) : readSpan(); };
    in.forEachDocument([&] { in.peek() == '[' ? in.array(readList) : readSpan(); });
    importer.spans.finish(options.stop);
    requireEvents(builder, "Zipkin's JSON");
}

}  // namespace zs::zipkin
