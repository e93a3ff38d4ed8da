#pragma once

#include "core/formats/zscope/stored_column.h"
#include "core/model/mapped_rows.h"

// The rows of an array, whichever columns its writer had.

namespace zs::zscope {

inline std::uint64_t numberAt(const std::uint8_t* bytes, std::size_t width) {
    std::uint64_t value = 0;
    std::memcpy(&value, bytes, width);
    return value;
}

/// Whether they lie just as the program has them, and can be used where they are.
bool isOwnLayout(const ArrayLayout& layout, const Schema& schema, bool isPacked);

/// Reads one row at a time, column by name. A column that the array lacks has its usual value.
MappedRows::Decode decoderOf(const std::shared_ptr<const ArrayLayout>& shared, const Schema& schema,
                             const StoredArray& array);

}  // namespace zs::zscope
