#include "core/formats/tracy/writer/catalog.h"

#include <fmt/core.h>

#include <set>

#include "core/base/text.h"
#include "core/model/labels.h"

namespace zs::tracy::writer {
namespace {

// A site is a number of 16 bits: positive for a place in the program, and negative for one made while it ran.
constexpr std::size_t kMostStatic = 32766;
constexpr std::size_t kMostSites = kMostStatic + 32767;
// Stacks name their frames by address, and those their functions.
constexpr std::uint64_t kFirstFunction = std::uint64_t{1} << 40;
constexpr std::uint64_t kKernelFrame = std::uint64_t{3} << 60;

std::uint32_t within(std::uint64_t count, unsigned bits, std::string_view what) {
    if (count >> bits == 0) return static_cast<std::uint32_t>(count);
    throw Error(fmt::format("a Tracy capture holds at most {} {}; save a part",
                            formatCount((std::uint64_t{1} << bits) - 1), what));
}

}  // namespace

std::uint32_t bgrOf(Color color) { return (color.rgb() & 0xFF) << 16 | (color.rgb() & 0xFF00) | color.rgb() >> 16; }

Catalog::Catalog(const Trace& source)
    : trace(source), hasProcesses_(source.processCount() > 1), places_(source.tracks.size()) {
    for (std::uint32_t id = 0; id < trace.tracks.size(); ++id) addThreads(TrackId{id});
    within(threads.size(), 16, "threads and tracks");
    // A thread keeps its id unless that is text, or another has it.
    std::set<std::uint64_t> taken{0};
    std::uint64_t spare = std::uint64_t{1} << 48;
    for (Thread& thread : threads) {
        const Track& track = trace.track(thread.track);
        const auto own = static_cast<std::uint64_t>(track.tid.number);
        const bool keepsId = thread.isFirst && track.kind == TrackKind::Thread && !track.tid.isText && own >> 48 == 0 &&
                             taken.insert(own).second;
        thread.tid = keepsId ? own : spare++;
    }
}

void Catalog::addThreads(TrackId id) {
    const Track& track = trace.track(id);
    if (track.kind == TrackKind::Sampled) return;
    const bool isSummary = trace.isSummary(id) && track.samples.empty() && track.messages.empty();
    const bool isOnGpu = track.kind == TrackKind::Gpu || (isSummary && track.parent != TrackId::None);
    if (isSummary && !isOnGpu) return void(summaries += track.zoneCount);
    const std::string name = titled(track.process, trackName(trace, id));
    std::vector<Thread>& list = isOnGpu && track.messages.empty() ? gpuContexts : threads;
    const std::size_t first = list.size();
    for (std::uint32_t lane = track.firstLane; lane < track.firstLane + track.laneCount; ++lane) {
        const std::size_t count = list.size() - first;
        if (trace.lanes[lane].depth() == 0)
            list.push_back({.name = count == 0 ? name : fmt::format("{} ({})", name, count + 1),
                            .track = id,
                            .lane = LaneId{lane},
                            .isFirst = count == 0});
        list.back().zoneCount += trace.lanes[lane].size();
    }
    if (list.size() == first && (track.kind == TrackKind::Thread || !track.messages.empty()))
        threads.push_back({.name = name, .track = id, .isFirst = true});
    if (&list == &threads && threads.size() > first) places_[raw(id)] = static_cast<std::uint32_t>(first + 1);
}

std::string Catalog::titled(ProcessId process, std::string_view name) const {
    return hasProcesses_ && trace.process(process).isReal ? fmt::format("{}: {}", processName(trace, process), name)
                                                          : std::string(name);
}

std::uint32_t Catalog::string(StringId text) {
    return text == StringId::Empty ? 0 : within(strings_(trace.strings[text]), 24, "distinct texts");
}

std::uint32_t Catalog::string(std::string_view text) {
    if (text.empty()) return 0;
    return within(strings_(strings_.numbers.contains(text) ? text : madeStrings_.emplace_back(text)), 24,
                  "distinct texts");
}

std::uint32_t Catalog::stringOrUnknown(StringId text) {
    return text == StringId::Empty ? string("[unknown]") : string(text);
}

std::uint64_t Catalog::address(std::string_view text) { return addresses_(string(text.empty() ? " " : text)); }

void Catalog::putReference(Output& out, StringId text) {
    constexpr std::uint8_t kPresentInPool = 3;
    // Tracy takes a message, a function and a file to be there, even if empty.
    out.u64((text == StringId::Empty ? strings_("") : string(text)) - 1);
    out.u8(kPresentInPool);
}

std::int16_t Catalog::site(SiteId id) {
    // The last place is for all that find none. Their zones have their names as labels.
    const bool fits = sites_.keys.size() + 1 < kMostSites || sites_.numbers.contains(id);
    const std::int64_t number = sites_(fits ? id : SiteId::None);
    return static_cast<std::int16_t>(number <= std::int64_t{kMostStatic} ? number : std::int64_t{kMostStatic} - number);
}

std::uint32_t Catalog::stack(StackId id) { return id == StackId::None ? 0 : within(stacks_(id), 24, "call stacks"); }

std::uint32_t Catalog::extra(const ZoneFacts& facts) {
    const SiteId unplaced =
        sites_.keys.size() < kMostSites || sites_.numbers.contains(facts.site) ? SiteId::None : facts.site;
    if (facts.note == NoteId::None && facts.args == ArgsId::None && unplaced == SiteId::None) return 0;
    stack(trace.note(facts.note).stack);
    return extras_({facts.note, facts.args, unplaced});
}

void Catalog::writeStrings(Output& out) {
    // A string's handle is its number.
    out.u64(strings_.keys.size());
    for (std::size_t index = 0; index < strings_.keys.size(); ++index) {
        out.u64(index + 1);
        out.text(strings_.keys[index]);
    }
    out.u64(addresses_.keys.size());
    for (std::size_t index = 0; index < addresses_.keys.size(); ++index) {
        out.u64(index + 1);
        out.u64(addresses_.keys[index]);
    }
    out.u64(threads.size());
    for (const Thread& thread : threads) {
        out.u64(thread.tid);
        out.u64(string(thread.name));
    }
}

void Catalog::writeSite(Output& out, SiteId id) {
    const Site& site = trace.site(id);
    if (id == SiteId::None) {
        out.u64(string("(one of too many names)") - 1);
        out.u8(3);
    } else {
        putReference(out, site.name);
    }
    putReference(out, site.function);
    putReference(out, site.file);
    out.u32(site.line);
    out.u32(bgrOf(site.color));
}

void Catalog::writeSites(Output& out) {
    const std::size_t inProgram = std::min(sites_.keys.size(), kMostStatic);
    out.u64(inProgram);
    for (std::size_t index = 0; index < inProgram; ++index) {
        out.u64(index + 1);
        writeSite(out, sites_.keys[index]);
    }
    out.u64(inProgram + 1);
    for (std::size_t address = 0; address <= inProgram; ++address) out.u64(address);
    out.u64(sites_.keys.size() - inProgram);
    for (std::size_t index = inProgram; index < sites_.keys.size(); ++index) writeSite(out, sites_.keys[index]);
    for (const Counts* counts : {&cpu, &gpu}) {
        out.u64(counts->zonesOfSite.size());
        for (const auto& [site, count] : counts->zonesOfSite) {
            out.put(site);
            out.u64(count);
        }
    }
}

void Catalog::writeExtras(Output& out) {
    out.u64(extras_.keys.size() + 1);
    out.zeros(12);
    for (const auto& [id, args, unplaced] : extras_.keys) {
        const ZoneNote& note = trace.note(id);
        std::string text(trace.strings[note.text]);
        for (const Arg& arg : trace.args.list(args))
            appendItem(text, "\n",
                       fmt::format("{}: {}", shortKey(trace.strings[arg.key]), arg.value.toString(trace.strings)));
        out.u24(stack(note.stack));
        out.u24(string(text));
        out.u24(string(trace.site(note.label != SiteId::None ? note.label : unplaced).name));
        out.u24(bgrOf(note.color));
    }
}

void Catalog::writeStacks(Output& out) {
    const auto addressOf = [&](FrameId frame) {
        return (trace.stacks.frame(frame).inKernel ? kKernelFrame : 0) | (raw(frame) + 1);
    };
    Numbering<FrameId> frames;
    out.u64(stacks_.keys.size());
    for (StackId stack : stacks_.keys) {
        std::vector<FrameId> own;
        for (; stack != StackId::None && own.size() < UINT16_MAX; stack = trace.stacks.links()[raw(stack)].caller)
            frames(own.emplace_back(trace.stacks.links()[raw(stack)].frame));
        out.u16(own.size());
        for (const FrameId frame : own) out.u64(addressOf(frame));
    }
    out.u64(frames.keys.size());
    for (const FrameId id : frames.keys) {
        const StackFrame frame = trace.stacks.frame(id);
        out.u64(addressOf(id));
        out.u8(1);
        out.u24(stringOrUnknown(frame.image));
        out.u24(stringOrUnknown(frame.function));
        out.u24(stringOrUnknown(frame.file));
        out.u32(frame.line);
        out.u64(kFirstFunction + functions_(frame.function));
        firstFrames_.try_emplace(frame.function, id);
    }
}

void Catalog::writeSymbols(Output& out) {
    out.u64(functions_.keys.size());
    out.u64(0);  // none is inlined
    out.u64(functions_.keys.size());
    for (const StringId function : functions_.keys) {
        const auto found = trace.info.symbols.find(function);
        const StackFrame frame = trace.stacks.frame(firstFrames_.at(function));
        const Symbol symbol = found == trace.info.symbols.end() ? Symbol{frame.file} : found->second;
        out.u64(kFirstFunction + functions_(function));
        out.u24(stringOrUnknown(function));
        out.u24(stringOrUnknown(symbol.file));
        out.u32(symbol.line);
        out.u24(stringOrUnknown(frame.image));
        out.u24(stringOrUnknown(frame.file));
        out.zeros(4 + 1 + 3);  // the line of its call, whether it is inlined, and its size
    }
    out.zeros(3 * sizeof(std::uint64_t));  // machine code, the symbols of addresses, and hardware samples
    out.u64(trace.info.sourceFiles.size());
    for (const auto& [path, text] : trace.info.sourceFiles) {
        for (const StringId part : {path, text}) {
            out.u32(trace.strings[part].size());
            out.bytes(trace.strings[part]);
        }
    }
}

}  // namespace zs::tracy::writer
