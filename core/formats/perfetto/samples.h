#pragma once

#include "core/formats/perfetto/tracks.h"

namespace zs::perfetto {

/// Reads the stack samples of traced_perf and of other profilers, and the heap profiles of heapprofd.
class Samples {
public:
    explicit Samples(Context& context) : context_(context) {}

    void readDefaults(std::string_view defaults);
    void read(std::string_view sample);
    void readStackSample(std::string_view sample);
    void readStream(std::string_view packet);
    void readHeap(std::string_view packet);
    /// After the replay, which says what each thread and process is.
    void finish(Tracks& tracks);

private:
    void add(const Sample& sample, const SampleSet& set, std::int64_t ownPid, std::int64_t ownTid);
    StackId stackIn(std::string_view frames);
    StackId stackOf(std::uint64_t id);
    StackFrame frameOf(std::uint64_t id);
    std::int64_t weightOf(std::uint64_t cpu, std::uint64_t count);

    void readDump(std::string_view dump);

    /// What a call stack has allocated since the recording began, as of the last dump that lists it.
    struct HeapUse {
        StackId stack{};
        std::array<std::uint64_t, 4> figures{};  // bytes in use, bytes allocated, and the same in blocks
    };
    using Heap = std::tuple<std::uint32_t, std::int64_t, StringId>;  // the sequence, the pid and its name

    Context& context_;
    std::map<Heap, std::map<std::uint64_t, HeapUse>> heaps_;
    std::map<Heap, TrackId> heapThreads_;
    BigVector<std::pair<FileTrack*, Sample>> streamed_;
};

}  // namespace zs::perfetto
