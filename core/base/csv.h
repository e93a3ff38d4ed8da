#pragma once

#include <string>
#include <string_view>

namespace zs {

/// `text` as a cell of RFC 4180, which a spreadsheet keeps as text and does not run as a formula.
/// Control characters are written out, but for tabs and line ends if `keepsLines`.
std::string csvText(std::string_view text, bool keepsLines = true);

}  // namespace zs
