#include "core/formats/systrace/page.h"

#include <absl/strings/escaping.h>
#include <re2/re2.h>

#include "core/base/error.h"
#include "core/formats/json/json_text.h"
#include "core/formats/systrace/reader.h"
#include "core/io/read_buffer.h"

namespace zs::systrace {
namespace {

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
            throw Error("it is an HTML page with no data of systrace or trace2html in it");
    }

private:
    enum class Part : std::uint8_t { Outside, Literal, BlockStart, Text, Json, Packed };

    std::string_view enter(std::string_view line) {
        constexpr std::string_view kLiteral = "var linuxPerfData = \"";
        if (line.starts_with(kLiteral)) {
            part_ = Part::Literal;
            return line.substr(kLiteral.size());
        }
        const bool isPacked = line.starts_with("<script id=\"viewer-data\"");
        if (!isPacked && !line.starts_with("<script class=\"trace-data\"")) return {};
        part_ = isPacked ? Part::Packed : Part::BlockStart;
        return line.substr(line.find('>') + 1);
    }

    /// A line of a JavaScript string: it ends in a backslash, or holds the closing quote.
    void takeLiteral(std::string_view line, std::uint64_t offset) {
        const bool continues = line.ends_with('\\');
        line = line.substr(0, continues ? line.size() - 1 : line.rfind('"'));
        std::uint8_t ignored = 0;  // the kernel's text was put between the quotes with no other escapes
        const bool endsLine = line.ends_with("\\n");
        const std::string_view inner = line.substr(0, line.size() - (endsLine ? 2 : 0));
        if (inner.find("\\n") == std::string_view::npos) {
            importer_.take(inner, offset);
        } else {
            const std::string text = decodeString(line, ignored);
            MemorySource lines(text);
            importer_.takeAll(lines, options_);
        }
        if (!continues) leave();
    }

    void takeBlock(std::string_view line, std::uint64_t offset) {
        const std::size_t end = line.find("</script>");
        const std::string_view text = trimmed(line.substr(0, end));
        if (part_ == Part::BlockStart && !text.empty())
            part_ =
                (text[0] == '{' || text[0] == '[') && recognises(text) == Confidence::None ? Part::Json : Part::Text;
        if (part_ == Part::Json || part_ == Part::Packed) json_.append(text).append("\n");
        else importer_.take(text, offset);
        if (end != std::string_view::npos) leave();
    }

    void leave() {
        const bool isPacked = std::exchange(part_, Part::Outside) == Part::Packed;
        importer_.endBlock();
        const std::string json = std::exchange(json_, {});
        if (json.empty()) return;
        try {
            isPacked ? readPacked(json) : readEmbedded("chrome-json", json, builder_, options_);
        } catch (const Cancelled&) {
            throw;
        } catch (const Error&) {
            builder_.trace().problems.report(problem::kUnsupported, std::nullopt, "a block with no trace events");
        }
    }

    /// trace2html keeps each of its inputs as gzip in base64. One that is itself a page could hold itself.
    void readPacked(std::string text) {
        std::erase(text, '\n');
        text.resize(text.size() / 4 * 4);  // it may be cut off
        std::string bytes;
        if (options_.isEmbedded || !absl::Base64Unescape(text, &bytes)) throw Error("it is not base64");
        LoadOptions inner = options_;
        inner.isEmbedded = true;
        readEmbedded(bytes, builder_, inner);
    }

    TextImporter& importer_;
    TraceBuilder& builder_;
    const LoadOptions& options_;
    Part part_ = Part::Outside;
    std::string json_;
};

}  // namespace

bool isPage(std::string_view head) {
    static const RE2 kStart(R"((?i)^\s*<(!doctype html|html))");
    return RE2::PartialMatch(re2::StringPiece(head.data(), head.size()), kStart);
}

void readPage(ByteSource& source, TextImporter& importer, TraceBuilder& builder, const LoadOptions& options) {
    Page(importer, builder, options).read(source);
}

}  // namespace zs::systrace
