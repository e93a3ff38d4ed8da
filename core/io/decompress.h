#pragma once

#include "core/io/byte_source.h"

namespace zs {

bool startsAsGzip(std::string_view head);
bool startsAsZstd(std::string_view head);

/// If `packed` starts as gzip or zstd does, a stream of what it holds; otherwise null. `packed` must outlive
/// the result. A damaged or cut-off stream ends early, and says so in reportDamage().
std::unique_ptr<ByteSource> openCompressed(ByteSource& packed);

/// What one zlib stream holds. Any bytes after its end are reported as ignored.
std::unique_ptr<ByteSource> openZlib(ByteSource& packed);

}  // namespace zs
