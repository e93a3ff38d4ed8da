#include "core/formats/tracy/body.h"

#include <absl/numeric/int128.h>

namespace zs::tracy {

void Body::damaged(const char* what) { throw Stopped(what, false); }

bool Body::refill() {
    throwIfStopped(stop_);
    const std::string_view part = container_.next();
    at_ = part.data();
    end_ = at_ + part.size();
    endOffset_ += part.size();
    return !part.empty();
}

std::string_view Body::take(std::uint64_t most) {
    if (atEnd()) throw Stopped(container_.damaged() ? "a block cannot be unpacked" : "it ends", !container_.damaged());
    const std::string_view piece(at_, std::min(most, static_cast<std::uint64_t>(end_ - at_)));
    at_ += piece.size();
    return piece;
}

std::string Body::bytes(std::uint64_t size) {
    std::string out;
    while (out.size() < size) out += take(size - out.size());
    return out;
}

void Body::skip(std::uint64_t size, std::uint64_t times) {
    if (absl::uint128(size) * times > UINT64_MAX) damaged("a count is out of range");
    for (size *= times; size > 0;) size -= take(size).size();
}

}  // namespace zs::tracy
