// A compressed .zscope file: a container whose chunks hold a plain one, in parts that are unpacked as they are used.
#pragma once

#include <deque>

#include "core/formats/container/container.h"
#include "core/formats/zscope/part_coding.h"

namespace zs::zscope {

inline constexpr Tag kPackedTag{'P', 'A', 'C', 'K'};

/// Is given the bytes of a plain file.
class PackingSink final : public ByteSink {
public:
    explicit PackingSink(ByteSink& out) : container_(out) {}

    /// Starts a part at `offset`, which has not been written yet. A part of zones lasts until the next call.
    void expect(std::uint64_t offset, PartShape shape) { cuts_.emplace_back(offset, shape); }
    void write(std::string_view bytes) override;
    void finish() override;

private:
    void endPart();
    void writeChunk();

    ContainerWriter container_;
    std::deque<std::pair<std::uint64_t, PartShape>> cuts_;
    std::uint64_t position_ = 0;
    PartShape shape_;
    std::string part_;
    std::vector<std::pair<PartShape, std::string>> parts_;
};

/// The plain file that the chunks of `packed` hold.
std::shared_ptr<MappedFile> openPacked(std::shared_ptr<const MappedFile> packed, std::span<const Chunk> chunks);

}  // namespace zs::zscope
