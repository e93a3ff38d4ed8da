#include "core/model/schema.h"

namespace zs {

std::optional<std::size_t> Schema::sortedBy() const {
    const auto found = std::ranges::find_if(columns, &ColumnSpec::isSorted);
    return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

TimeRange Schema::timeOf(const Cells& row) const {
    std::optional<TimeRange> all;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (!columns[index].isTime || (columns[index].isOptional && row[index] == 0)) continue;
        const Nanos time = columns[index].valueOf(row[index]).value_or(kTimeLimit);
        all = all ? TimeRange{std::min(all->start, time), std::max(all->end, time)} : TimeRange{time, time};
    }
    return all.value_or(kAllTime);
}

}  // namespace zs
