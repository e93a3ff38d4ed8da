#include "core/formats/zscope/row_rules.h"

#include <cmath>

#include "core/formats/zscope/stored_rows.h"

namespace zs::zscope {

Counts::Counts(const Trace& trace)
    : rows{0,
           0,
           0,
           trace.strings.size(),
           trace.sites.size(),
           trace.stacks.size(),
           trace.stacks.frames().size(),
           trace.stacks.modules().size(),
           trace.sampleSets.size(),
           trace.processes.size(),
           trace.tracks.size(),
           trace.systemThreads.size()},
      notes(trace.notes.size()),
      messages(trace.messages.size()),
      textBytes(trace.strings.byteCount()),
      imageBytes(trace.frameImages.byteCount()),
      bounds(trace.bounds) {
    for (const Lane& lane : trace.lanes) zones += lanes.emplace_back(lane.size());
}

bool Counts::allows(const ColumnSpec& column, std::uint64_t bits) const {
    const std::optional<std::int64_t> value = column.valueOf(bits);
    if (!value) return true;
    if (column.isTime) return kAllTime.contains(*value);
    if (column.holds == Holds::Real) return std::isfinite(fromBits<double>(toBits(*value)));
    return column.holds >= Holds::String ? toBits(*value) < of(column.holds) : toBits(*value) <= column.most;
}

bool Counts::allows(const Schema& schema, const Cells& row, const Cells* before) const {
    Nanos lastTime = -kTimeLimit;
    for (std::size_t index = 0; index < schema.columns.size(); ++index) {
        const ColumnSpec& column = schema.columns[index];
        const auto value = static_cast<std::int64_t>(row[index]);
        if (!allows(column, row[index]) || (column.isEnd && value < lastTime)) return false;
        if (column.isSorted && before != nullptr && value < static_cast<std::int64_t>((*before)[index])) return false;
        if (column.isTime && !column.isOptional) lastTime = value;
    }
    return true;
}

bool Counts::allows(const Schema& schema, const void* record, const void* before) const {
    std::array<Cells, 2> both;
    for (std::size_t index = 0; index < schema.columns.size(); ++index) {
        const ColumnSpec& column = schema.columns[index];
        const auto cellOf = [&](const void* own) {
            return numberAt(static_cast<const std::uint8_t*>(own) + column.offset, column.width);
        };
        both[0][index] = cellOf(record);
        if (column.isSorted && before != nullptr) both[1][index] = cellOf(before);
    }
    return allows(schema, both[0], before != nullptr ? &both[1] : nullptr);
}

}  // namespace zs::zscope
