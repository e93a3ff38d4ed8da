#pragma once

#include "core/formats/tracy/assembly/assembly.h"
#include "core/formats/tracy/body.h"
#include "core/formats/tracy/layout.h"

namespace zs::tracy {

/// The tables that one section of a capture fills and later ones refer to, and the fields that refer to them.
class Capture : public Assembly {
public:
    Capture(Body& input, const Layout& versionLayout, TraceBuilder& output)
        : Assembly(output), body(input), layout(versionLayout) {}

    /// Text of `size` bytes, made valid.
    std::string readText(std::uint64_t size);
    /// One of a series, which most versions store as differences. `reference` is in the file's own terms.
    Nanos readTime(Nanos& reference) { return layout.shortTimes ? body.delta(reference) : readLongTime(reference); }
    /// From the file's own terms, for a time that was read in another way.
    [[nodiscard]] Nanos timeOf(Nanos stored) const;
    /// A position in the pool.
    StringId readPooledString();
    /// A position in the pool or an address in the program, and flags that say which.
    StringId readStringReference();
    StackId readStack() { return stackOf(layout.shortStacks ? body.u24() : body.u32()); }
    std::int32_t readSiteId() { return layout.shortSites ? body.read<std::int16_t>() : body.read<std::int32_t>(); }
    /// None if it is no thread of the capture.
    TrackId readLocalThread();

    SiteId siteOf(std::int32_t id, SiteKind kind);
    SiteId cpuSite(std::int32_t id) {
        if (id != static_cast<std::int16_t>(id)) return siteOf(id, SiteKind::Cpu);
        SiteId& known = cpuSites_[static_cast<std::uint16_t>(id)];
        return known != SiteId::None ? known : known = siteOf(id, SiteKind::Cpu);
    }
    StringId stringAt(std::uint64_t address);
    /// Stacks are described near the end, so each starts as one unknown frame.
    StackId stackOf(std::uint32_t number);
    /// The file's colours have red in the low byte.
    static Color colorOf(std::uint32_t bgr);

    Body& body;
    const Layout layout;
    Nanos origin = 0;  ///< What the file calls the start of the profiler.

    std::vector<StringId> pool;
    Map<std::uint64_t, StringId> stringsByAddress;
    std::vector<std::uint64_t> localTids;
    std::vector<std::uint64_t> systemTids;
    std::vector<Site> staticSites;
    std::vector<Site> dynamicSites;
    std::vector<NoteId> notes;
    Map<std::uint32_t, StackId> stacks;
    Map<std::uint64_t, StringId> functionsBySymbol;
    Map<std::uint64_t, StringId> outerFunctions;  ///< The same without those that were inlined.
    Architecture architecture{};

    /// What has been read but needs a later section, which a cut-off file may lack. The finish functions of sections.h
    /// take it.
    struct Pending {
        struct CrashRecord {
            std::uint64_t tid = 0;
            Nanos time = 0;
            std::uint64_t reason = 0;
            StackId stack{};
        };
        struct Section {
            std::uint16_t category = 0;
            TimeRange time;
            std::uint32_t text = 0;
        };
        struct Schedule {
            std::uint64_t tid = 0;
            BigVector<RunRecord> runs;
        };
        Nanos lastTime = 0;  ///< In the file's own terms, as is the time of the crash.
        CrashRecord crash;
        std::vector<Schedule> schedules;
        bool hasAllSlices = false;
        std::vector<std::uint64_t> frameSetNames;
        std::vector<Section> sections;
        Map<std::uint16_t, std::uint32_t> sectionCategories;
        BigVector<Message> messages;
        Map<std::uint64_t, std::size_t> messagesByHandle;
    } pending;

private:
    Nanos readLongTime(Nanos& reference);

    std::vector<SiteId> cpuSites_ = std::vector<SiteId>(1 << 16);
};

}  // namespace zs::tracy
