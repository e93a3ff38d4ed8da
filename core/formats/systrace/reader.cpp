#include "core/formats/systrace/reader.h"

#include <absl/strings/str_replace.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/systrace/page.h"
#include "core/formats/systrace/text_importer.h"
#include "core/io/decompress.h"
#include "core/io/read_buffer.h"

namespace zs::systrace {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

/// Where the data starts after atrace's `TRACE:` line, or kNone.
std::size_t afterBanner(std::string_view head) {
    const std::size_t at = head.substr(0, 64).find("TRACE:");
    const std::size_t end = at == kNone ? kNone : head.find_first_not_of('\r', at + 6);
    return end != kNone && head[end] == '\n' ? end + 1 : kNone;
}

bool startsAsZlib(std::string_view bytes) {
    return bytes.size() > 1 && bytes[0] == 'x' && ('x' * 256 + static_cast<std::uint8_t>(bytes[1])) % 31 == 0 &&
           (bytes[1] & 0x20) == 0;
}

void skip(ByteSource& source, std::size_t count) {
    std::string ignored(count, '\0');
    source.read(ignored);
}

/// An old `adb shell` turns every line feed into `lineEnd`, even inside compressed data.
std::string withPlainLineEnds(ByteSource& source, const std::string& lineEnd, const LoadOptions& options) {
    ReadBuffer input(source, options.chunkBytes);
    while (input.more()) throwIfStopped(options.stop);
    return absl::StrReplaceAll({input.bytes().data(), input.bytes().size()}, {{lineEnd, "\n"}});
}

}  // namespace

Confidence recognises(std::string_view head) {
    if (head.starts_with(kByteOrderMark)) head.remove_prefix(kByteOrderMark.size());
    if (isPage(head)) return Confidence::Likely;
    const std::size_t first = head.find_first_not_of(" \t\r\n");
    const bool mayBeJson = first != kNone && (head[first] == '{' || head[first] == '[');
    if (!mayBeJson && afterBanner(head) != kNone) return Confidence::Likely;
    MemorySource source(head);
    ReadBuffer input(source, head.size());
    while (const auto text = input.line()) {
        const std::optional<Line> line = parseLine(*text);
        if (text->starts_with("# tracer:") || (line && line->task.find('"') == kNone)) return Confidence::Likely;
        if (mayBeJson) break;
    }
    return Confidence::None;
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    if (source.peek(kByteOrderMark.size()) == kByteOrderMark) skip(source, kByteOrderMark.size());
    TextImporter importer(builder);
    const std::string_view head = source.peek(256);
    const std::size_t data = afterBanner(head);
    if (isPage(head)) {
        readPage(source, importer, builder, options);
    } else if (data != kNone && startsAsZlib(head.substr(data))) {
        const std::size_t banner = head.find("TRACE:") + 6;
        const std::string lineEnd(head.substr(banner, data - banner));
        skip(source, data);
        const std::string restored = lineEnd == "\n" ? "" : withPlainLineEnds(source, lineEnd, options);
        MemorySource inMemory(restored);
        const std::unique_ptr<ByteSource> text = openZlib(lineEnd == "\n" ? source : inMemory);
        importer.takeAll(*text, options);
        text->reportDamage(builder.trace().problems);
    } else {
        importer.takeAll(source, options);
    }
    importer.finish(options.stop);
}

void readText(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    TextImporter importer(builder);
    importer.takeAll(source, options);
    importer.finish(options.stop);
}

}  // namespace zs::systrace
