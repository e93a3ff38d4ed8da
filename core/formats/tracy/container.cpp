#include "core/formats/tracy/container.h"

#include <lz4.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/base/error.h"
#include "core/io/parallel.h"

namespace zs::tracy {
namespace {

constexpr std::string_view kOldLz4 = "tlZ\x04";
constexpr std::string_view kOldZstd = "tZst";
constexpr std::string_view kStreams = "tr\xFDP";
constexpr std::size_t kMaxPackedBytes = 65824;  // the larger of the two codecs' bounds
constexpr std::size_t kBlocksAtOnce = 256;

bool hasMagic(std::string_view head) {
    return head.starts_with(kOldLz4) || head.starts_with(kOldZstd) || head.starts_with(kStreams);
}

/// A file with no header is known by the start of its first block: four figures of the timer, and then the capture's
/// name, which is `PROGRAM @ DATE`.
bool startsAsBareCapture(std::string_view head) {
    struct Start {
        std::uint64_t delay;
        std::uint64_t resolution;
        double nanosPerTick;
        std::int64_t lastTime;
        std::uint64_t nameBytes;
        std::array<char, 128> name;
    };
    std::uint32_t size = 0;
    if (head.copy(reinterpret_cast<char*>(&size), sizeof size) < sizeof size || size > kMaxPackedBytes) return false;
    const std::string_view packed = head.substr(sizeof size, size);
    Start start{};
    const int count = LZ4_decompress_safe_partial(packed.data(), reinterpret_cast<char*>(&start),
                                                  static_cast<int>(packed.size()), sizeof start, sizeof start);
    return count == sizeof start && start.nanosPerTick > 1e-3 && start.nanosPerTick < 1e9 &&
           start.nameBytes <= start.name.size() &&
           std::string_view(start.name.data(), start.nameBytes).find(" @ ") != std::string_view::npos;
}

}  // namespace

bool Container::recognises(std::string_view head) { return hasMagic(head) || startsAsBareCapture(head); }

Container::Container(ByteSource& source) : source_(source), isBare_(!hasMagic(source.peek(kStreams.size()))) {
    std::array<char, 4> magic{};
    if (!isBare_) source.read(magic);
    const std::string_view kind(magic.data(), magic.size());
    std::array<char, 2> codecAndStreams{kind == kOldZstd ? '\1' : '\0', 1};
    if (kind == kStreams && source.read(codecAndStreams) < 2) throw Error("the Tracy capture is cut off in its header");
    const auto [codec, streams] = std::bit_cast<std::array<std::uint8_t, 2>>(codecAndStreams);
    if (codec > 1 || streams == 0)
        throw Error("the Tracy capture's header is damaged, or names a compression that Zonescope does not know");
    const std::size_t blocksOfEach = (kBlocksAtOnce + streams - 1) / streams;
    streams_.reserve(streams);
    while (streams_.size() < streams) streams_.emplace_back(codec == 1, 2 * blocksOfEach);
    packed_.resize(blocksOfEach * streams);
    unpackAhead();
}

void Container::unpackAhead() {
    unpacking_.emplace(Priority::Helping, [this](const std::stop_token&) { ahead_ = unpackSome(); });
}

std::string_view Container::next() {
    if (taken_ == current_.size() && unpacking_) {
        unpacking_->wait();
        unpacking_.reset();
        current_ = std::move(ahead_);
        taken_ = 0;
        if (!ended_) unpackAhead();
    }
    return taken_ < current_.size() ? current_[taken_++] : std::string_view();
}

Container::Blocks Container::unpackSome() {
    std::size_t blocks = 0;
    while (blocks < packed_.size() && !ended_) {
        std::array<char, 4> header{};
        const bool hasHeader = source_.read(header) == header.size();
        const auto size = std::bit_cast<std::uint32_t>(header);
        damaged_ = hasHeader && size > kMaxPackedBytes;
        packed_[blocks].resize(hasHeader && !damaged_ ? size : 0);
        ended_ = !hasHeader || damaged_ || source_.read(packed_[blocks]) < size;
        if (!ended_) ++blocks;
    }

    source_.countUnpacked(blocks * kBlockBytes);
    Blocks unpacked(blocks);
    parallelFor(streams_.size(), [&](std::size_t stream, std::size_t /*worker*/) {
        for (std::size_t block = stream; block < blocks; block += streams_.size()) {
            unpacked[block] = streams_[stream].unpack(packed_[block]);
            if (unpacked[block].size() < kBlockBytes) return;
        }
    });
    // Only the last block may be short.
    const auto odd = std::ranges::find_if(unpacked, [](std::string_view block) { return block.size() < kBlockBytes; });
    if (odd == unpacked.end()) return unpacked;
    ended_ = true;
    if (odd->empty() || odd + 1 != unpacked.end()) {
        damaged_ = true;
        unpacked.erase(odd, unpacked.end());
    }
    return unpacked;
}

}  // namespace zs::tracy
