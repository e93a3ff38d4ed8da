#pragma once

#include <memory>

#include "core/io/mapped_file.h"
#include "core/model/trace.h"

namespace zs::zscope {

/// Reads each section's contents, and points the trace's tables into the file. Throws Error.
Trace open(std::shared_ptr<MappedFile> file);

}  // namespace zs::zscope
