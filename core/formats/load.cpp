#include "core/formats/load.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/builder/derived.h"

namespace zs {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kHeadBytes = 4096;

bool isWideText(std::string_view head) {
    if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) return true;
    return std::ranges::any_of(std::array{"[\0"sv, "{\0"sv, "\0["sv, "\0{"sv},
                               [&](std::string_view start) { return head.starts_with(start); });
}

const Format& formatOf(ByteSource& source, bool mayBeContainer) {
    const std::string_view head = source.peek(kHeadBytes);
    if (head.empty()) {
        Problems damage;
        source.reportDamage(damage);
        throw Error(damage.empty() ? "the file is empty" : "its compressed data is damaged or cut off at the start");
    }
    if (isWideText(head))
        throw Error("it is UTF-16 text; save it as UTF-8, for example with `iconv -f UTF-16 -t UTF-8`");
    const Format* found = recogniseFormat(head);
    if (found != nullptr && (mayBeContainer || found->unpack == nullptr)) return *found;
    std::string titles;
    for (const Format& format : formats()) {
        if (!format.title.empty()) appendItem(titles, &format == &formats().back() ? " or " : ", ", format.title);
    }
    std::string start(head.substr(0, 24));
    repairUtf8(start);
    throw Error(fmt::format("it is not a trace in a format that Zonescope reads ({}); it starts with \"{}\"", titles,
                            printable(start)));
}

}  // namespace

Trace loadTrace(ByteSource& source, const LoadOptions& options) {
    // Two layers happen when a browser or a server packs a file that was already packed.
    constexpr std::size_t kMostLayers = 2;
    std::array<std::unique_ptr<ByteSource>, kMostLayers> layers;
    ByteSource* plain = &source;
    const Format* format = &formatOf(source, true);
    for (std::size_t depth = 0; format->unpack != nullptr; ++depth) {
        layers[depth] = format->unpack(*plain);
        plain = layers[depth].get();
        format = &formatOf(*plain, depth + 1 < kMostLayers);
    }

    if (format->open != nullptr) return format->open(std::make_shared<MappedFile>(*plain), options);
    TraceBuilder builder;
    builder.trace().recordedAs = builder.trace().format = format->name;
    format->read(*plain, builder, options);
    for (const std::unique_ptr<ByteSource>& layer : layers) {
        if (layer) layer->reportDamage(builder.trace().problems);
    }
    Progress::begin(options.progress, Progress::Stage::Indexing);
    Trace trace = builder.finish(options.stop);
    reportStrayTimes(trace);
    return trace;
}

std::uint64_t memoryToLoad(const std::filesystem::path& path) try {
    if (!infoOf(path).isRegular()) return 0;
    const File file = File::toRead(path);
    const std::uint64_t size = file.info().size;
    std::array<char, 64> start{};
    const std::string_view head(start.data(), file.readAt(0, start));
    if (const Format* format = recogniseFormat(head); format != nullptr && format->staysInFile) return 0;
    const bool isText =
        std::ranges::all_of(head, [](unsigned char byte) { return byte >= ' ' || std::isspace(byte) != 0; });
    return isText ? size / 4 : size * 4;
} catch (const SystemError&) {
    return 0;  // loading will say why
}

Trace loadTraceFile(const std::filesystem::path& path, const LoadOptions& options) {
    try {
        FileSource source(path, options.stop, options.progress);
        const Format* format = path != "-" && source.isRegular() ? recogniseFormat(source.peek(kHeadBytes)) : nullptr;
        if (format != nullptr && format->open != nullptr)
            return format->open(std::make_shared<MappedFile>(path), options);
        return loadTrace(source, options);
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        throw Error(fmt::format("cannot open {}: {}", path == "-" ? "standard input" : path.string(), error.what()));
    }
}

}  // namespace zs
