// Tracy's capture files. They have no index and no checksum, so after damage this gives what came before.
#include <fmt/core.h>

#include <array>

#include "core/builder/derived.h"
#include "core/formats/format.h"
#include "core/formats/tracy/sections.h"

namespace zs::tracy {
namespace {

constexpr ProblemKind kDamaged{"damaged_data",
                               translatable("The file is damaged; what came before the damage was read")};

struct Part {
    const char* name;
    void (*read)(Capture&);
};

constexpr std::array kParts{
    Part{"capture information", readCaptureInfo},
    Part{"crash record", readCrash},
    Part{"frames", readFrameSets},
    Part{"sections", readProgramSections},
    Part{"strings", readStrings},
    Part{"source locations", readSourceLocations},
    Part{"locks", readLocks},
    Part{"messages", readMessages},
    Part{"threads", readThreads},
    Part{"GPU zones", readGpuContexts},
    Part{"plots", readPlots},
    Part{"memory events", readMemory},
    Part{"call stacks", readCallStacks},
    Part{"program information", readAppInfo},
    Part{"frame images", readFrameImages},
    Part{"context switches", readThreadSchedules},
    Part{"CPU data", readCpus},
    Part{"symbols", readSymbols},
    Part{"source files", readSourceFiles},
};

std::string versionText(Version version) {
    return fmt::format("{}.{}.{}", version.major, version.minor, version.patch);
}

Version readVersion(Body& body) {
    try {
        if (body.bytes(5) != "tracy") throw Error("it is packed as a Tracy capture, but holds something else");
        const Version version{body.u8(), body.u8(), body.u8()};
        if (version > kUnversioned && version <= kNewestVersion) return version;
        throw Error(fmt::format("it is a Tracy {} capture, and Zonescope reads 0.1 to {}; {}", versionText(version),
                                versionText(kNewestVersion),
                                version > kNewestVersion
                                    ? "it needs a newer Zonescope, since Tracy cannot save for an older version"
                                    : "no Tracy wrote that number, so the file is damaged"));
    } catch (const Stopped& stopped) {
        throw Error(fmt::format("the Tracy capture is {} in its first block", stopped.cutOff ? "cut off" : "damaged"));
    }
}

}  // namespace

Confidence recognises(std::string_view head) { return onlyIf(Container::recognises(head), Confidence::Certain); }

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    Container container(source);
    Body body(container, options.stop);
    const Version version = container.isBare() ? kUnversioned : readVersion(body);
    Capture capture(body, {version}, builder);
    capture.addProperty("Tracy version", container.isBare() ? "0.1 or 0.2" : versionText(version));

    const Part* part = kParts.data();
    try {
        for (; part != kParts.end(); ++part) part->read(capture);
        if (!body.atEnd())
            builder.trace().problems.report(kDamaged, body.offset(), "there is more after its last part");
    } catch (const Stopped& stopped) {
        const std::string detail = fmt::format("{} in the {}", stopped.what(), part->name);
        if (part == kParts.data()) throw Error("the Tracy capture is damaged or cut off: " + detail);
        builder.trace().problems.report(stopped.cutOff ? problem::kCutOff : kDamaged, body.offset(),
                                        detail + "; offsets count unpacked bytes");
    }
    finishHeader(capture);
    finishMessages(capture);
    finishResources(capture);
    addMemoryCounters(builder, capture.process, capture.firstTime);
    finishThreadSchedules(capture);
}

}  // namespace zs::tracy
