#include "core/formats/zscope/stored_column.h"

#include <absl/strings/str_split.h>

#include <cstring>

namespace zs::zscope {
namespace {

void putNumber(std::string& out, std::uint64_t value) { protozero::write_varint(std::back_inserter(out), value); }

void putText(std::string& out, std::string_view text) {
    putNumber(out, text.size());
    out += text;
}

std::int64_t signExtended(std::uint64_t bits, std::size_t width) {
    const std::size_t unused = 64 - 8 * width;
    return static_cast<std::int64_t>(bits << unused) >> unused;
}

void putColumns(std::string& out, const std::string& path, const StoredColumn& column) {
    if (!column.numbers.empty()) {
        putText(out, path);
        std::size_t width = 1;
        for (const std::uint64_t value : column.numbers) {
            while (toBits(signExtended(value, width)) != value) ++width;
        }
        putNumber(out, width);
        putNumber(out, column.numbers.size());
        for (const std::uint64_t value : column.numbers) out.append(reinterpret_cast<const char*>(&value), width);
        putText(out, column.text);
        const ArrayLayout layout = column.layout ? *column.layout : ArrayLayout();
        putNumber(out, layout.rowBytes);
        putNumber(out, layout.fields.size());
        for (const ArrayLayout::Field& field : layout.fields) {
            putText(out, field.name);
            for (const std::uint64_t value : {field.offset, field.width, field.usual}) putNumber(out, value);
        }
    }
    for (const auto& [name, inner] : column.inside) putColumns(out, path + (path.empty() ? "" : ".") += name, inner);
}

}  // namespace

ArrayLayout ArrayLayout::of(const Schema& schema, bool isPacked) {
    ArrayLayout layout{isPacked ? 0 : schema.rowBytes};
    for (const ColumnSpec& column : schema.columns)
        layout.fields.push_back(isPacked ? Field{.name = column.name, .usual = column.usual}
                                         : Field{column.name, column.offset, column.width});
    return layout;
}

StoredColumn& StoredColumn::operator[](std::string_view name) {
    if (name.empty()) return *this;
    const auto found = inside.find(name);
    return found != inside.end() ? found->second : inside[std::string(name)];
}

std::uint64_t StoredColumn::takeNumber() {
    if (numbers.empty()) return 0;
    if (numbersTaken == numbers.size()) fail("a column ends early");
    return numbers[numbersTaken++];
}

std::string_view StoredColumn::takeText() {
    const std::uint64_t size = takeNumber();
    if (size > text.size() - textTaken) fail("a column ends early");
    return std::string_view(text).substr(std::exchange(textTaken, textTaken + size), size);
}

StoredArray StoredColumn::takeArray() {
    const std::uint64_t rows = takeNumber();
    const std::uint64_t size = takeNumber();
    const std::uint64_t offset = takeNumber();
    if (offset % 8 != 0 || offset > arrays.size || size > arrays.size - offset ||
        (layout && layout->rowBytes != 0 && rows > size / layout->rowBytes))
        fail("an array is not where it should be");
    return {rows, {arrays.pages, arrays.offset + offset, size}};
}

ContentsReader::ContentsReader(const Chunk& chunk)
    : chunk_(chunk),
      rest_(reinterpret_cast<const char*>(chunk.contents.at(0, chunk.contents.size)), chunk.contents.size) {}

std::uint64_t ContentsReader::number() {
    try {
        const char* at = rest_.data();
        const std::uint64_t value = protozero::decode_varint(&at, at + rest_.size());
        rest_.remove_prefix(static_cast<std::size_t>(at - rest_.data()));
        return value;
    } catch (const protozero::exception&) {
        chunk_.contents.pages->fail(0, "a section ends early");
    }
}

std::size_t ContentsReader::count() {
    const std::uint64_t value = number();
    if (value > rest_.size()) chunk_.contents.pages->fail(0, "a section ends early");
    return value;
}

std::string_view ContentsReader::bytes(std::size_t size) {
    if (size > rest_.size()) chunk_.contents.pages->fail(0, "a section ends early");
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
}

std::string encodeTable(std::string_view name, const StoredColumn& table) {
    std::string out;
    putText(out, name);
    putColumns(out, {}, table);
    return out;
}

std::string decodeTable(const Chunk& chunk, StoredColumn& tables) {
    constexpr std::size_t kLongestName = 255;
    const auto require = [&](bool holds) {
        if (!holds) chunk.contents.pages->fail(0, "a table does not describe itself");
    };
    ContentsReader in(chunk);
    const std::string name(in.text());
    require(!name.empty() && name.size() <= kLongestName);
    StoredColumn& table = tables[name] = {};
    while (!in.atEnd()) {
        const std::string path(in.text());
        require(path.size() <= kLongestName);
        StoredColumn* column = &table;
        for (const auto step : absl::StrSplit(path, '.')) column = &(*column)[{step.data(), step.size()}];
        const std::uint64_t width = in.number();
        require(width >= 1 && width <= 8 && column->numbers.empty());
        column->numbers.resize(in.count());
        for (std::uint64_t& value : column->numbers) {
            std::memcpy(&value, in.bytes(width).data(), width);
            value = toBits(signExtended(value, width));
        }
        column->arrays = chunk.arrays;
        column->text = in.text();
        ArrayLayout layout{in.number()};
        for (std::size_t left = in.count(); left > 0; --left) {
            const ArrayLayout::Field& field = layout.fields.emplace_back(
                ArrayLayout::Field{std::string(in.text()), in.number(), in.number(), in.number()});
            require(layout.fields.size() <= kLongestName && field.width <= 8 && field.offset <= layout.rowBytes &&
                    field.width <= layout.rowBytes - field.offset);
        }
        column->layout = std::make_shared<ArrayLayout>(std::move(layout));
    }
    return name;
}

}  // namespace zs::zscope
