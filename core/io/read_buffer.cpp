#include "core/io/read_buffer.h"

#include <algorithm>
#include <cstring>

#include "core/base/limits.h"

namespace zs {

bool ReadBuffer::more() {
    const std::size_t kept = rest_.size();
    if (kept > 0) std::memmove(buffer_.data(), rest_.data(), kept);
    const std::size_t wanted = std::max(kept, chunkBytes_);
    buffer_.resize(std::max(buffer_.size(), kept + wanted));
    const std::size_t fresh = source_.read({buffer_.data() + kept, wanted});
    rest_ = {buffer_.data(), kept + fresh};
    return fresh > 0;
}

std::optional<std::string_view> ReadBuffer::line() {
    std::size_t end = rest_.find('\n');
    while (end == std::string_view::npos && more()) {
        end = rest_.find('\n');
        limit::require(limit::kLineBytes, std::min(end, rest_.size()));
    }
    if (rest_.empty()) return std::nullopt;
    std::string_view text = rest_.substr(0, end);
    consume(std::min(text.size() + 1, rest_.size()));
    while (text.ends_with('\r')) text.remove_suffix(1);
    return text;
}

}  // namespace zs
