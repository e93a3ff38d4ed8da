#pragma once

#include <map>

#include "core/formats/container/container.h"
#include "core/model/schema.h"

// A file's tables as named columns of plain numbers, between its bytes and the model's types. docs/zscope.md gives the
// bytes.

namespace zs::zscope {

inline constexpr Tag kTableTag{'T', 'A', 'B', 'L'};

/// How the rows of an array lie in the file.
struct ArrayLayout {
    struct Field {
        std::string name;
        std::uint64_t offset = 0;
        std::uint64_t width = 0;
        std::uint64_t usual = 0;  ///< As in ColumnSpec.
        /// For a migration: works it out from the record.
        std::function<std::uint64_t(const std::uint8_t*)> compute;
    };

    std::uint64_t rowBytes = 0;  ///< 0 for rows in packed blocks.
    std::vector<Field> fields;

    static ArrayLayout of(const Schema& schema, bool isPacked);
};

struct StoredArray {
    std::size_t rows = 0;
    MappedBytes bytes;
};

/// One column, with its values for all rows in turn. A list has its length in each row, text its size, and an array
/// its rows, size and offset.
struct StoredColumn {
    BigVector<std::uint64_t> numbers;
    std::string text;
    std::shared_ptr<const ArrayLayout> layout;  ///< Of its arrays, unless they are plain bytes.
    std::map<std::string, StoredColumn, std::less<>> inside;  ///< The columns of a record, or of a list's items.

    /// Adds it if it is new. An empty name is this column itself.
    StoredColumn& operator[](std::string_view name);

    // Reading. A column that the file lacks gives zeros, and so nothing.
    std::uint64_t takeNumber();
    std::string_view takeText();
    StoredArray takeArray();
    [[noreturn]] void fail(std::string_view what) const { arrays.pages->fail(0, what); }

    MappedBytes arrays;  ///< Those of its chunk.
    std::size_t numbersTaken = 0;
    std::size_t textTaken = 0;
};

/// Takes values from a chunk's contents in turn. Throws DamagedFile at their end.
class ContentsReader {
public:
    explicit ContentsReader(const Chunk& chunk);

    [[nodiscard]] bool atEnd() const { return rest_.empty(); }
    std::uint64_t number();
    /// Of things that take a byte at least.
    std::size_t count();
    std::string_view bytes(std::size_t size);
    std::string_view text() { return bytes(count()); }

private:
    const Chunk& chunk_;
    std::string_view rest_;
};

std::string encodeTable(std::string_view name, const StoredColumn& table);
/// Adds it to `tables`, in the place of an earlier one of its name, and returns that name.
std::string decodeTable(const Chunk& chunk, StoredColumn& tables);

}  // namespace zs::zscope
