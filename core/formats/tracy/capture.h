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
    /// A position in the pool, plus 1.
    StringId readPooledString();
    /// A position in the pool or an address in the program, and flags that say which.
    StringId readStringReference();
    StackId readStack() { return stackOf(body.u24()); }
    /// A position in `localTids`; None if that is no thread of the capture.
    TrackId readLocalThread();

    SiteId siteOf(std::int16_t id, SiteKind kind);
    SiteId cpuSite(std::int16_t id) {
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

    std::vector<StringId> pool;
    Map<std::uint64_t, StringId> stringsByAddress;
    std::vector<std::uint64_t> localTids;
    std::vector<std::uint64_t> systemTids;
    std::vector<Site> staticSites;
    std::vector<Site> dynamicSites;
    std::vector<NoteId> notes;
    Map<std::uint32_t, StackId> stacks;
    Map<std::uint64_t, StringId> functionsBySymbol;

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
        CrashRecord crash;
        std::vector<std::uint64_t> frameSetNames;
        std::vector<Section> sections;
        Map<std::uint16_t, std::uint32_t> sectionCategories;
        std::vector<Message> messages;
        Map<std::uint64_t, std::size_t> messagesByHandle;
    } pending;

private:
    std::vector<SiteId> cpuSites_ = std::vector<SiteId>(1 << 16);
};

}  // namespace zs::tracy
