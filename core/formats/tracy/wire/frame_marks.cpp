#include "core/formats/tracy/wire/frame_marks.h"

#include "core/formats/tracy/wire/heritage.h"
#include "core/formats/tracy/wire/image_blocks.h"

namespace zs::tracy::wire {

FrameMarks::FrameMarks(const Welcome& welcome, TraceBuilder& builder, Names& names, Threads& threads, Lookout& lookout)
    : welcome_(welcome), builder_(builder), names_(names), threads_(threads), lookout_(lookout) {
    Column<FrameRecord>& frames = sets_[0].frames;
    frames.push({0});
    frames.push({welcome.timeOf(welcome.readyTick)});
    if (welcome.program.onDemand && welcome.program.marksConnection)
        frames.push({welcome.timeOf(welcome.connectedTick)});
    madeUp_ = frames.size();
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
    const bool isWhole = set.frames.size() + set.dropped > (event[Field::Name] == 0 ? madeUp_ : 0);
    if (isWhole && event.kind() != Kind::FrameStart && set.frames.back().end == kNever)
        lookout_.noteFrame(event[Field::Name], {set.frames.back().start, event.time});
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

std::size_t FrameMarks::settle() {
    // An image may come up to 255 frames after its own.
    constexpr std::size_t kImageWait = 256;
    Set& main = sets_[0];
    absl::erase_if(imageOfFrame_, [&](const auto& entry) {
        if (entry.first < main.dropped) return true;
        const std::size_t index = entry.first - main.dropped;
        if (index < main.frames.size()) main.frames[index].image = entry.second;
        if (index < main.packedCount) main.packedCount = 0;
        return index < main.frames.size();
    });
    std::size_t work = imageOfFrame_.size();
    for (InOrder<Set>* const sets : {&sets_, &vsyncs_}) {
        for (auto& [name, set] : sets->entries) {
            if (set.packedCount == 0) set.packed.emplace(builder_.blocks());
            for (++work; set.packedCount + (&set == &main ? kImageWait : 1) < set.frames.size(); ++work)
                addFrame(set.packed.value(), set.frames[set.packedCount++]);
        }
    }
    return work;
}

FrameSet& FrameMarks::addSet(Snapshot& snapshot, const std::vector<const Set*>& sets, bool isMain) const {
    const bool isAlone = sets.size() == 1;
    StripWriter frames = isAlone ? StripWriter(sets[0]->packed.value(), snapshot.builder.blocks())
                                 : StripWriter(snapshot.builder.blocks());
    BigVector<FrameRecord> rest;
    std::size_t dropped = 0;
    for (const Set* set : sets) {
        for (std::size_t index = isAlone ? set->packedCount : 0; index < set->frames.size(); ++index)
            rest.push_back(set->frames[index]);
        dropped += set->dropped;
    }
    if (!isAlone) stableSortBy(rest, &FrameRecord::start);
    for (const FrameRecord& frame : rest) addFrame(frames, frame);
    FrameSet& set = addFrameSet(snapshot, frames, sets[0]->continuous, isMain);
    if (dropped == 0) return set;
    set.numberOfFirst += static_cast<std::int64_t>(dropped);
    set.openingTitles.clear();
    set.firstWhole = 0;
    return set;
}

void FrameMarks::addFrames(Snapshot& snapshot) {
    snapshot.trace.frameImages = images_.fork();

    // One name may be at several addresses.
    InOrder<std::vector<const Set*>> byName;
    for (const auto& [address, set] : sets_.entries) {
        const std::optional<StringId> name = names_.textAt(address, snapshot.isFinal);
        if (name && !set.frames.empty()) byName[address == 0 ? UINT64_MAX : raw(*name)].push_back(&set);
    }
    for (const auto& [name, sets] : byName.entries) {
        FrameSet& set = addSet(snapshot, sets, name == UINT64_MAX);
        if (name != UINT64_MAX) set.name = snapshot.trace.strings[static_cast<StringId>(name)];
    }
    for (const auto& [display, set] : vsyncs_.entries)
        addSet(snapshot, {&set}, false).name = vsyncName(static_cast<std::uint32_t>(display));
}

void FrameMarks::addSections(Snapshot& snapshot) {
    for (const auto& [id, section] : sections_.entries) {
        if (section.start)
            addSection(snapshot, sectionTracks_[section.category], categories_[section.category],
                       {*section.start, section.end}, section.text);
    }
}

void FrameMarks::inherit(const FrameMarks& older, Heritage& heritage) {
    for (const auto sets : {&FrameMarks::sets_, &FrameMarks::vsyncs_}) {
        for (const auto& [name, from] : (older.*sets).entries) {
            Set& set = (this->*sets)[name] = {.continuous = from.continuous, .dropped = from.dropped};
            // The frames that the main set opens with go only together.
            const bool isOpening =
                sets == &FrameMarks::sets_ && name == 0 && from.dropped == 0 && from.frames.size() <= madeUp_;
            const std::size_t first = isOpening || from.frames.empty() ? 0 : from.frames.size() - 1;
            for (std::size_t index = first; index < from.frames.size(); ++index)
                set.frames.push({from.frames[index].start, from.frames[index].end});
            set.dropped += first;
        }
    }
    nextImage_ = older.nextImage_;
    for (const auto& [category, name] : older.categories_) categories_[category] = heritage(name);
    for (const auto& [id, from] : older.sections_.entries) {
        if (from.start && from.end != kNever) continue;
        sections_[id] = {from.category, from.start, from.end, heritage(from.text)};
        if (from.start && !sectionTracks_.contains(from.category))
            sectionTracks_.emplace(from.category, threads_.addTrack(TrackKind::Sections));
    }
}

}  // namespace zs::tracy::wire
