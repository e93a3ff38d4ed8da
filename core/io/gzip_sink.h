#pragma once

#include <memory>

#include "core/io/byte_sink.h"

namespace zs {

/// Packs what it is given into `out`, and finishes that when it is finished itself.
std::unique_ptr<ByteSink> makeGzipSink(ByteSink& out);

}  // namespace zs
