#include "core/base/limits.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/units.h"

namespace zs::limit {

void refuse(const Limit& limit) {
    throw Error(fmt::format("it has more than {} {}, which is Zonescope's limit", formatCount(limit.most), limit.what));
}

}  // namespace zs::limit
