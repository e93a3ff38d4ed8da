// Chrome's Trace Event JSON. It is parsed on all cores, and only a few chunks of the text are held at a time.
// Each chunk is cut where an event seems to start, and parsed on any core as if one did. The guess is checked
// when the chunk's turn comes: if the text before it did not end between events, it is parsed again in order.

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/chrome/document.h"
#include "core/formats/format.h"
#include "core/io/parallel.h"

namespace zs::chrome {
namespace {

struct Chunk {
    std::vector<char> buffer;
    std::size_t size = 0;
    std::uint64_t offset = 0;
    std::size_t parsed = 0;
    Batch batch;

    [[nodiscard]] std::string_view text() const { return {buffer.data(), size}; }
};

class Chunker {
public:
    Chunker(ByteSource& source, std::size_t chunkBytes) : source_(source), chunkBytes_(chunkBytes) {}

    bool next(Chunk& chunk) {
        chunk.buffer.resize(std::max(chunk.buffer.size(), tail_.size() + chunkBytes_ + kPadding));
        const std::size_t carried = tail_.copy(chunk.buffer.data(), tail_.size());
        const std::size_t fresh = source_.read({chunk.buffer.data() + carried, chunkBytes_});
        chunk.size = carried + fresh;
        pad(chunk);
        const std::size_t cut = fresh < chunkBytes_ ? chunk.size : guessEventStart(chunk.text());
        tail_ = chunk.text().substr(cut);
        chunk.size = cut;
        pad(chunk);
        chunk.offset = offset_;
        offset_ += cut;
        return cut > 0;
    }

private:
    static void pad(Chunk& chunk) { std::fill_n(chunk.buffer.data() + chunk.size, kPadding, '\0'); }

    /// The last `{` that follows a `}` and opens something with a phase, or else the end of the text.
    std::size_t guessEventStart(std::string_view text) {
        constexpr int kMaxTries = 256;
        std::size_t at = text.size();
        for (int tries = 0; tries < kMaxTries; ++tries) {
            at = text.rfind('{', at - 1);
            if (at == std::string_view::npos || at == 0) break;
            const std::size_t before = text.find_last_not_of(", \t\r\n", at - 1);
            if (before == std::string_view::npos || text[before] != '}') continue;
            Scanner scanner(text.substr(at));
            Event event;
            scratch_.clear();
            parseEvent(scanner, scratch_, event);
            if (event.has(Event::Phase)) return at;
        }
        return text.size();
    }

    ByteSource& source_;
    std::size_t chunkBytes_;
    std::string tail_;
    std::uint64_t offset_ = 0;
    Batch scratch_;
};

}  // namespace

Confidence recognises(std::string_view head) {
    if (head.starts_with(kByteOrderMark)) head.remove_prefix(kByteOrderMark.size());
    const std::size_t first = head.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos || head[first] == '{' || head[first] == '[') return Confidence::Possible;
    // A program's own output can come first, when the trace was written to standard output.
    return onlyIf(
        head.find("{\"traceEvents\"") != std::string_view::npos || head.find("\"ph\":") != std::string_view::npos,
        Confidence::Possible);
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    Importer importer(builder);
    Document document(importer);
    Chunker chunker(source, options.chunkBytes);
    std::vector<Chunk> chunks(workerCount() + 2);
    Pipeline{
        .slots = chunks.size(),
        .produce =
            [&](std::size_t slot) {
                throwIfStopped(options.stop);
                return chunker.next(chunks[slot]);
            },
        .transform =
            [&](std::size_t slot) {
                Chunk& chunk = chunks[slot];
                Scanner scanner(chunk.text());
                chunk.batch.clear();
                parseEvents(scanner, chunk.offset, chunk.batch);
                chunk.parsed = chunk.size - scanner.rest().size();
            },
        .consume =
            [&](std::size_t slot) {
                const Chunk& chunk = chunks[slot];
                std::string_view rest = chunk.text();
                if (document.betweenEvents()) {
                    importer.import(chunk.batch);
                    document.skip(chunk.parsed);
                    rest.remove_prefix(chunk.parsed);
                }
                document.feed(rest);
            },
    }
        .run();
    document.finish();
    importer.finish(options.stop);
    builder.trace().info.clockBase = document.clockBase();
    if (const auto range = builder.trace().info.excerpt = document.excerpt()) builder.cover(range->start, range->end);
    if (const std::string text = document.takeSystemText(); !text.empty())
        readEmbedded("ftrace-text", text, builder, options);
}

}  // namespace zs::chrome
