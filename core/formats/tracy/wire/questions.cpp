#include "core/formats/tracy/wire/questions.h"

namespace zs::tracy::wire {

void Questions::ask(Query query, std::uint64_t subject) {
    if (subject == 0 || !states_.try_emplace({query, subject}, State::Waiting).second) return;
    ++unanswered_;
    (query < Query::StackFrame ? quick_ : slow_).emplace_back(query, subject);
    if (query == Query::Location) locations_.push_back(subject);
}

void Questions::answered(Query query, std::uint64_t subject) {
    const auto [entry, isNew] = states_.try_emplace({query, subject}, State::Answered);
    if (entry->second == State::Answered) return;
    --unanswered_;
    if (std::exchange(entry->second, State::Answered) == State::Sent) --inFlight_;
}

std::optional<std::uint64_t> Questions::answeredLocation() {
    if (locations_.empty()) return std::nullopt;
    const std::uint64_t address = locations_.front();
    locations_.pop_front();
    answered(Query::Location, address);
    return address;
}

std::string Questions::takeToSend() {
    // The program's queue for background work has 8,192 places. Slow questions leave half of them to names.
    constexpr std::size_t kMostInFlight = 8188;
    std::string bytes;
    for (std::deque<Question>* queue : {&quick_, &slow_}) {
        const std::size_t most = declined_ + (queue == &quick_ ? kMostInFlight : kMostInFlight / 2);
        for (; !queue->empty() && inFlight_ < most; queue->pop_front()) {
            State& state = states_[queue->front()];
            if (state != State::Waiting) continue;
            state = State::Sent;
            ++inFlight_;
            bytes += protocol_->encode(queue->front().first, queue->front().second);
        }
    }
    return bytes;
}

}  // namespace zs::tracy::wire
