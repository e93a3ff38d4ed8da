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
    // A piece at a time, or each line of a file with no LF would cost a search of all the rest.
    constexpr std::size_t kPiece = 256;
    std::size_t end = 0;
    for (bool found = false; !found && (end < rest_.size() || more());) {
        const std::string_view piece = rest_.substr(end, kPiece);
        const std::string_view untilFeed = piece.substr(0, piece.find('\n'));
        const std::size_t length = std::min(untilFeed.find('\r'), untilFeed.size());
        found = length < piece.size();
        limit::require(limit::kLineBytes, end += length);
    }
    if (rest_.empty()) return std::nullopt;
    std::size_t next = end;
    while ((next < rest_.size() || more()) && rest_[next] == '\r') limit::require(limit::kLineBytes, ++next);
    if (next < rest_.size() && rest_[next] == '\n') ++next;
    const std::string_view text = rest_.substr(0, end);
    consume(next);
    return text;
}

}  // namespace zs
