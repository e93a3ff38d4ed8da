#include "core/formats/zscope/stored_rows.h"

namespace zs::zscope {

bool isOwnLayout(const ArrayLayout& layout, const Schema& schema, bool isPacked) {
    if (layout.rowBytes != (isPacked ? 0 : schema.rowBytes)) return false;
    return std::ranges::equal(layout.fields, schema.columns,
                              [&](const ArrayLayout::Field& field, const ColumnSpec& column) {
                                  return field.name == column.name &&
                                         (isPacked ? field.usual == column.usual
                                                   : field.offset == column.offset && field.width == column.width);
                              });
}

MappedRows::Decode decoderOf(const std::shared_ptr<const ArrayLayout>& shared, const Schema& schema,
                             const StoredArray& array) {
    std::vector<std::size_t> places;
    places.reserve(schema.columns.size());
    for (const ColumnSpec& column : schema.columns)
        places.push_back(std::ranges::find(shared->fields, column.name, &ArrayLayout::Field::name) -
                         shared->fields.begin());

    return [shared, &schema, array, places](std::size_t row, Cells& out) {
        const ArrayLayout& layout = *shared;
        const bool isPacked = layout.rowBytes == 0;
        const std::uint8_t* const bytes =
            isPacked ? MappedRows::blockIn(array.bytes, array.rows, layout.fields.size(), row / row_block::kBlockRows)
                     : array.bytes.at(row * layout.rowBytes, layout.rowBytes);
        for (std::size_t column = 0; column < places.size(); ++column) {
            const ArrayLayout::Field* const field =
                places[column] < layout.fields.size() ? &layout.fields[places[column]] : nullptr;
            out[column] = field == nullptr ? schema.columns[column].usual
                          : isPacked ? row_block::cell(bytes, places[column], row % row_block::kBlockRows, field->usual)
                          : field->compute ? field->compute(bytes)
                                           : numberAt(bytes + field->offset, field->width);
        }
    };
}

}  // namespace zs::zscope
