#include "core/formats/load.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>
#include <set>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/members.h"
#include "core/formats/unread.h"
#include "core/io/read_ahead.h"

namespace zs {
namespace {

using namespace std::string_view_literals;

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
    refuseByContent(head);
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

/// A stream without the layers of compression around it.
struct Unpacked {
    explicit Unpacked(ByteSource& source) : plain(&source), format(&formatOf(source, true)) {
        for (std::size_t depth = 0; format->unpack != nullptr; ++depth) {
            layers[depth] = format->unpack(*plain);
            plain = layers[depth].get();
            format = &formatOf(*plain, depth + 1 < layers.size());
        }
    }
    void reportDamage(Problems& problems) const {
        for (const std::unique_ptr<ByteSource>& layer : layers) {
            if (layer) layer->reportDamage(problems);
        }
    }

    // Two layers happen when a browser or a server packs a file that was already packed.
    std::array<std::unique_ptr<ByteSource>, 2> layers;
    ByteSource* plain;
    const Format* format;
};

Trace loadStream(ByteSource& source, const LoadOptions& options, int archivesAround, bool isOnDisk = false) {
    const Unpacked inner(source);
    const Format& format = *inner.format;
    if (format.open != nullptr) return format.open(std::make_shared<MappedFile>(*inner.plain), options);
    if (format.split == nullptr) {
        return buildTrace(format.name, options, [&](TraceBuilder& builder) {
            if (isOnDisk && inner.layers[0]) {
                ReadAhead ahead(*inner.plain);
                format.read(ahead, builder, options);
            } else {
                format.read(*inner.plain, builder, options);
            }
            inner.reportDamage(builder.trace().problems);
            source.reportDamage(builder.trace().problems);
        });
    }
    if (archivesAround == 2) throw Error("it is an archive inside two others");
    Members members(options.stop);
    format.split(
        *inner.plain,
        [&](const std::string& name, ByteSource& member) {
            members.add(name, [&] { return loadStream(member, options, archivesAround + 1); });
        },
        members.problems);
    inner.reportDamage(members.problems);
    return members.finish("an archive");
}

Trace loadFile(const std::filesystem::path& path, const LoadOptions& options) {
    FileSource source(path, options.stop, options.progress);
    const Format* format = path != "-" && source.isRegular() ? recogniseFormat(source.peek(kHeadBytes)) : nullptr;
    if (format != nullptr && format->open != nullptr) return format->open(std::make_shared<MappedFile>(path), options);
    if (format == nullptr) refuseByName(path.string());
    if (format == nullptr && source.isRegular() && !isWideText(source.peek(kHeadBytes))) {
        for (const Format& named : formats()) {
            if (!named.suffix.empty() && path.string().ends_with(named.suffix))
                return buildTrace(named.name, options,
                                  [&](TraceBuilder& builder) { named.read(source, builder, options); });
        }
    }
    return loadStream(source, options, 0, source.isRegular());
}

Trace loadFolder(const std::filesystem::path& folder, const LoadOptions& options) {
    Members members(options.stop);
    std::set<std::pair<std::uint64_t, std::uint64_t>> seen{infoOf(folder).identity};  // links may lead in a circle
    for (std::deque<std::filesystem::path> waiting{folder}; !waiting.empty(); waiting.pop_front()) {
        for (const std::filesystem::path& path : filesIn(waiting.front())) {
            const FileInfo info = infoOf(path);
            if (!seen.insert(info.identity).second) continue;
            limit::require(limit::kMembers, seen.size());
            if (info.isFolder() && !path.filename().string().starts_with('.')) waiting.push_back(path);
            if (info.isRegular())
                members.add(path.lexically_relative(folder).generic_string(), [&] { return loadFile(path, options); });
        }
    }
    return members.finish("a folder");
}

}  // namespace

void readEmbedded(std::string_view bytes, TraceBuilder& builder, const LoadOptions& options) {
    MemorySource source(bytes);
    const Unpacked inner(source);
    if (inner.format->read == nullptr) throw Error("it holds a file of a kind that cannot be inside another");
    inner.format->read(*inner.plain, builder, options);
    inner.reportDamage(builder.trace().problems);
}

Trace loadTrace(ByteSource& source, const LoadOptions& options) { return loadStream(source, options, 0); }

Trace loadStartOf(const std::filesystem::path& path, std::uint64_t bytes, const std::stop_token& stop) {
    FileSource source(path, stop, nullptr, bytes);
    Trace start = loadStream(source, {.stop = stop}, 0);
    start.problems = {};  // most come from the cut, and the whole load reports the file's own
    return start;
}

std::vector<std::filesystem::path> filesIn(const std::filesystem::path& folder) try {
    std::vector<std::filesystem::path> entries = listFolder(folder);
    for (std::filesystem::path& entry : entries) entry = folder / entry;
    std::ranges::sort(entries);
    return entries;
} catch (const SystemError& error) {
    throw Error(fmt::format("cannot read {}: {}", folder.string(), error.what()));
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
        return path != "-" && infoOf(path).isFolder() ? loadFolder(path, options) : loadFile(path, options);
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        throw Error(fmt::format("cannot open {}: {}", path == "-" ? "standard input" : path.string(), error.what()));
    }
}

}  // namespace zs
