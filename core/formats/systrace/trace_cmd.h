#pragma once

// Where `trace-cmd report` writes an event in another way than the kernel does.

#include <optional>
#include <string>

#include "core/formats/systrace/line.h"

namespace zs::systrace {

/// The event's text as the kernel would have written it; nothing if it is so already, or cannot be read.
std::optional<std::string> inKernelForm(const Line& line);

/// The lines before the first event.
bool isTraceCmdHeading(std::string_view text);

}  // namespace zs::systrace
