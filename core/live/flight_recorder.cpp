#include "core/live/flight_recorder.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/formats/save.h"
#include "core/io/allocation.h"
#include "core/live/backup.h"
#include "core/live/capture_files.h"

namespace zs::live {
namespace {

using tracy::wire::Sighting;

std::string describe(const Sighting& seen) {
    const std::string length = formatDuration(seen.time.length());
    switch (seen.of) {
        case Sighting::Of::Frame: return fmt::format("{} took {}", seen.text.empty() ? "A frame" : seen.text, length);
        case Sighting::Of::Zone: return fmt::format("{} took {}", seen.text, length);
        case Sighting::Of::Message: return seen.text;
        case Sighting::Of::Crash: return "The program crashed";
        default: return "Saved on request";
    }
}

std::string fileNameFor(const Sighting& seen) {
    const Nanos length = seen.time.length();
    const std::string took =
        length >= 1'000'000 ? fmt::format("{}ms", length / 1'000'000) : fmt::format("{}us", length / 1000);
    switch (seen.of) {
        case Sighting::Of::Frame: return "frame-" + took;
        case Sighting::Of::Zone: return fmt::format("zone-{}-{}", asFileName(seen.text), took);
        case Sighting::Of::Message: return "message-" + asFileName(seen.text);
        case Sighting::Of::Crash: return "crash";
        default: return "request";
    }
}

}  // namespace

Excerpt lastPartOf(const Trace& trace, Nanos length) {
    const TimeRange known = trace.known();
    return known.length() <= length && !trace.info.excerpt ? Excerpt()
                                                           : Excerpt{.range = {known.end - length, known.end}};
}

void FlightRecorder::apply(const FlightOptions& options, tracy::wire::Recording& recording) {
    recording.watchFor(options.triggers);
    recording.keep(options.keep > 0 ? std::optional(options.keep) : std::nullopt);
    options_ = options;
}

void FlightRecorder::takeSightings(tracy::wire::Recording& recording) {
    constexpr std::size_t kMostMarks = 100;
    constexpr Nanos kAftermath = 1'000'000'000;  // what follows is often of use, and brings the last names
    for (Sighting& seen : recording.takeSightings()) {
        if (saves_ >= options_.mostSaves) ++missed_;
        if (saves_ >= options_.mostSaves || pending_.size() == kMostMarks) continue;
        if (pending_.empty()) due_ = Clock::now() + std::chrono::nanoseconds(std::min(kAftermath, options_.keep / 4));
        pending_.push_back(std::move(seen));
    }
}

void FlightRecorder::save(const std::shared_ptr<const Trace>& trace, const Sighting& cause) {
    Excerpt part = lastPartOf(*trace, options_.keep);
    part.range.start = std::min(part.range.start, cause.time.start);
    current_ = {numberedFile(options_.stem, "-" + fileNameFor(cause)), describe(cause)};
    std::vector<Bookmark> marks;
    if (cause.of == Sighting::Of::Crash) marks.push_back({cause.time, describe(cause)});
    for (const Sighting& seen : pending_) marks.push_back({seen.time, describe(seen)});
    if (cause.of <= Sighting::Of::Message) ++saves_;
    pending_.clear();
    saving_.emplace(Priority::Normal, [this, own = trace, part, marks](const std::stop_token&) mutable {
        try {
            saveTrace(*std::exchange(own, nullptr), current_.file,
                      {.part = [&](const Trace&) { return part; },
                       .marks = marks,
                       .heapBytes = kHeapBytes,
                       .output = {.replaces = false}});
        } catch (const Error& error) {
            current_.failure = error.what();
        } catch (const std::bad_alloc& error) {
            current_.failure = whyNoMemory(error);
        }
    });
}

void FlightRecorder::collect(std::vector<FlightSave>& ended) {
    if (!saving_) return;
    saving_->wait();
    saving_.reset();
    ended.push_back(current_);
}

std::vector<FlightSave> FlightRecorder::update(tracy::wire::Recording& recording) {
    std::vector<FlightSave> ended;
    takeSightings(recording);
    if (saving_ && !saving_->ended()) return ended;
    collect(ended);
    if (std::exchange(isRequested_, false))
        save(std::make_shared<const Trace>(recording.snapshot()), {.time = {recording.now(), recording.now()}});
    else if (!pending_.empty() && Clock::now() >= due_)
        save(std::make_shared<const Trace>(recording.snapshot()), Sighting(pending_.front()));
    return ended;
}

std::vector<FlightSave> FlightRecorder::finish(tracy::wire::Recording& recording,
                                               const std::shared_ptr<const Trace>& trace) {
    std::vector<FlightSave> ended;
    takeSightings(recording);
    collect(ended);
    if (options_.keep == 0) return ended;
    if (const std::optional<Crash> crash = trace->crash())
        save(trace, {Sighting::Of::Crash, {crash->time, crash->time}});
    else if (isRequested_) save(trace, {.time = {recording.now(), recording.now()}});
    else if (!pending_.empty()) save(trace, Sighting(pending_.front()));
    collect(ended);
    return ended;
}

}  // namespace zs::live
