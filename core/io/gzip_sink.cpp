#include "core/io/gzip_sink.h"

#include <isa-l/igzip_lib.h>

#include <vector>

#include "core/base/error.h"

namespace zs {
namespace {

class GzipSink final : public ByteSink {
public:
    explicit GzipSink(ByteSink& out) : out_(out) {
        isal_deflate_init(&stream_);
        stream_.gzip_flag = IGZIP_GZIP;
        stream_.level = 2;
        stream_.level_buf = tables_.data();
        stream_.level_buf_size = ISAL_DEF_LVL2_DEFAULT;
    }

    void write(std::string_view bytes) override {
        for (; !bytes.empty(); bytes.remove_prefix(std::min(bytes.size(), packed_.size())))
            pack(bytes.substr(0, packed_.size()));
    }

    void finish() override {
        stream_.end_of_stream = 1;
        while (stream_.internal_state.state != ZSTATE_END) pack({});
        out_.finish();
    }

private:
    void pack(std::string_view bytes) {
        stream_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes.data()));
        stream_.avail_in = static_cast<std::uint32_t>(bytes.size());
        do {
            stream_.next_out = reinterpret_cast<std::uint8_t*>(packed_.data());
            stream_.avail_out = static_cast<std::uint32_t>(packed_.size());
            if (isal_deflate(&stream_) != COMP_OK) throw Error("the data cannot be compressed");
            out_.write({packed_.data(), packed_.size() - stream_.avail_out});
        } while (stream_.avail_in > 0);
    }

    ByteSink& out_;
    isal_zstream stream_{};
    std::vector<std::uint8_t> tables_ = std::vector<std::uint8_t>(ISAL_DEF_LVL2_DEFAULT);
    std::vector<char> packed_ = std::vector<char>(std::size_t{1} << 20);
};

}  // namespace

std::unique_ptr<ByteSink> makeGzipSink(ByteSink& out) { return std::make_unique<GzipSink>(out); }

}  // namespace zs
