#pragma once

#include <memory>

#include "core/formats/format.h"
#include "core/io/mapped_file.h"

namespace zs::zscope {

Confidence recognises(std::string_view head);
/// Reads each section's contents, and points the trace's tables into the file. Throws Error.
Trace open(std::shared_ptr<MappedFile> file, const LoadOptions& options);

}  // namespace zs::zscope
