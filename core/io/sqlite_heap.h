#pragma once

#include <atomic>
#include <cstdint>

// SQLite does not use `new`, so it has a guard of its own. Its requests fail once it would hold three quarters of the
// memory that it could have, which leaves the rest to the window and to other programs.
namespace zs::sql {

/// Call before SQLite is used.
void guardHeap();

/// Set when a request of this thread fails. Some of SQLite's functions, such as group_concat, would run on without a
/// word.
inline thread_local bool heapRanOut = false;

/// How much more the process could take while SQLite holds `held`. Tests put a smaller machine here. It must not call
/// SQLite.
extern std::atomic<std::uint64_t (*)(std::uint64_t held)> freeMemory;

}  // namespace zs::sql
