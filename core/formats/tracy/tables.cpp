// The parts that events refer to: strings, source locations, call stacks, symbols and source files.
#include <absl/strings/escaping.h>

#include "core/formats/tracy/assembly/stack_tree.h"
#include "core/formats/tracy/sections.h"

namespace zs::tracy {
namespace {

constexpr std::uint32_t kMostCodeBytes = 1 << 20;  // the client sends no function over 128 KiB

Site readSourceLocation(Capture& capture) {
    Site site{.name = capture.readStringReference(),
              .function = capture.readStringReference(),
              .file = capture.readStringReference(),
              .line = capture.body.u32()};
    if (const std::uint32_t color = capture.body.u32(); color != 0) site.color = Capture::colorOf(color);
    return site;
}

void readFrameTable(Capture& capture, StackTree& tree) {
    Body& body = capture.body;
    body.list([&] {
        const std::uint64_t id = body.u64();
        std::vector<StackFrame> frames(capture.layout.inlinedFrames ? body.u8() : 1);
        const StringId image = capture.layout.symbols ? capture.readPooledString() : StringId::Empty;
        for (StackFrame& frame : frames) {
            frame = {.function = capture.readPooledString(),
                     .file = capture.readPooledString(),
                     .image = image,
                     .line = body.u32(),
                     .inKernel = StackTree::isKernelFrame(id)};
            if (!capture.layout.symbols) continue;
            const std::uint64_t symbol = body.u64();
            capture.functionsBySymbol[symbol] = frame.function;
            if (&frame == &frames.back()) capture.outerFunctions[symbol] = frame.function;
        }
        tree.frames[id] = std::move(frames);
    });
}

}  // namespace

void readStrings(Capture& capture) {
    Body& body = capture.body;
    Map<std::uint64_t, StringId> byHandle;
    body.list([&] {
        const std::uint64_t handle = body.u64();
        byHandle[handle] = capture.pool.emplace_back(capture.builder.intern(capture.readText(body.u64())));
    });
    const auto readName = [&] { return nameOrEmpty(capture.trace, byHandle[body.u64()]); };
    body.list([&] {
        const std::uint64_t address = body.u64();
        if (const auto text = byHandle.find(body.u64()); text != byHandle.end())
            capture.stringsByAddress[address] = text->second;
    });
    body.list([&] {
        const std::uint64_t tid = body.u64();
        capture.threadNames[tid] = readName();
    });
    if (capture.layout.systemNames) {
        body.list([&] {
            const std::uint64_t tid = body.u64();
            capture.systemNames[tid] = {readName(), readName()};
        });
    }
    if (capture.layout.threadTable) body.list([&] { capture.localTids.push_back(body.u64()); });
    else if (capture.layout.sizeHints) body.u64();
    if (capture.layout.scheduling) body.list([&] { capture.systemTids.push_back(body.u64()); });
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
    // How many zones each has, on the CPU and on the GPU.
    if (capture.layout.sizeHints) body.skip(capture.layout.shortSites ? 10 : 12, body.u64());
    if (capture.layout.gpuSizeHints) body.skip(10, body.u64());
}

void readCallStacks(Capture& capture) {
    Body& body = capture.body;
    if (!capture.layout.callStacks) return;
    std::vector<std::pair<StackId, std::vector<std::uint64_t>>> frameIds;
    std::uint32_t number = 0;
    body.list([&] {
        const auto used = capture.stacks.find(++number);
        const std::size_t depth = capture.layout.deepStacks ? body.u16() : body.u8();
        if (used == capture.stacks.end()) return body.skip(8, depth);
        std::vector<std::uint64_t>& ids = frameIds.emplace_back(used->second, 0).second;
        while (ids.size() < depth) ids.push_back(body.u64());
    });
    StackTree tree;
    readFrameTable(capture, tree);
    for (const auto& [stack, ids] : frameIds) tree.define(capture.trace.stacks, stack, ids);
}

void readSymbols(Capture& capture) {
    Body& body = capture.body;
    const Layout& layout = capture.layout;
    if (!layout.symbols) return;
    if (layout.symbolHints) body.skip(16);
    body.list([&] {
        const auto function = capture.functionsBySymbol.find(body.u64());
        capture.readPooledString();
        const Symbol symbol{capture.readPooledString(), body.u32()};
        body.skip(3 + 3 + 4 + 1 +
                  (layout.machineCode ? 3 : 0));  // its image, its call site if it is inlined, and its size
        if (function != capture.functionsBySymbol.end() && symbol.line != 0)
            capture.trace.info.symbols.emplace(function->second, symbol);
    });
    if (!layout.machineCode) return;
    body.list([&] {
        const std::uint64_t address = body.u64();
        const auto function = capture.outerFunctions.find(address);
        const bool isArm = capture.architecture == Architecture::Arm64;
        const std::uint32_t size = body.u32();
        if (function == capture.outerFunctions.end() || size > kMostCodeBytes ||
            (!isArm && capture.architecture != Architecture::X64))
            return body.skip(size);
        capture.trace.info.code.try_emplace(
            function->second,
            MachineCode{address, capture.builder.intern(absl::BytesToHexString(std::string(body.bytes(size)))), isArm});
    });
    if (layout.codeLines) {
        body.list([&] {
            body.u64();
            body.skip(8, body.u16());
        });
    }
    if (!layout.hardwareSamples) return;
    body.skip(16, body.u64());  // the symbol of each address

    const std::uint64_t offset = body.offset();
    std::uint64_t hardwareSamples = 0;
    body.list([&] {
        body.u64();
        for (int counter = 0; counter < 6; ++counter) hardwareSamples += body.list([&] { body.u64(); });
    });
    capture.trace.problems.report(problem::kUnsupported, offset, kHardwareSamples, hardwareSamples);
}

void readSourceFiles(Capture& capture) {
    Body& body = capture.body;
    if (!capture.layout.sourceFiles) return;
    body.list([&] {
        const StringId path = capture.builder.intern(capture.readText(body.u32()));
        capture.trace.info.sourceFiles[path] = capture.builder.intern(capture.readText(body.u32()));
    });
}

}  // namespace zs::tracy
