#pragma once

#include <map>
#include <set>

#include "core/formats/json/json_reader.h"

// A profile as its file has it. The raw one from Gecko lists rows under a schema, and the processed one lists columns.
namespace zs::firefox {

class RawTable {
public:
    static constexpr std::int64_t kNull = INT64_MIN;
    struct Cell {
        std::int64_t value = kNull;
        static void describe(auto&& column) { column("value", &Cell::value); }
    };
    /// Numbers are kept in millionths, so a time in milliseconds is in nanoseconds.
    class Column {
    public:
        explicit Column(const Table<Cell>* cells = nullptr) : cells_(cells) {}
        [[nodiscard]] std::size_t size() const { return cells_ != nullptr ? cells_->size() : 0; }
        [[nodiscard]] Nanos fine(std::size_t row, Nanos ifNull) const {
            const std::int64_t value = row < size() ? (*cells_)[row].value : kNull;
            return value == kNull ? ifNull : value;
        }
        [[nodiscard]] std::int64_t whole(std::size_t row, std::int64_t ifNull) const {
            return fine(row, ifNull * kFine) / kFine;
        }
        /// Past the end of any table, for null and -1.
        [[nodiscard]] std::size_t index(std::size_t row) const { return static_cast<std::size_t>(whole(row, -1)); }

    private:
        const Table<Cell>* cells_;
    };
    static constexpr std::int64_t kFine = 1'000'000;

    void read(JsonReader& in, TraceBuilder& builder);
    /// Empty if there is none of that name.
    Column operator[](std::string_view name) const;

    std::string weightType;
    std::vector<ArgsId> payloads;  ///< A cell that held an object has its place here.

private:
    Cell readCell(JsonReader& in, TraceBuilder& builder);

    std::map<std::string, std::size_t, std::less<>> places_;
    std::vector<Table<Cell>> columns_;
};

/// Before version 60 each thread has its own.
struct Tables {
    /// If the member is one of them.
    void read(std::string_view key, JsonReader& in, TraceBuilder& builder);
    [[nodiscard]] StringId string(std::size_t index) const {
        return index < strings.size() ? strings[index] : StringId::Empty;
    }

    BigVector<StringId> strings;
    RawTable stacks, frames, functions, resources, sources;
};

struct Library {
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    std::uint64_t offset = 0;
    StringId path{};
    StringId buildId{};
};

struct Thread {
    StringId name{};
    StringId processName{};
    Ident pid;
    Ident tid;
    bool isMain = false;
    std::vector<Library> libraries;  ///< Before version 41.
    Tables tables;
    RawTable samples, markers, jsAllocations, nativeAllocations;
};

struct RawCounter {
    StringId name{};
    bool isMemory = false;
    Ident pid;
    bool isRelative = true;
    RawTable samples;
};

/// In the raw format each child process is another.
struct Profile {
    void read(JsonReader& in, TraceBuilder& builder, int depth = 0);

    Nanos start = 0;
    Nanos interval = 0;
    std::int64_t processedVersion = 0;
    std::vector<StringId> categories;
    std::set<std::pair<StringId, StringId>>
        indexedFields;  ///< By type of marker: arguments that are places among the strings.
    std::vector<Library> libraries;
    Tables shared;
    std::deque<Thread> threads;
    std::deque<RawCounter> counters;
    std::vector<std::unique_ptr<Profile>> children;
};

}  // namespace zs::firefox
