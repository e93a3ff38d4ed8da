#pragma once

#include "core/model/trace.h"

namespace zs::zscope {

/// Anyone can write right checksums over wrong values. This checks the ids and times that were read on opening, and
/// has each array's records checked as their pages are first used. Throws DamagedFile, now or then.
void checkValues(Trace& trace, MappedFile& file);

}  // namespace zs::zscope
