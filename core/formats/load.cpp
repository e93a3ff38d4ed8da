#include "core/formats/load.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/builder/derived.h"
#include "core/io/decompress.h"

namespace zs {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kHeadBytes = 4096;

bool isWideText(std::string_view head) {
    if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) return true;
    return std::ranges::any_of(std::array{"[\0"sv, "{\0"sv, "\0["sv, "\0{"sv},
                               [&](std::string_view start) { return head.starts_with(start); });
}

const Format& formatOf(ByteSource& source) {
    const std::string_view head = source.peek(kHeadBytes);
    if (head.empty()) {
        Problems damage;
        source.reportDamage(damage);
        throw Error(damage.empty() ? "the file is empty" : "its compressed data is damaged or cut off at the start");
    }
    if (isWideText(head))
        throw Error("it is UTF-16 text; save it as UTF-8, for example with `iconv -f UTF-16 -t UTF-8`");
    // An archive may hold its members' text as it is, which a reader would take for its own.
    constexpr std::size_t kTarMagic = 257;
    if (head.starts_with("PK\x03\x04")) throw Error("it is a zip archive, not a trace; unpack it first");
    if (head.size() > kTarMagic && head[kTarMagic - 1] == '\0' && head.substr(kTarMagic).starts_with("ustar"))
        throw Error("it is a tar archive, not a trace; unpack it first");
    if (const Format* format = recogniseFormat(head)) return *format;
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
    const std::unique_ptr<ByteSource> outer = openCompressed(source);
    const std::unique_ptr<ByteSource> inner = outer ? openCompressed(*outer) : nullptr;
    ByteSource& plain = inner ? *inner : outer ? *outer : source;

    const Format& format = formatOf(plain);
    if (format.open != nullptr) return format.open(std::make_shared<MappedFile>(plain), options);
    TraceBuilder builder;
    builder.trace().recordedAs = builder.trace().format = format.name;
    format.read(plain, builder, options);
    if (outer) outer->reportDamage(builder.trace().problems);
    if (inner) inner->reportDamage(builder.trace().problems);
    Progress::begin(options.progress, Progress::Stage::Indexing);
    Trace trace = builder.finish(options.stop);
    reportStrayTimes(trace);
    return trace;
}

std::uint64_t memoryToLoad(const std::filesystem::path& path) {
    std::error_code failed;
    if (!std::filesystem::is_regular_file(path, failed)) return 0;
    const std::uint64_t size = std::filesystem::file_size(path, failed);
    std::array<char, 64> start{};
    const std::string_view head(
        start.data(), static_cast<std::size_t>(std::ifstream(path).read(start.data(), start.size()).gcount()));
    if (const Format* format = recogniseFormat(head); failed || (format != nullptr && format->staysInFile)) return 0;
    const bool isText =
        std::ranges::all_of(head, [](unsigned char byte) { return byte >= ' ' || std::isspace(byte) != 0; });
    return isText ? size / 4 : size * 4;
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
