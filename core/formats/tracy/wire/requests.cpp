#include "core/formats/tracy/wire/requests.h"

#include "core/base/hash.h"

namespace zs::tracy::wire {
namespace {

/// It follows from the path, so that it means the same when a journal is read again.
std::uint32_t idOfSource(std::string_view path) { return static_cast<std::uint32_t>(hashText(path)); }

}  // namespace

void Requests::askForSource(std::string_view path) {
    constexpr std::size_t kLongestPath = 1024;
    constexpr std::size_t kPartBytes = 12;
    // A client with no time of its build cannot tell whether a file has changed since, and asserts.
    if (!protocol_->sendsSource || !welcome_->sendsCode || welcome_->program.built == 0 || path.empty() ||
        path.starts_with('[') || path.size() > kLongestPath || !askedSources_.emplace(path).second)
        return;
    Request request{protocol_->encode(Query::Upload, path.size() + 1), 1};
    const std::string padded = std::string(path).append(kPartBytes - path.size() % kPartBytes, '\0');
    for (Fields parts(padded); !parts.rest().empty(); ++request.acknowledgements) {
        const auto first = parts.read<std::uint64_t>();
        request.bytes += protocol_->encode(Query::UploadPart, first, parts.read<std::uint32_t>());
    }
    request.bytes += protocol_->encode(Query::SourceFile, idOfSource(path));
    waiting_.push_back(std::move(request));
    awaitedSources_.emplace_back(path);
}

void Requests::askForCode(std::uint64_t address, std::uint32_t size) {
    constexpr std::uint32_t kMostBytes = 128 << 10;
    const bool canBeShown =
        welcome_->architecture == Architecture::X64 || welcome_->architecture == Architecture::Arm64;
    const bool isKernels = address >> 63 != 0;
    if (welcome_->sendsCode && canBeShown && address != 0 && !isKernels && size > 0 && size <= kMostBytes &&
        askedCode_.insert(address).second)
        waiting_.push_back({protocol_->encode(Query::Code, address, size)});
}

void Requests::setParameter(std::uint32_t id, std::int32_t value) {
    parameters_ += protocol_->encode(Query::Parameter, std::uint64_t{id} << 32 | static_cast<std::uint32_t>(value));
    if (protocol_->acknowledges) ++owed_;
}

std::optional<std::string> Requests::answeredSource(std::uint64_t id) {
    const auto found =
        protocol_->numbersSources ? std::ranges::find(awaitedSources_, id, idOfSource) : awaitedSources_.begin();
    if (found == awaitedSources_.end()) return std::nullopt;
    std::string path = std::move(*found);
    awaitedSources_.erase(found);
    answeredCode();
    return path;
}

bool Requests::acknowledged() { return std::exchange(owed_, owed_ - std::min<std::size_t>(owed_, 1)) > 0; }

std::string Requests::takeToSend(bool withCode) {
    constexpr std::size_t kMostInFlight = 32;
    if (!withCode) waiting_.clear();
    std::string bytes = std::exchange(parameters_, {});
    for (; !waiting_.empty() && inFlight_ < kMostInFlight; waiting_.pop_front(), ++inFlight_) {
        bytes += waiting_.front().bytes;
        owed_ += waiting_.front().acknowledgements;
    }
    return bytes;
}

}  // namespace zs::tracy::wire
