#include "core/formats/tracy/journal.h"

#include "core/formats/tracy/wire/recording.h"

namespace zs::tracy {
namespace {

constexpr zscope::Tag kStart{'L', 'I', 'V', 'E'};
constexpr zscope::Tag kBytes{'W', 'I', 'R', 'E'};

std::string_view contentsOf(const zscope::Chunk& chunk) {
    return {reinterpret_cast<const char*>(chunk.contents.at(0, chunk.contents.size)), chunk.contents.size};
}

}  // namespace

JournalWriter::JournalWriter(OutputFile& file, std::uint32_t protocol) : file_(file), container_(file, /*version=*/1) {
    addChunk(kStart, {reinterpret_cast<const char*>(&protocol), sizeof protocol});
}

void JournalWriter::addChunk(zscope::Tag tag, std::string_view contents) {
    container_.beginChunk(tag, zscope::ChunkHeader::kEssential, contents, 0);
    container_.endChunk();
}

void JournalWriter::append(std::string_view received) {
    if (received.empty()) return;
    addChunk(kBytes, received);
    file_.flush();
}

void JournalWriter::publish() {
    if (!isPublished_) file_.finish();
    isPublished_ = true;
}

Confidence recognisesJournal(std::string_view head) {
    return onlyIf(zscope::isContainer(head) && head.size() > zscope::kFirstChunk &&
                      head.substr(zscope::kFirstChunk).starts_with({kStart.data(), kStart.size()}),
                  Confidence::Certain);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): as Format::open has it
Trace replayJournal(std::shared_ptr<MappedFile> mapped, const LoadOptions& options) {
    MappedFile& file = *mapped;
    zscope::checkHeader(file);
    zscope::Chunk chunk = zscope::chunkAt(file, zscope::kFirstChunk);
    const auto* const protocol = wire::findProtocol(wire::Fields(contentsOf(chunk)).read<std::uint32_t>());
    if (protocol == nullptr) throw Error("it is a capture of a version of Tracy that needs a newer Zonescope");
    wire::Recording recording(*protocol);
    Progress::begin(options.progress, Progress::Stage::Reading, file.bytes().size());
    std::string why = "it was recovered from a capture that was never finished";
    try {
        while (chunk.end < file.bytes().size() && !options.stop.stop_requested()) {
            chunk = zscope::chunkAt(file, chunk.end);
            if (chunk.tag == kBytes) recording.take(contentsOf(chunk));
            if (options.progress != nullptr) options.progress->done = chunk.end;
        }
        if (recording.hasTerminated()) why.clear();
    } catch (const Error& error) {
        why += std::string(", up to where ") + error.what();
    }
    throwIfStopped(options.stop);
    if (recording.welcome() == nullptr) throw Error("it is a capture that ended before the program had said who it is");
    if (!why.empty()) recording.reportCut(why);
    Progress::begin(options.progress, Progress::Stage::Indexing);
    Trace trace = recording.finish();
    trace.format = "zscope";
    return trace;
}

}  // namespace zs::tracy
