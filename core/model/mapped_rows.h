#pragma once

#include "core/io/mapped_file.h"
#include "core/model/row_block.h"

namespace zs {

/// Whether a row is possible, after the one before it if there is one.
using RowRule = std::function<bool(const Cells& row, const Cells* before)>;

/// A table's rows in a mapped file. Each block of them is checked when it is first used, which may throw DamagedFile.
class MappedRows {
public:
    using Decode = std::function<void(std::size_t row, Cells& out)>;

    /// Without `decode`, the bytes are blocks with just the schema's columns, and then the end of each in 8 bytes.
    MappedRows(const Schema& schema, MappedBytes bytes, std::size_t size, Decode decode = {});

    /// One block of such bytes, with any columns.
    static const std::uint8_t* blockIn(MappedBytes bytes, std::size_t size, std::size_t columns, std::size_t block);

    [[nodiscard]] std::size_t size() const { return size_; }
    void setRule(RowRule rule) { rule_ = std::move(rule); }
    /// Checks the block that a row is in. Null if its rows must be read one by one.
    [[nodiscard]] const std::uint8_t* blockOf(std::size_t row) const;
    /// For a row whose block was checked.
    void read(std::size_t row, Cells& out) const { decode_(row, out); }

private:
    void check(std::size_t block) const;

    const Schema& schema_;
    MappedBytes bytes_;
    std::size_t size_;
    Decode decode_;
    RowRule rule_;
    mutable std::vector<std::atomic<bool>> checked_;
};

}  // namespace zs
