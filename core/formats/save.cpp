#include "core/formats/save.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include "core/analysis/explain/explain.h"
#include "core/base/units.h"
#include "core/formats/chrome/writer.h"
#include "core/formats/folded/writer.h"
#include "core/formats/pprof/writer.h"
#include "core/formats/tracy/writer/writer.h"
#include "core/formats/zscope/writer.h"
#include "core/io/gzip_sink.h"
#include "core/io/scratch.h"

namespace zs {
namespace {

enum class SavedFormat : std::uint8_t { Zscope, Tracy, Json, GzipJson, Pprof, Folded };

std::optional<SavedFormat> savedFormatOf(const std::filesystem::path& target) {
    const std::string name = absl::AsciiStrToLower(target.filename().string());
    if (name.ends_with(".zscope")) return SavedFormat::Zscope;
    if (name.ends_with(".tracy")) return SavedFormat::Tracy;
    if (name.ends_with(".pb.gz") || name.ends_with(".pprof")) return SavedFormat::Pprof;
    if (name.ends_with(".folded")) return SavedFormat::Folded;
    if (name.ends_with(".json")) return SavedFormat::Json;
    return name.ends_with(".json.gz") ? std::optional(SavedFormat::GzipJson) : std::nullopt;
}

/// Frames belong to the thread that they follow. Without it, another thread would be blamed for a slow one.
void hideFramesOfHiddenThreads(const Trace& whole, Excerpt& excerpt, const std::stop_token& stop) {
    const Conventions none;
    Explainer explainer(whole, none, stop);
    for (std::size_t index = 0; index < whole.frameSets.size() && !excerpt.hiddenTracks.empty(); ++index) {
        const FrameSet& set = whole.frameSets[index];
        const TrackId thread = set.worst() ? explainer.threadOf(set, set.worst().value()) : TrackId::None;
        if (thread == TrackId::None || excerpt.hiddenTracks.contains(thread)) excerpt.hiddenFrameSets.insert(index);
    }
}

SaveReport writeAs(SavedFormat format, const Trace& whole, OutputFile& file, const SaveOptions& options) {
    Progress::begin(options.progress, Progress::Stage::Indexing);
    Excerpt excerpt = options.part ? options.part(whole) : Excerpt();
    hideFramesOfHiddenThreads(whole, excerpt, options.stop);
    std::optional<Trace> part;
    if (excerpt != Excerpt()) part = excerptOf(whole, excerpt, options.stop);
    const Trace& trace = part ? *part : whole;
    std::vector<Bookmark> marks = options.marks.value_or(whole.marks);
    std::erase_if(marks, [&](const Bookmark& mark) {
        return mark.time.end < excerpt.range.start || mark.time.start > excerpt.range.end;
    });

    SaveReport report{.zones = trace.zoneCount, .problems = trace.problems};
    if (format == SavedFormat::Zscope) {
        zscope::write(trace, marks, file, options.stop, options.progress, options.compresses);
        return report;
    }
    Progress::begin(options.progress, Progress::Stage::Writing);
    const std::unique_ptr<ByteSink> packed =
        format == SavedFormat::GzipJson || format == SavedFormat::Pprof ? makeGzipSink(file) : nullptr;
    if (format == SavedFormat::Pprof || format == SavedFormat::Folded) {
        if (trace.zoneCount == 0 && trace.sampleSets.empty())
            throw Error("there are no zones or samples to make a profile of");
        report.format = format == SavedFormat::Pprof ? "pprof" : "A folded profile";
        CallTreeQuery query = defaultCallTree(trace);
        query.range = excerpt.range;  // a part keeps the zones that cross its edges whole
        if (format == SavedFormat::Pprof) pprof::write(trace, excerpt.range, *packed, options.stop);
        else folded::write(trace, buildCallTree(trace, query, options.stop), file);
        if (trace.hasTimes()) report.leftOut.emplace_back("the timeline");
        if (trace.allocationCount() > 0) report.leftOut.push_back(formatCount(trace.allocationCount(), "allocation"));
        if (format == SavedFormat::Folded && trace.sampleSets.size() > (trace.isProfile() ? 1 : 0))
            report.leftOut.emplace_back("further sets of samples");
    } else if (format == SavedFormat::Tracy) {
        report.format = "A Tracy capture";
        report.leftOut = tracy::write(trace, file, options.stop);
    } else {
        report.format = "Chrome JSON";
        report.leftOut = chrome::write(trace, packed ? *packed : file, options.stop);
    }
    const auto hasSections = [](const Track& track) {
        return track.kind == TrackKind::Sections && track.zoneCount > 0;
    };
    if (format != SavedFormat::Pprof && format != SavedFormat::Folded && std::ranges::any_of(trace.tracks, hasSections))
        report.leftOut.emplace_back("sections, which became zones");
    if (!marks.empty()) report.leftOut.push_back(formatCount(marks.size(), "mark"));
    report.marksLeftOut = std::move(marks);
    return report;
}

/// The target is opened first, so that a folder that cannot be written is found before a long load.
template <class Load>
SaveReport loadAndWrite(Load load, const std::filesystem::path& target, const SaveOptions& options) {
    const std::optional<SavedFormat> format = savedFormatOf(target);
    if (!format) throw Error(fmt::format("cannot write {}: {}", target.string(), kSavedNames));
    if (options.compresses && format != SavedFormat::Zscope)
        throw Error(fmt::format("cannot write {}: only a .zscope file is compressed on request", target.string()));
    OutputFile file(target, options.stop, options.progress, options.output);
    const auto scratch = std::make_shared<Scratch>(file.folder(), options.heapBytes);
    try {
        const Scratch::Use use(scratch);
        SaveReport report = writeAs(*format, load(), file, options);
        report.scratchBytes = scratch->bytesUsed();
        return report;
    } catch (const Scratch::Full& full) {
        throw Error(fmt::format("cannot write working data to {}: {}", file.folder().string(), full.cause.what()));
    }
}

}  // namespace

bool canSaveAs(const std::filesystem::path& target) { return savedFormatOf(target).has_value(); }

SaveReport saveTrace(const Trace& trace, const std::filesystem::path& target, const SaveOptions& options) {
    return loadAndWrite([&] { return std::cref(trace); }, target, options);
}

SaveReport convertFiles(const FileSet& files, const std::filesystem::path& target, SaveOptions options) {
    options.output.most &= files.permissions();
    if (files.contains(target))
        throw Error(fmt::format("{} is a trace that is being read; choose another name", target.string()));
    return loadAndWrite(
        [&] { return loadFileSet(files, {.stop = options.stop, .progress = options.progress}, options.amend); }, target,
        options);
}

}  // namespace zs
