// OpenTelemetry's spans in OTLP JSON: one request, or a request a line as the Collector writes them.
#include "core/base/numbers.h"
#include "core/formats/common/span_set.h"
#include "core/formats/json/json_reader.h"

namespace zs::otlp {
namespace {

class Importer {
public:
    Importer(JsonReader& in, TraceBuilder& builder) : spans(builder), in_(in), builder_(builder) {}

    void readMember(std::string_view key) {
        if (key == "resourceSpans" || key == "batches") in_.array([&] { readResource(); });
        if (key == "resourceMetrics" || key == "resourceLogs")
            builder_.trace().problems.report(problem::kUnsupported, in_.offset(), key);
    }

    SpanSet spans;

private:
    /// A key may come after its value, so until then each argument has only the rest of one, such as `[0]`.
    void readValue(std::vector<Arg>& args, int depth) {
        constexpr int kDeepest = 8;
        in_.object([&](std::string_view kind) {
            if (kind == "intValue") {
                const std::string_view digits = in_.text();
                const std::optional<std::int64_t> number = parseWhole<std::int64_t>(digits);
                args.push_back(
                    {.value = number ? ArgValue::ofInt(*number) : ArgValue::ofText(builder_.intern(digits))});
            } else if (kind == "arrayValue" && depth < kDeepest) {
                in_.member("values", [&] { readList(args, depth + 1); });
            } else if (kind == "kvlistValue" && depth < kDeepest) {
                in_.member("values", [&] { readPairs(args, ".", depth + 1); });
            } else {
                args.push_back({.value = in_.scalar()});
            }
        });
    }

    void putBefore(std::span<Arg> args, std::string_view start) {
        for (Arg& arg : args)
            arg.key = builder_.intern(
                arg.key == StringId::Empty ? start : std::string(start).append(builder_.trace().strings[arg.key]));
    }

    void readList(std::vector<Arg>& args, int depth) {
        std::size_t index = 0;
        in_.array([&] {
            const std::size_t first = args.size();
            readValue(args, depth);
            putBefore(std::span(args).subspan(first), fmt::format("[{}]", index++));
        });
    }

    void readPairs(std::vector<Arg>& args, std::string_view start, int depth) {
        std::string name;
        in_.array([&] {
            const std::size_t first = args.size();
            name = start;
            in_.object([&](std::string_view key) {
                if (key == "key") name += in_.text();
                if (key == "value") readValue(args, depth);
            });
            putBefore(std::span(args).subspan(first), name);
        });
    }

    void readAttributes(std::vector<Arg>& args) { readPairs(args, "args.", 0); }

    void readResource() {
        const std::size_t service = spans.addService();
        std::vector<Arg> attributes;
        in_.object([&](std::string_view key) {
            if (key == "resource") in_.member("attributes", [&] { readAttributes(attributes); });
            if (key == "scopeSpans" || key == "instrumentationLibrarySpans")
                in_.array([&] { in_.member("spans", [&] { in_.array([&] { readSpan(service); }); }); });
            const auto name = std::ranges::find(attributes, builder_.intern("args.service.name"), &Arg::key);
            if (key == "resource" && name != attributes.end())
                spans.describe(service, builder_.intern(name->value.toString(builder_.trace().strings)), attributes);
        });
    }

    void readSpan(std::size_t service) {
        RawSpan& span = spans.begin();
        in_.object([&](std::string_view key) {
            if (key == "traceId") span.trace = in_.text();
            else if (key == "spanId") span.id = in_.text();
            else if (key == "parentSpanId") span.parent = in_.text();
            else if (key == "name") span.name = in_.intern();
            else if (key == "startTimeUnixNano") span.time.start = in_.whole().value_or(kBadTime);
            else if (key == "endTimeUnixNano") span.time.end = in_.whole().value_or(kBadTime);
            else if (key == "attributes") readAttributes(span.args);
            else if (key == "kind") readKind(span);
            else if (key == "status") readStatus(span);
            else if (key == "events") in_.array([&] { readEvent(span.events.emplace_back()); });
            else if (key == "links") in_.array([&] { readLink(span.links.emplace_back()); });
        });
        spans.add(service);
    }

    void readKind(RawSpan& span) {
        constexpr std::array kKinds{"UNSPECIFIED", "INTERNAL", "SERVER", "CLIENT", "PRODUCER", "CONSUMER"};
        const std::string_view text = in_.text();
        const std::size_t number = parseWhole<std::size_t>(text).value_or(SIZE_MAX);
        const StringId kind =
            builder_.intern(number < kKinds.size() ? kKinds[number] : text.substr(text.rfind('_') + 1));
        span.args.push_back({builder_.intern("args.span.kind"), ArgValue::ofText(kind)});
    }

    void readStatus(RawSpan& span) {
        in_.object([&](std::string_view key) {
            const std::string_view text = in_.text();
            if (key == "code") span.isError = text == "2" || text == "STATUS_CODE_ERROR";
            if (key == "message" && !text.empty())
                span.args.push_back({builder_.intern("args.status"), ArgValue::ofText(builder_.intern(text))});
        });
    }

    void readEvent(RawSpan::Event& event) {
        in_.object([&](std::string_view key) {
            if (key == "timeUnixNano") event.time = in_.whole().value_or(kBadTime);
            if (key == "name") event.name = in_.intern();
            if (key == "attributes") readAttributes(event.args);
        });
    }

    void readLink(RawSpan::Reference& link) {
        in_.object([&](std::string_view key) {
            if (key == "traceId") link.trace = in_.text();
            if (key == "spanId") link.span = in_.text();
        });
    }

    JsonReader& in_;
    TraceBuilder& builder_;
};

}  // namespace

Confidence recognises(std::string_view head) {
    return onlyIf(hasJsonKeys(head, {"resourceSpans", "result/resourceSpans", "trace/resourceSpans", "batches/resource",
                                     "batches/scopeSpans", "resourceMetrics", "resourceLogs"}),
                  Confidence::Likely);
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    JsonReader in(source, builder, options);
    Importer importer(in, builder);
    const auto readMember = [&](std::string_view key) { importer.readMember(key); };
    // Jaeger's and Tempo's answers have the request inside a member.
    const auto readRequest = [&] {
        in.object(
            [&](std::string_view key) { key == "result" || key == "trace" ? in.object(readMember) : readMember(key); });
    };
    in.forEachDocument([&] { in.peek() == '[' ? in.array(readRequest) : readRequest(); });
    importer.spans.finish(options.stop);
    requireEvents(builder, "OTLP JSON");
}

}  // namespace zs::otlp
