#pragma once

#include <stop_token>

#include "core/builder/intervals.h"
#include "core/builder/lane_writer.h"
#include "core/builder/staging.h"

namespace zs {

/// Adds whole zones to those already in `intervals`, and sorts all so that parents come before children.
void addAndSort(const Staging& wholes, Nanos traceEnd, Intervals& intervals);

/// Nests sorted zones by their times. One that partly overlaps another starts an extra set of rows, where it
/// is nobody's child; none is dropped or cut.
class Nester {
public:
    Nester(BlockStore& store, TrackId track) : store_(&store), track_(track), overflow_(store, track) {}
    /// As for LaneWriter.
    Nester(const Nester& other, BlockStore& store);

    /// `enclosing` is as for Intervals.
    void add(const Zone& zone, std::size_t enclosing = 0);
    std::vector<Lane> finish();

private:
    BlockStore* store_;
    TrackId track_;
    std::vector<StackWriter> stacks_;
    RowWriter overflow_;
};

std::vector<Lane> nestZones(const Intervals& intervals, BlockStore& store, TrackId track, const std::stop_token& stop);

/// Packs sorted zones into rows, with no nesting.
std::vector<Lane> packZones(const Intervals& intervals, BlockStore& store, TrackId track);

}  // namespace zs
