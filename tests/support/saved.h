#pragma once

#include "core/formats/zscope/writer.h"

namespace zs::test {

struct StringSink final : ByteSink {
    void write(std::string_view more) override { bytes += more; }
    void finish() override {}
    std::string bytes;
};

/// The bytes of a .zscope file.
inline std::string saved(const Trace& trace, bool compresses = false) {
    StringSink out;
    zscope::write(trace, trace.marks, out, {}, nullptr, compresses);
    return out.bytes;
}

}  // namespace zs::test
