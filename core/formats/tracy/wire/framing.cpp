#include "core/formats/tracy/wire/framing.h"

#include <fmt/core.h>
#include <lz4.h>

namespace zs::tracy::wire {
namespace {

constexpr std::size_t kLargestFrame = std::size_t{256} << 10;
constexpr std::size_t kHistory = std::size_t{64} << 10;
constexpr std::size_t kOutputBytes = 2 * kLargestFrame;
constexpr std::size_t kNameBytes = 64;
constexpr std::size_t kHostBytes = 1024;

/// The CPU's architecture, whether its code may be fetched, and its vendor and id. The host's lines name the CPU.
std::size_t cpuBytes(const Protocol& protocol) {
    return (protocol.welcomeHasArchitecture ? 1 : 0) +
           (protocol.welcomeHasCodeFlag && !protocol.welcomeJoinsFlags ? 1 : 0) + (protocol.welcomeHasCpuId ? 16 : 0);
}

std::size_t welcomeBytes(const Protocol& protocol) {
    std::size_t bytes = 5 * sizeof(std::uint64_t) + cpuBytes(protocol) + kNameBytes;
    for (const bool hasWord :
         {protocol.welcomeHasDelay, protocol.welcomeHasBuildTime, protocol.welcomeHasPid, protocol.welcomeHasPeriod})
        bytes += hasWord ? sizeof(std::uint64_t) : 0;
    if (protocol.welcomeHasPlatform && !protocol.welcomeJoinsFlags) ++bytes;
    return bytes + (protocol.welcomeHasHost ? 1 + kHostBytes : 0);
}

}  // namespace

Framing::Framing(const Protocol& protocol) : protocol_(protocol), output_(kOutputBytes + sizeof(std::uint64_t)) {}

void Framing::append(std::string_view bytes) {
    input_.erase(0, used_);
    dropped_ += std::exchange(used_, 0);
    input_ += bytes;
}

std::optional<Welcome> Framing::takeWelcome() {
    if (input_.size() < welcomeBytes(protocol_)) return std::nullopt;
    Fields fields(input_);
    Welcome welcome{.nanosPerTick = fields.read<double>(),
                    .firstTick = fields.read<std::uint64_t>(),
                    .readyTick = fields.read<std::uint64_t>()};
    if (const bool isPossible = welcome.nanosPerTick > 0 && welcome.nanosPerTick < 1e9; !isPossible)
        throw Garbled("its timer has an impossible rate");
    if (protocol_.welcomeHasDelay) fields.read<std::uint64_t>();
    Program& program = welcome.program;
    program.resolution = welcome.timeOf(welcome.firstTick + fields.read<std::uint64_t>());
    program.started = fields.read<std::uint64_t>();
    if (protocol_.welcomeHasBuildTime) program.built = fields.read<std::uint64_t>();
    if (protocol_.welcomeHasPid) program.pid = fields.read<std::uint64_t>();
    if (protocol_.welcomeHasPeriod) program.samplingPeriod = std::clamp<Nanos>(fields.read<Nanos>(), 0, kTimeLimit / 8);
    unsigned flags = protocol_.welcomeHasHost ? fields.read<std::uint8_t>() : 0;
    if (protocol_.welcomeHasPlatform && !protocol_.welcomeJoinsFlags && fields.read<std::uint8_t>() != 0) flags |= 2;
    program.onDemand = (flags & 1) != 0;
    program.marksConnection = protocol_.marksConnection;
    welcome.toleratesFrees = (flags & 3) != 0;
    welcome.hidesWaitSamples = (flags & 16) != 0;
    const std::string_view cpu = fields.bytes(cpuBytes(protocol_));
    if (protocol_.welcomeHasArchitecture) {
        welcome.architecture = static_cast<Architecture>(cpu[0]);
        welcome.sendsCode =
            protocol_.welcomeJoinsFlags ? (flags & 4) != 0 : !protocol_.welcomeHasCodeFlag || cpu[1] != 0;
    }
    program.name = fields.padded(kNameBytes);
    if (protocol_.welcomeHasHost) program.host = fields.padded(kHostBytes);
    if (program.onDemand) {
        if (fields.rest().size() < (program.marksConnection ? 16 : 8)) return std::nullopt;
        program.frameOffset = fields.read<std::uint64_t>();
        welcome.connectedTick = program.marksConnection ? fields.read<std::uint64_t>() : welcome.readyTick;
    }
    used_ = input_.size() - fields.rest().size();
    return welcome;
}

std::optional<std::string_view> Framing::takeFrame() {
    Fields fields(std::string_view(input_).substr(used_));
    if (fields.rest().size() < sizeof(std::uint32_t)) return std::nullopt;
    const auto size = fields.read<std::uint32_t>();
    if (size == 0 || size > LZ4_COMPRESSBOUND(kLargestFrame))
        throw Garbled(fmt::format("a frame claims to have {} bytes", size));
    if (fields.rest().size() < size) return std::nullopt;
    if (unpacked_ + kLargestFrame > kOutputBytes) {
        std::memmove(output_.data(), &output_[unpacked_ - kHistory], kHistory);
        unpacked_ = kHistory;
    }
    const std::size_t history = std::min(unpacked_, kHistory);
    const int count =
        LZ4_decompress_safe_usingDict(&input_[used_ + sizeof size], &output_[unpacked_], static_cast<int>(size),
                                      kLargestFrame, &output_[unpacked_ - history], static_cast<int>(history));
    if (count < 0) throw Garbled("a frame cannot be unpacked");
    used_ += sizeof size + size;
    return std::string_view(&output_[std::exchange(unpacked_, unpacked_ + count)], count);
}

}  // namespace zs::tracy::wire
