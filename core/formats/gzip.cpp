#include "core/formats/format.h"
#include "core/io/decompress.h"

namespace zs::gzip {

Confidence recognises(std::string_view head) { return onlyIf(startsAsGzip(head), Confidence::Certain); }
std::unique_ptr<ByteSource> unpack(ByteSource& packed) { return openCompressed(packed); }

}  // namespace zs::gzip
