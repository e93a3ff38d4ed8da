#pragma once

#include <absl/container/flat_hash_set.h>

#include <deque>

#include "core/formats/tracy/wire/framing.h"

namespace zs::tracy::wire {

/// What is asked of the program besides names: its source files and machine code, and changes to its parameters.
class Requests {
public:
    Requests(const Protocol& protocol, const Welcome& welcome) : protocol_(&protocol), welcome_(&welcome) {}

    // Each is asked for once, if the program gives such things.
    void askForSource(std::string_view path);
    void askForCode(std::uint64_t address, std::uint32_t size);
    /// It must be one that the program has announced.
    void setParameter(std::uint32_t id, std::int32_t value);

    /// For the answer about a source file: its path, if it was asked for.
    std::optional<std::string> answeredSource(std::uint64_t id);
    void answeredCode() { inFlight_ -= std::min<std::size_t>(inFlight_, 1); }
    /// Whether a bare acknowledgement was owed, so that it declines no question.
    bool acknowledged();

    /// A few at a time, since their answers are large. Without `withCode`, only the parameters.
    std::string takeToSend(bool withCode);
    [[nodiscard]] std::size_t unanswered() const { return waiting_.size() + inFlight_; }

private:
    struct Request {
        std::string bytes;
        std::size_t acknowledgements = 0;
    };

    const Protocol* protocol_;
    const Welcome* welcome_;
    absl::flat_hash_set<std::string> askedSources_;
    absl::flat_hash_set<std::uint64_t> askedCode_;
    std::deque<std::string> awaitedSources_;
    std::deque<Request> waiting_;
    std::string parameters_;
    std::size_t inFlight_ = 0;
    std::size_t owed_ = 0;
};

}  // namespace zs::tracy::wire
