#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <optional>
#include <string>

#include "core/formats/tracy/wire/protocol.h"

namespace zs::tracy::wire {

/// What has been asked of the program. It follows any address that it is sent, so ask only for one that came from it.
class Questions {
public:
    explicit Questions(const Protocol& protocol) : protocol_(&protocol) {}

    /// Each is asked once, and 0 never.
    void ask(Query query, std::uint64_t subject);
    void answered(Query query, std::uint64_t subject);
    /// The answers about locations do not say which they are for, and come in order.
    std::optional<std::uint64_t> answeredLocation();
    /// The program has declined one, and does not say which.
    void declined() { ++declined_; }

    /// As many as the program's queue has room for, names first.
    std::string takeToSend();

    [[nodiscard]] std::size_t unanswered() const { return unanswered_; }
    [[nodiscard]] bool mayAllBeDeclined() const { return unanswered_ <= declined_; }

private:
    using Question = std::pair<Query, std::uint64_t>;
    enum class State : std::uint8_t { Waiting, Sent, Answered };

    const Protocol* protocol_;
    absl::flat_hash_map<Question, State> states_;
    std::deque<Question> quick_;
    std::deque<Question> slow_;
    std::deque<std::uint64_t> locations_;
    std::size_t unanswered_ = 0;
    std::size_t inFlight_ = 0;
    std::size_t declined_ = 0;
};

}  // namespace zs::tracy::wire
