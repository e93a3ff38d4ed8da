#pragma once

#include "core/formats/zscope/stored_column.h"
#include "core/model/trace.h"

namespace zs::zscope {

/// The migration from version 1, whose sections are values in a fixed order and arrays of C++ records. It gives them
/// the names of version 2. The large arrays stay in the file and are read a row at a time, so size does not matter.
class Version1 {
public:
    /// Takes the sections that it knows out of `chunks`, and fills in `tables`.
    Version1(const MappedFile& file, std::vector<Chunk>& chunks, StoredColumn& tables);

    /// Adds what has another shape now: stacks, samples, call chains and the crash.
    void finish(Trace& trace);

private:
    void addStacks(Trace& trace);
    void addSamples(Trace& trace, const SampleSet& set, StoredColumn& arrays, std::uint64_t weight);
    void addChains(Trace& trace);

    const MappedFile& file_;
    StoredColumn old_;  // the values that no table takes as they are
};

}  // namespace zs::zscope
