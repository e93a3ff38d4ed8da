// Archives are known only to be refused: one may hold its members' text as it is, which a reader would take for its
// own.
#include "core/base/error.h"
#include "core/formats/format.h"

namespace zs::zip {

Confidence recognises(std::string_view head) { return onlyIf(head.starts_with("PK\x03\x04"), Confidence::Certain); }
std::unique_ptr<ByteSource> unpack(ByteSource&) { throw Error("it is a zip archive, not a trace; unpack it first"); }

}  // namespace zs::zip

namespace zs::tar {

Confidence recognises(std::string_view head) {
    constexpr std::size_t kMagicAt = 257;
    return onlyIf(head.size() > kMagicAt && head[kMagicAt - 1] == '\0' && head.substr(kMagicAt).starts_with("ustar"),
                  Confidence::Certain);
}
std::unique_ptr<ByteSource> unpack(ByteSource&) { throw Error("it is a tar archive, not a trace; unpack it first"); }

}  // namespace zs::tar
