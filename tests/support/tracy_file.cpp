#include "tests/support/tracy_file.h"

#include <lz4.h>
#include <zstd.h>

#include <utility>

#include "core/formats/tracy/container.h"

namespace zs::test {

std::string TracyFile::body() const {
    const auto since = [&](int atMinor, int atPatch) { return std::pair(minor, patch) >= std::pair(atMinor, atPatch); };
    constexpr int kTid = 7;
    TracyBytes out{"tracy"};
    out.put(0, 1).put(minor, 1).put(patch, 1);
    out.zeros(since(12, 3) ? 16 : 24)
        .put(9000)
        .put(0)
        .put(42)
        .zeros(8 + 17 + (since(9, 2) ? 1 : 0))
        .string("")
        .string("toy")
        .zeros(16)
        .string("OS: Toy");
    out.put(1).put(0, 4);  // one package
    if (since(11, 2)) out.put(1).put(0, 4);
    out.put(1).put(0, 4).put(1).put(0, 4);
    out.put(kTid).put(8000).put(0x100).put(0, 4);  // the crash
    out.put(0);  // frames
    if (since(13, 5)) out.put(1).put(0, 2);
    if (since(13, 4)) out.put(1).put(1000, 6).put(-1, 6).put(1, 3);  // a section that is still open
    if (since(13, 5)) out.put(0);
    out.put(2).put(1).string("work").put(2).string("SIGSEGV").put(1).put(0x100).put(2).zeros(16).put(1).put(0);
    out.put(slices.empty() ? 0 : 1);  // strings and thread ids
    if (!slices.empty()) out.put(kTid);
    out.zeros(16).put(1).put(0).put(3, 1).zeros(26).zeros(16);  // one dynamic location
    out.put(0).put(1).put(5).put(1500).put(0).put(3, 1).put(-1, 4).zeros(since(13, 2) ? 5
                                                                                      : 3);  // no locks, one message
    out.put(1).zeros(12 + 16);  // zone extras and totals

    out.put(1).put(kTid).zeros(17 + (since(11, 1) ? 4 : 0)).put(roots, 4);
    Nanos reference = 0;
    for (const Edge& edge : edges) {
        if (edge.children >= 0) out.put(-1, 2);
        out.put(edge.time - std::exchange(reference, edge.time));
        if (edge.children >= 0) out.put(0, 4).put(edge.children, 4);
    }
    out.put(1).put(5).zeros(16);

    // A GPU context with one zone, and one whose time never arrived.
    const std::size_t queryId = since(12, 4) ? 2 : 0;
    out.zeros(16).put(1).put(kTid).zeros(13).put(2, 1).zeros(11 + (since(12, 4) ? 8 : 0)).put(1).put(0).put(2);
    out.put(1000).put(4000).put(-1, 2).zeros(5 + 8).put(100).put(500).zeros(queryId);
    out.put(0).put(-4501).put(-1, 2).zeros(5 + 8).put(0).put(0).zeros(queryId + (since(12, 4) ? 8 : 0));
    out.put(plotColor ? 1 : 0);
    if (plotColor) out.zeros(4).put(*plotColor, 4).put(0x100).zeros(24).put(1).put(1000).zeros(8);
    out.zeros(16 + 16 + 8 + 12);  // memory, stacks, program information, images

    reference = 0;
    const auto putTimes = [&](std::initializer_list<Nanos> times) {
        for (const Nanos time : times) out.put(time - std::exchange(reference, time));
    };
    out.put(1).put(kTid).put(std::ssize(runs));
    for (const Run& run : runs) {
        putTimes({run.ready, run.start, run.end});
        out.put(run.cpu, 1).put(run.reason, 1).put(run.state, 1).zeros(since(11, 3) ? 9 : 8);
    }
    reference = 0;
    out.put(std::ssize(slices)).put(std::ssize(slices));
    for (const TimeRange slice : slices) {
        putTimes({slice.start, slice.end});
        out.put(0, 2);
    }
    return out.zeros(255 * 8 + 16 + 24 + 32).text;
}

std::string packTracy(std::string_view body, int zstdStreams) {
    TracyBytes out{zstdStreams == 0 ? "tlZ\x04" : "tr\xFDP"};
    if (zstdStreams > 0) out.put(1, 1).put(zstdStreams, 1);
    std::vector<std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)>> streams;
    while (std::ssize(streams) < zstdStreams) streams.emplace_back(ZSTD_createCCtx(), ZSTD_freeCCtx);
    std::string packed(2 * tracy::kBlockBytes, '\0');
    for (std::size_t index = 0; index * tracy::kBlockBytes < body.size(); ++index) {
        const std::string_view block = body.substr(index * tracy::kBlockBytes, tracy::kBlockBytes);
        ZSTD_inBuffer input{block.data(), block.size(), 0};
        ZSTD_outBuffer output{packed.data(), packed.size(), 0};
        if (streams.empty())
            output.pos = LZ4_compress_default(block.data(), packed.data(), static_cast<int>(block.size()),
                                              static_cast<int>(packed.size()));
        else ZSTD_compressStream2(streams[index % streams.size()].get(), &output, &input, ZSTD_e_flush);
        out.put(static_cast<std::int64_t>(output.pos), 4).text.append(packed, 0, output.pos);
    }
    return out.text;
}

std::string unpackTracy(std::string_view file) {
    MemorySource source(file);
    tracy::Container container(source);
    std::string body;
    for (std::string_view block = container.next(); !block.empty(); block = container.next()) body += block;
    return body;
}

}  // namespace zs::test
