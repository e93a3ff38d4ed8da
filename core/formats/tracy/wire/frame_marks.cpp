#include "core/formats/tracy/wire/frame_marks.h"

#include "core/formats/tracy/wire/image_blocks.h"

namespace zs::tracy::wire {

FrameMarks::FrameMarks(const Welcome& welcome, Names& names, Threads& threads)
    : welcome_(welcome), names_(names), threads_(threads) {
    Column<FrameRecord>& frames = sets_[0].frames;
    frames.push({0});
    frames.push({welcome.timeOf(welcome.readyTick)});
    if (welcome.program.onDemand && welcome.program.marksConnection)
        frames.push({welcome.timeOf(welcome.connectedTick)});
}

void FrameMarks::take(const Event& event) {
    const auto category = event.as<std::uint16_t>(Field::Value);
    switch (event.kind()) {
        case Kind::ImagePayload: nextImage_ = event.bytes; return;
        case Kind::FrameImage: return takeImage(event);
        case Kind::Vsync:
            if (event.time <= 0) return threads_.report(kTimeless, kVsyncs);
            vsyncs_[event[Field::Id]].frames.push({event.time});
            return;
        case Kind::SectionLeave: sections_[event[Field::Id]].end = event.time; return;
        case Kind::SectionEnter: {
            if (!sectionTracks_.contains(category))
                sectionTracks_.emplace(category, threads_.addTrack(TrackKind::Sections));
            Section& section = sections_[event[Field::Id]];
            section = {category, event.time, section.end, names_.intern(names_.takeText())};
            return;
        }
        case Kind::SectionSetup:
            // An on-demand client repeats it without its text.
            if (const std::string name = names_.takeText(); !name.empty()) categories_[category] = names_.intern(name);
            return;
        default: return takeMark(event);
    }
}

void FrameMarks::takeMark(const Event& event) {
    const bool continuous = event.kind() == Kind::FrameMark;
    Set& set = sets_[event[Field::Name]];
    names_.questions.ask(Query::FrameName, event[Field::Name]);
    if (set.frames.empty()) set.continuous = continuous;
    if (set.continuous != continuous)
        return threads_.report(problem::kBadValue, "a frame set with both kinds of marks");
    if (event.kind() != Kind::FrameEnd) set.frames.push({event.time});
    else if (!set.frames.empty() && set.frames.back().end == kNever) set.frames[set.frames.size() - 1].end = event.time;
    else if (!welcome_.program.onDemand) threads_.report(problem::kStrayEnd);
}

void FrameMarks::takeImage(const Event& event) {
    const FrameImages::Shape shape{event.as<std::uint16_t>(Field::Width), event.as<std::uint16_t>(Field::Height),
                                   event[Field::Flags] != 0};
    std::string blocks = std::exchange(nextImage_, {});
    if (!threads_.protocol().sendsBc1) return threads_.report(problem::kUnsupported, kEarlyImages);
    const auto frame = static_cast<std::int64_t>(event[Field::Id] - welcome_.program.frameOffset + 1);
    if (welcome_.program.onDemand && frame <= 1) return;
    if (!shape.isPossible() || blocks.size() != shape.bytes())
        return threads_.report(problem::kBadValue, "a frame image of the wrong size");
    convertImageBlocks(blocks);
    images_.add(shape, blocks);
    imageOfFrame_[static_cast<std::uint64_t>(frame)] = static_cast<std::uint32_t>(images_.size());
}

void FrameMarks::addFrames(Snapshot& snapshot) {
    Column<FrameRecord>& main = sets_[0].frames;
    absl::erase_if(imageOfFrame_, [&](const auto& entry) {
        if (entry.first < main.size()) main[entry.first].image = entry.second;
        return entry.first < main.size();
    });
    snapshot.trace.frameImages = images_.fork();

    // One name may be at several addresses.
    InOrder<std::vector<const Set*>> byName;
    for (const auto& [address, set] : sets_.entries) {
        const std::optional<StringId> name = names_.textAt(address, snapshot.isFinal);
        if (name && !set.frames.empty()) byName[address == 0 ? UINT64_MAX : raw(*name)].push_back(&set);
    }
    for (const auto& [name, sets] : byName.entries) {
        std::vector<FrameRecord> sorted;
        for (const Set* set : sets) sorted.insert(sorted.end(), set->frames.begin(), set->frames.end());
        if (sets.size() > 1) std::ranges::stable_sort(sorted, {}, &FrameRecord::start);
        Column<FrameRecord> frames;
        for (const FrameRecord& frame : sorted) frames.push(frame);
        FrameSet& set = addFrameSet(snapshot, frames, sets[0]->continuous, name == UINT64_MAX);
        if (name != UINT64_MAX) set.name = snapshot.trace.strings[static_cast<StringId>(name)];
    }
    for (const auto& [display, set] : vsyncs_.entries)
        addFrameSet(snapshot, set.frames, true, false).name = vsyncName(static_cast<std::uint32_t>(display));
}

void FrameMarks::addSections(Snapshot& snapshot) {
    for (const auto& [id, section] : sections_.entries) {
        if (section.start)
            addSection(snapshot, sectionTracks_[section.category], categories_[section.category],
                       {*section.start, section.end}, section.text);
    }
}

}  // namespace zs::tracy::wire
