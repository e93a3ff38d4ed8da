#include "core/formats/tracy/writer/output.h"

#include "core/base/error.h"

namespace zs::tracy::writer {

Output::Output(ByteSink* sink, Nanos origin, std::stop_token stop)
    : sink_(sink), origin_(origin), stop_(std::move(stop)) {
    if (!packer_) throw std::bad_alloc();
    if (sink_ != nullptr) sink_->write("tZst");
}

void Output::flush(bool all) {
    throwIfStopped(stop_);
    const std::size_t size = all ? pending_.size() : pending_.size() / kBlockBytes * kBlockBytes;
    std::string packed(sink_ != nullptr ? ZSTD_COMPRESSBOUND(kBlockBytes) : 0, '\0');
    // One zstd frame, which is flushed at each block and never ended.
    for (std::size_t at = 0; sink_ != nullptr && at < size; at += kBlockBytes) {
        ZSTD_inBuffer in{&pending_[at], std::min(kBlockBytes, size - at), 0};
        ZSTD_outBuffer out{packed.data(), packed.size(), 0};
        if (ZSTD_compressStream2(packer_.get(), &out, &in, ZSTD_e_flush) != 0) throw std::bad_alloc();
        const auto count = static_cast<std::uint32_t>(out.pos);
        sink_->write({reinterpret_cast<const char*>(&count), sizeof count});
        sink_->write({packed.data(), out.pos});
    }
    pending_.erase(0, size);
}

}  // namespace zs::tracy::writer
