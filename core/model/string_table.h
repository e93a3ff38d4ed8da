#pragma once

#include <string_view>

#include "core/model/byte_heap.h"
#include "core/model/column.h"
#include "core/model/ids.h"

namespace zs {

/// The trace's text, valid UTF-8. The builder adds each string once, so equal text has equal ids.
class StringTable {
public:
    StringTable() { add({}); }

    /// As Column::fork().
    [[nodiscard]] StringTable fork() { return {bytes_.fork(), entries_.fork()}; }

    StringId add(std::string_view text) {
        const std::uint64_t offset = bytes_.append({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
        return static_cast<StringId>(entries_.push({offset, text.size()}));
    }
    std::string_view operator[](StringId id) const {
        const Entry& entry = entries_[raw(id)];
        if (entry.length == 0) return "";
        return {reinterpret_cast<const char*>(bytes_.at(entry.offset, entry.length)), entry.length};
    }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }

    struct Entry {
        std::uint64_t offset = 0;
        std::uint64_t length = 0;

        static void describe(auto&& column) {
            column("offset", &Entry::offset);
            column("length", &Entry::length);
        }
    };
    [[nodiscard]] std::uint64_t byteCount() const { return bytes_.size(); }

    static void describe(auto&& column) {
        column("bytes", &StringTable::bytes_);
        column("entry", &StringTable::entries_);
    }

private:
    StringTable(ByteHeap bytes, Column<Entry> entries) : bytes_(std::move(bytes)), entries_(std::move(entries)) {}

    ByteHeap bytes_;
    Column<Entry> entries_;
};

}  // namespace zs
