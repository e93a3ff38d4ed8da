#include "core/formats/systrace/reader.h"

#include <re2/re2.h>

#include "core/base/error.h"
#include "core/formats/chrome/json_text.h"
#include "core/formats/chrome/reader.h"
#include "core/formats/systrace/text_importer.h"
#include "core/io/decompress.h"
#include "core/io/read_buffer.h"

namespace zs::systrace {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool isPage(std::string_view head) {
    static const RE2 kStart(R"((?i)^\s*<(!doctype html|html))");
    return RE2::PartialMatch(re2::StringPiece(head.data(), head.size()), kStart);
}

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
std::string withPlainLineEnds(ByteSource& source, std::string_view lineEnd, const LoadOptions& options) {
    ReadBuffer input(source, options.chunkBytes);
    while (input.more()) throwIfStopped(options.stop);
    std::string bytes;
    for (std::size_t end = 0; (end = input.bytes().find(lineEnd)) != kNone; input.consume(end + lineEnd.size()))
        bytes.append(input.bytes().substr(0, end)).push_back('\n');
    return bytes.append(input.bytes());
}

void readText(ByteSource& source, TextImporter& importer, TraceBuilder& builder, const LoadOptions& options) {
    ReadBuffer input(source, options.chunkBytes);
    for (std::uint64_t offset = input.offset(); const auto line = input.line(); offset = input.offset()) {
        throwIfStopped(options.stop);
        // The kernel ends every line, and what is left of a cut one may read as something else.
        const bool cut = input.offset() - offset == line->size() && !trimmed(*line).empty();
        const std::optional<Line> last = cut ? parseLine(*line) : std::nullopt;
        if (cut && !last) return builder.trace().problems.report(problem::kCutOff, offset);
        if (last && !last->text.starts_with('E'))
            builder.trace().problems.report(problem::kCutOff, offset,
                                            "or its last line, which was kept, only lacks a line end");
        importer.take(*line, offset);
    }
}

/// The viewer's script comes first and names the same markers, but never at the start of a line.
class Page {
public:
    Page(TextImporter& importer, TraceBuilder& builder, const LoadOptions& options)
        : importer_(importer), builder_(builder), options_(options) {}

    void read(ByteSource& source) {
        ReadBuffer input(source, options_.chunkBytes);
        for (std::uint64_t offset = input.offset(); const auto line = input.line(); offset = input.offset()) {
            throwIfStopped(options_.stop);
            const std::string_view text = part_ == Part::Outside ? enter(trimmed(*line)) : *line;
            if (part_ == Part::Literal) takeLiteral(text, offset);
            else if (part_ != Part::Outside) takeBlock(text, offset);
        }
        if (part_ != Part::Outside) builder_.trace().problems.report(problem::kCutOff, input.offset());
        leave();
        if (!importer_.sawTrace() && builder_.trace().tracks.empty())
            throw Error("it is an HTML page with no systrace data in it");
    }

private:
    enum class Part : std::uint8_t { Outside, Literal, BlockStart, Text, Json };

    std::string_view enter(std::string_view line) {
        constexpr std::string_view kLiteral = "var linuxPerfData = \"";
        if (line.starts_with(kLiteral)) {
            part_ = Part::Literal;
            return line.substr(kLiteral.size());
        }
        if (!line.starts_with("<script class=\"trace-data\"")) return {};
        part_ = Part::BlockStart;
        return line.substr(line.find('>') + 1);
    }

    /// A line of a JavaScript string: it ends in a backslash, or holds the closing quote.
    void takeLiteral(std::string_view line, std::uint64_t offset) {
        const bool continues = line.ends_with('\\');
        line = line.substr(0, continues ? line.size() - 1 : line.rfind('"'));
        std::uint8_t ignored = 0;  // the kernel's text was put between the quotes with no other escapes
        const bool endsLine = line.ends_with("\\n");
        const std::string_view inner = line.substr(0, line.size() - (endsLine ? 2 : 0));
        if (inner.find("\\n") == kNone) {
            importer_.take(inner, offset);
        } else {
            const std::string text = chrome::decodeString(line, ignored);
            MemorySource lines(text);
            readText(lines, importer_, builder_, options_);
        }
        if (!continues) leave();
    }

    void takeBlock(std::string_view line, std::uint64_t offset) {
        const std::size_t end = line.find("</script>");
        const std::string_view text = trimmed(line.substr(0, end));
        if (part_ == Part::BlockStart && !text.empty())
            part_ = (text[0] == '{' || text[0] == '[') && !recognises(text) ? Part::Json : Part::Text;
        if (part_ == Part::Json) json_.append(text).append("\n");
        else importer_.take(text, offset);
        if (end != kNone) leave();
    }

    void leave() {
        part_ = Part::Outside;
        importer_.endBlock();
        const std::string json = std::exchange(json_, {});
        if (json.empty()) return;
        try {
            MemorySource events(json);
            chrome::read(events, builder_, options_);
        } catch (const Cancelled&) {
            throw;
        } catch (const Error&) {
            builder_.trace().problems.report(problem::kUnsupported, std::nullopt, "a JSON block with no trace events");
        }
    }

    TextImporter& importer_;
    TraceBuilder& builder_;
    const LoadOptions& options_;
    Part part_ = Part::Outside;
    std::string json_;
};

}  // namespace

bool recognises(std::string_view head) {
    if (head.starts_with(kByteOrderMark)) head.remove_prefix(kByteOrderMark.size());
    if (isPage(head)) return true;
    const std::size_t first = head.find_first_not_of(" \t\r\n");
    const bool mayBeJson = first != kNone && (head[first] == '{' || head[first] == '[');
    if (!mayBeJson && afterBanner(head) != kNone) return true;
    MemorySource source(head);
    ReadBuffer input(source, head.size());
    while (const auto text = input.line()) {
        const std::optional<Line> line = parseLine(*text);
        if (text->starts_with("# tracer:") || (line && line->task.find('"') == kNone)) return true;
        if (mayBeJson) break;
    }
    return false;
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    if (source.peek(kByteOrderMark.size()) == kByteOrderMark) skip(source, kByteOrderMark.size());
    TextImporter importer(builder);
    const std::string_view head = source.peek(256);
    const std::size_t data = afterBanner(head);
    if (isPage(head)) {
        Page(importer, builder, options).read(source);
    } else if (data != kNone && startsAsZlib(head.substr(data))) {
        const std::size_t banner = head.find("TRACE:") + 6;
        const std::string lineEnd(head.substr(banner, data - banner));
        skip(source, data);
        const std::string restored = lineEnd == "\n" ? "" : withPlainLineEnds(source, lineEnd, options);
        MemorySource inMemory(restored);
        const std::unique_ptr<ByteSource> text = openZlib(lineEnd == "\n" ? source : inMemory);
        readText(*text, importer, builder, options);
        text->reportDamage(builder.trace().problems);
    } else {
        readText(source, importer, builder, options);
    }
    importer.finish(options.stop);
}

}  // namespace zs::systrace
