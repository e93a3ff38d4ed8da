#include "core/formats/tracy/wire/recording.h"

#include "core/formats/tracy/wire/decoder.h"

namespace zs::tracy::wire {
namespace {

constexpr ProblemKind kGarbled{"damaged_data",
                               translatable("The program sent what cannot be read; what came before was kept")};
constexpr ProblemKind kCutShort{"cut_off",
                                translatable("The capture ended before the program did; what had come was kept")};

}  // namespace

Recording::Recording(const Protocol& protocol) : protocol_(protocol), framing_(protocol) {}

Recording::~Recording() = default;

void Recording::reportCut(std::string_view why) {
    for (const auto& decoder : decoders_) decoder->builder.trace().problems.report(kCutShort, framing_.offset(), why);
}

void Recording::take(std::string_view bytes) {
    framing_.append(bytes);
    std::uint64_t offset = 0;
    try {
        if (!welcome_) {
            const std::optional<Welcome> welcome = framing_.takeWelcome();
            if (!welcome) return;
            decoders_.push_back(std::make_unique<Decoder>(protocol_, welcome_.emplace(*welcome)));
            decoders_[0]->lookout.watchFor(triggers_);
        }
        for (offset = framing_.offset(); const auto frame = framing_.takeFrame(); offset = framing_.offset())
            takeFrame(*frame, offset);
    } catch (const Error& error) {
        for (const auto& decoder : decoders_) decoder->builder.trace().problems.report(kGarbled, offset, error.what());
        throw;
    }
}

void Recording::takeFrame(std::string_view frame, std::uint64_t offset) {
    Decoder& oldest = *decoders_[0];
    const std::uint64_t before = oldest.threads.zoneCount();
    for (const auto& decoder : decoders_) {
        decoder->take(frame, offset, ignoresEvents_);
        const std::vector<Sighting> seen = decoder->lookout.takeSightings(decoder->names, decoder->builder.trace());
        if (decoder.get() == &oldest) sightings_.insert(sightings_.end(), seen.begin(), seen.end());
    }
    zoneCount_ += oldest.threads.zoneCount() - before;
    const Decoder& newest = *decoders_.back();
    if (!keeps_ || ignoresEvents_ || newest.now() - newest.since() < *keeps_ || newest.threads.awaitsStacks()) return;
    decoders_.push_back(newest.successor());
    decoders_.back()->lookout.watchFor(triggers_);
    if (decoders_.size() <= 2) return;
    decoders_.erase(decoders_.begin());
    hasForgotten_ = true;
}

void Recording::keep(std::optional<Nanos> length) {
    keeps_ = length;
    if (!length && decoders_.size() > 1) decoders_.pop_back();
}

void Recording::watchFor(const Triggers& triggers) {
    for (const auto& decoder : decoders_) decoder->lookout.watchFor(triggers);
    triggers_ = triggers;
}

std::string Recording::takeToSend() {
    // All decoders ask the same, and each must know what has gone out.
    std::string bytes;
    for (const auto& decoder : decoders_)
        bytes = decoder->names.questions.takeToSend() + decoder->names.requests.takeToSend(fetchesCode);
    return bytes;
}

Recording::Awaited Recording::awaited() const {
    if (decoders_.empty()) return {};
    const Names& names = decoders_[0]->names;
    return {names.questions.unanswered(), names.requests.unanswered(),
            names.questions.mayAllBeDeclined() && !names.isInAnswer(), decoders_[0]->threads.awaitsZoneEnds()};
}

std::vector<Parameter> Recording::parameters() const {
    std::vector<Parameter> all;
    for (const auto& [id, own] : decoders_.at(0)->parameters) {
        if (const auto name = decoders_[0]->names.textAt(own.name, false))
            all.push_back({id, std::string(decoders_[0]->builder.trace().strings[*name]),
                           std::min(static_cast<Parameter::Kind>(own.kind), Parameter::Kind::Button), own.value});
    }
    return all;
}

void Recording::setParameter(std::uint32_t id, std::int32_t value) {
    for (const auto& decoder : decoders_) {
        const auto known = decoder->parameters.find(id);
        if (known != decoder->parameters.end()) decoder->names.requests.setParameter(id, known->second.value = value);
    }
}

bool Recording::hasTerminated() const { return !decoders_.empty() && decoders_[0]->hasTerminated; }

bool Recording::hasCrashed() const { return !decoders_.empty() && decoders_[0]->threads.hasCrashed(); }

Nanos Recording::now() const { return decoders_.at(0)->now(); }

Nanos Recording::since() const { return decoders_.at(0)->since(); }

Trace Recording::snapshot() { return decoders_.at(0)->build(false); }

Trace Recording::finish() { return decoders_.at(0)->build(true); }

}  // namespace zs::tracy::wire
