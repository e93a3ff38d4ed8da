// Jaeger's JSON, from its query API or its page: one trace, or a list of them under `data`.
#include "core/formats/common/span_set.h"
#include "core/formats/json/json_reader.h"

namespace zs::jaeger {
namespace {

class Importer {
public:
    Importer(JsonReader& in, TraceBuilder& builder) : spans(builder), in_(in), builder_(builder) {}

    void readTrace(bool mayHoldOthers) {
        std::map<std::string, std::size_t, std::less<>> services;
        const auto serviceOf = [&](std::string_view id) {
            const auto known = services.find(id);
            return known != services.end() ? known->second : services[std::string(id)] = spans.addService();
        };
        in_.object([&](std::string_view key) {
            if (key == "data" && mayHoldOthers) in_.array([&] { readTrace(false); });
            if (key == "spans") in_.array([&] { readSpan(serviceOf); });
            if (key == "processes") in_.object([&](std::string_view id) { readProcess(serviceOf(id)); });
        });
    }

    SpanSet spans;

private:
    void readTags(std::vector<Arg>& args) {
        in_.array([&] {
            Arg& arg = args.emplace_back();
            in_.object([&](std::string_view key) {
                if (key == "key") arg.key = builder_.intern(key_.assign("args.").append(in_.text()));
                if (key == "value") arg.value = in_.scalar();
            });
        });
    }

    void readProcess(std::size_t service) {
        StringId name{};
        std::vector<Arg> tags;
        in_.object([&](std::string_view key) {
            if (key == "serviceName") name = in_.intern();
            if (key == "tags") readTags(tags);
        });
        spans.describe(service, name, tags);
    }

    void readReference(RawSpan& span) {
        RawSpan::Reference& other = reference_;
        other.trace.clear();
        other.span.clear();
        bool isParent = false;
        in_.object([&](std::string_view key) {
            if (key == "refType") isParent = in_.text() == "CHILD_OF";
            if (key == "traceID") other.trace = in_.text();
            if (key == "spanID") other.span = in_.text();
        });
        if (isParent && span.parent.empty()) span.parent = other.span;
        else if (other.span != span.parent) span.links.push_back(other);
    }

    void readLog(RawSpan::Event& event) {
        in_.object([&](std::string_view key) {
            if (key == "timestamp") event.time = in_.whole(3).value_or(kBadTime);
            if (key == "fields") readTags(event.args);
        });
        event.name = builder_.intern("log");
        for (const char* key : {"args.message", "args.event"}) {
            const auto found = std::ranges::find(event.args, builder_.intern(key), &Arg::key);
            if (found != event.args.end())
                event.name = builder_.intern(found->value.toString(builder_.trace().strings));
        }
    }

    template <class ServiceOf>
    void readSpan(ServiceOf serviceOf) {
        RawSpan& span = spans.begin();
        Nanos duration = 0;
        std::optional<std::size_t> service;
        in_.object([&](std::string_view key) {
            if (key == "traceID") span.trace = in_.text();
            else if (key == "spanID") span.id = in_.text();
            else if (key == "parentSpanID" && span.parent.empty()) span.parent = in_.text();
            else if (key == "operationName") span.name = in_.intern();
            else if (key == "startTime") span.time.start = in_.whole(3).value_or(kBadTime);
            else if (key == "duration") duration = in_.whole(3).value_or(kBadTime);
            else if (key == "tags") readTags(span.args);
            else if (key == "references") in_.array([&] { readReference(span); });
            else if (key == "logs") in_.array([&] { readLog(span.events.emplace_back()); });
            else if (key == "processID" && !service) service = serviceOf(in_.text());
            else if (key == "process" && in_.peek() == '{') readProcess(service.emplace(spans.addService()));
        });
        span.time.end = addTimes(span.time.start, duration);
        const StringTable& strings = builder_.trace().strings;
        span.isError = std::ranges::any_of(span.args, [&](const Arg& arg) {
            return (strings[arg.key] == "args.error" && arg.value.toString(strings) == "true") ||
                   (strings[arg.key] == "args.otel.status_code" && arg.value.toString(strings) == "ERROR");
        });
        spans.add(service ? *service : serviceOf(""));
    }

    JsonReader& in_;
    TraceBuilder& builder_;
    std::string key_;
    RawSpan::Reference reference_;
};

}  // namespace

Confidence recognises(std::string_view head) {
    return onlyIf(hasJsonKeys(head, {"data/traceID", "data/spans/spanID", "data/processes", "spans/spanID",
                                     "spans/operationName", "processes/p1/serviceName"}),
                  Confidence::Likely);
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    JsonReader in(source, builder, options);
    Importer importer(in, builder);
    const auto readTrace = [&] { importer.readTrace(true); };
    in.forEachDocument([&] { in.peek() == '[' ? in.array(readTrace) : readTrace(); });
    importer.spans.finish(options.stop);
    requireEvents(builder, "Jaeger's JSON");
}

}  // namespace zs::jaeger
