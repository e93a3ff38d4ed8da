// The parts that events refer to: strings, source locations, call stacks, symbols and source files.
#include <ranges>

#include "core/formats/tracy/sections.h"

namespace zs::tracy {
namespace {

Site readSourceLocation(Capture& capture) {
    Site site{.name = capture.readStringReference(),
              .function = capture.readStringReference(),
              .file = capture.readStringReference(),
              .line = capture.body.u32()};
    if (const std::uint32_t color = capture.body.u32(); color != 0) site.color = Capture::colorOf(color);
    return site;
}

/// An id holds an address in 62 bits, so the highest of those is set in the kernel; bit 62 marks a script's frame.
bool isKernelFrame(std::uint64_t id) { return (id >> 61 & 3) == 1; }

/// One address is several frames where calls were inlined, innermost first.
using FrameTable = Map<std::uint64_t, std::vector<StackFrame>>;

void readFrameTable(Capture& capture, FrameTable& table) {
    Body& body = capture.body;
    body.list([&] {
        const std::uint64_t id = body.u64();
        std::vector<StackFrame> frames(body.u8());
        const StringId image = capture.readPooledString();
        for (StackFrame& frame : frames) {
            frame = {.function = capture.readPooledString(),
                     .file = capture.readPooledString(),
                     .image = image,
                     .line = body.u32(),
                     .inKernel = isKernelFrame(id)};
            capture.functionsBySymbol[body.u64()] = frame.function;
        }
        table[id] = std::move(frames);
    });
}

using FrameIds = std::vector<std::pair<StackId, std::vector<std::uint64_t>>>;

/// Stacks with the same outer frames share them.
void defineStacks(Capture& capture, const FrameIds& frameIds, FrameTable& table) {
    Map<std::pair<StackId, std::uint64_t>, StackId> shared;
    CallStacks& stacks = capture.trace.stacks;
    for (const auto& [stack, ids] : frameIds) {
        StackId inner = StackId::None;
        for (const std::uint64_t id : ids | std::views::reverse) {
            const auto [entry, isNew] = shared.try_emplace(std::pair(inner, id));
            if (isNew) {
                std::vector<StackFrame> frames = table[id];
                if (frames.empty())
                    frames.push_back({.function = stacks[stack].function, .inKernel = isKernelFrame(id)});
                for (StackFrame& frame : frames | std::views::reverse) {
                    frame.caller = inner;
                    entry->second = inner = stacks.add(frame);
                }
            }
            inner = entry->second;
        }
        if (inner != StackId::None) stacks.set(stack, stacks[inner]);
    }
}

}  // namespace

void readStrings(Capture& capture) {
    Body& body = capture.body;
    Map<std::uint64_t, StringId> byHandle;
    body.list([&] {
        const std::uint64_t handle = body.u64();
        byHandle[handle] = capture.pool.emplace_back(capture.builder.intern(capture.readText(body.u64())));
    });
    const auto readName = [&] {
        const StringId name = byHandle[body.u64()];
        return capture.trace.strings[name] == "???" ? StringId::Empty : name;
    };
    body.list([&] {
        const std::uint64_t address = body.u64();
        if (const auto text = byHandle.find(body.u64()); text != byHandle.end())
            capture.stringsByAddress[address] = text->second;
    });
    body.list([&] {
        const std::uint64_t tid = body.u64();
        capture.threadNames[tid] = readName();
    });
    body.list([&] {
        const std::uint64_t tid = body.u64();
        capture.systemNames[tid] = {readName(), readName()};
    });
    body.list([&] { capture.localTids.push_back(body.u64()); });
    body.list([&] { capture.systemTids.push_back(body.u64()); });
}

void readSourceLocations(Capture& capture) {
    Body& body = capture.body;
    Map<std::uint64_t, Site> byAddress;
    body.list([&] {
        const std::uint64_t address = body.u64();
        byAddress[address] = readSourceLocation(capture);
    });
    body.list([&] { capture.staticSites.push_back(byAddress[body.u64()]); });
    body.list([&] { capture.dynamicSites.push_back(readSourceLocation(capture)); });
    for (int hints = 0; hints < 2; ++hints) body.skip(10, body.u64());  // zone counts, for the CPU and the GPU
}

void readCallStacks(Capture& capture) {
    Body& body = capture.body;
    FrameIds frameIds;
    std::uint32_t number = 0;
    body.list([&] {
        const auto used = capture.stacks.find(++number);
        if (used == capture.stacks.end()) return body.skip(8, body.u16());
        std::vector<std::uint64_t>& ids = frameIds.emplace_back(used->second, 0).second;
        body.list<std::uint16_t>([&] { ids.push_back(body.u64()); });
    });
    FrameTable table;
    readFrameTable(capture, table);
    defineStacks(capture, frameIds, table);
}

void readSymbols(Capture& capture) {
    Body& body = capture.body;
    body.skip(16);  // size hints
    body.list([&] {
        const auto function = capture.functionsBySymbol.find(body.u64());
        capture.readPooledString();
        const Symbol symbol{capture.readPooledString(), body.u32()};
        body.skip(3 + 3 + 4 + 1 + 3);  // its image, its call site if it is inlined, and its size
        if (function != capture.functionsBySymbol.end() && symbol.line != 0)
            capture.trace.info.symbols.emplace(function->second, symbol);
    });
    body.list([&] {  // machine code
        body.u64();
        body.skip(body.u32());
    });
    body.skip(16, body.u64());  // the symbol of each address

    const std::uint64_t offset = body.offset();
    std::uint64_t hardwareSamples = 0;
    body.list([&] {
        body.u64();
        for (int counter = 0; counter < 6; ++counter) hardwareSamples += body.list([&] { body.u64(); });
    });
    capture.trace.problems.report(problem::kUnsupported, offset, "hardware counter samples", hardwareSamples);
}

void readSourceFiles(Capture& capture) {
    Body& body = capture.body;
    body.list([&] {
        const StringId path = capture.builder.intern(capture.readText(body.u32()));
        capture.trace.info.sourceFiles[path] = capture.builder.intern(capture.readText(body.u32()));
    });
}

}  // namespace zs::tracy
