#pragma once

#include "core/formats/systrace/text_importer.h"

// The HTML page that systrace writes: a viewer's script, with the data in blocks after it.
namespace zs::systrace {

bool isPage(std::string_view head);
/// Gives the kernel's text to `importer`, and any JSON events to `builder`. Throws Error if it has neither.
void readPage(ByteSource& source, TextImporter& importer, TraceBuilder& builder, const LoadOptions& options);

}  // namespace zs::systrace
