#pragma once

#include <string>
#include <string_view>

namespace zs {

/// A key that sorts names as people do: in any case, and `stream 7` before `stream 38`.
std::string naturalKey(std::string_view name);
/// The same for names that differ only in their numbers, such as `Worker 1` and `Worker 12`.
std::string withoutNumbers(std::string_view name);

}  // namespace zs
