#include "core/formats/format.h"

#include <algorithm>
#include <array>

#include "core/builder/derived.h"
#include "core/builder/function_names.h"
#include "core/formats/systrace/reader.h"
#include "core/formats/tracy/journal.h"

// A line for each format: the namespace of its functions, and then the members of its Format.
// clang-format off
#define ZS_FORMATS(FORMAT) \
    FORMAT(gzip, .name = "gzip", .recognises = recognises, .unpack = unpack) \
    FORMAT(zstd, .name = "zstd", .recognises = recognises, .unpack = unpack) \
    FORMAT(archive, .name = "archive", .recognises = recognises, .split = split) \
    FORMAT(chrome, "chrome-json", "Chrome JSON", recognises, read) \
    FORMAT(tracy, "tracy", "Tracy", recognises, read) \
    FORMAT(tracy, .name = "tracy-journal", .recognises = recognisesJournal, .open = replayJournal) \
    FORMAT(perfetto, "perfetto", "Perfetto", recognises, read) \
    FORMAT(systrace, "systrace", "systrace", recognises, read) \
    FORMAT(systrace, .name = "ftrace-text", .read = readText) \
    FORMAT(qprofile, "qprofile", "QProfile", recognises, read) \
    FORMAT(cpuprofile, "cpuprofile", "V8", recognises, read) \
    FORMAT(perf, "perf-script", "perf script", recognises, read) \
    FORMAT(pprof, "pprof", "pprof", recognises, read) \
    FORMAT(folded, .name = "folded", .title = "folded stacks", .recognises = recognises, .read = read, .suffix = ".folded") \
    FORMAT(speedscope, "speedscope", "speedscope", recognises, read) \
    FORMAT(firefox, "firefox", "Firefox Profiler", recognises, read) \
    FORMAT(simpleperf, "simpleperf", "simpleperf", recognises, read) \
    FORMAT(otlp, "otlp", "OTLP", recognises, read) \
    FORMAT(jaeger, "jaeger", "Jaeger", recognises, read) \
    FORMAT(zipkin, "zipkin", "Zipkin", recognises, read) \
    FORMAT(ninja, "ninja", "Ninja", recognises, read) \
    FORMAT(art, "art", "ART", recognises, read) \
    FORMAT(fxt, "fxt", "Fuchsia", recognises, read) \
    FORMAT(xplane, "xplane", "XPlane", recognises, read) \
    FORMAT(nsys, .name = "nsys", .title = "Nsight Systems", .recognises = recognises, .open = open) \
    FORMAT(zscope, .name = "zscope", .title = ".zscope", .recognises = recognises, .open = open, .staysInFile = true)
// clang-format on

// The functions that a format may have are declared here, so that it needs no header.
#define ZS_DECLARE_FORMAT(space, ...)                                                 \
    namespace zs::space {                                                             \
    Confidence recognises(std::string_view head);                                     \
    void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options); \
    Trace open(std::shared_ptr<MappedFile> file, const LoadOptions& options);         \
    std::unique_ptr<ByteSource> unpack(ByteSource& packed);                           \
    void split(ByteSource& source, const MemberVisitor& visit, Problems& problems);   \
    }
ZS_FORMATS(ZS_DECLARE_FORMAT)

// They are named one by one, or `read` and `open` could also mean the system's.
#define ZS_DESCRIBE_FORMAT(space, ...)                                                  \
    [] {                                                                                \
        using space::recognises, space::read, space::open, space::unpack, space::split; \
        using namespace space;                                                          \
        return Format{__VA_ARGS__};                                                     \
    }(),

namespace zs {

std::span<const Format> formats() {
    static constexpr std::array kFormats{ZS_FORMATS(ZS_DESCRIBE_FORMAT)};
    return kFormats;
}

const Format* recogniseFormat(std::string_view head) {
    const Format* best = nullptr;
    Confidence most = Confidence::None;
    for (const Format& format : formats()) {
        const Confidence own =
            format.recognises != nullptr && most < Confidence::Certain ? format.recognises(head) : Confidence::None;
        if (own > most) best = &format;
        most = std::max(most, own);
    }
    return best;
}

void readEmbedded(std::string_view name, std::string_view bytes, TraceBuilder& builder, const LoadOptions& options) {
    MemorySource source(bytes);
    std::ranges::find(formats(), name, &Format::name)->read(source, builder, options);
}

Trace buildTrace(std::string_view format, const LoadOptions& options, const std::function<void(TraceBuilder&)>& read) {
    TraceBuilder builder;
    builder.trace().recordedAs = builder.trace().format = format;
    read(builder);
    Progress::begin(options.progress, Progress::Stage::Indexing);
    nameFunctions(builder, options.stop);
    Trace trace = builder.finish(options.stop);
    reportStrayTimes(trace);
    return trace;
}

}  // namespace zs
