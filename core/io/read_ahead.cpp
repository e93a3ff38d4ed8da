#include "core/io/read_ahead.h"

namespace zs {

std::size_t ReadAhead::readSome(std::span<char> out) {
    constexpr std::size_t kPiece = std::size_t{1} << 19;
    const auto fetch = [this] {
        fetching_.emplace(Priority::Helping, [this](const std::stop_token&) {
            next_.resize(kPiece);
            next_.resize(source_.read(next_));
        });
    };
    if (rest_.empty()) {
        if (!fetching_) fetch();
        fetching_.value().wait();
        current_.swap(next_);
        rest_ = current_;
        if (!rest_.empty()) fetch();
    }
    const std::size_t count = rest_.copy(out.data(), out.size());
    rest_.remove_prefix(count);
    return count;
}

}  // namespace zs
