#pragma once

#include <span>
#include <string>

#include "core/model/trace.h"

namespace zs::sql {

struct Example {
    const char* title;
    const char* script;
    bool (*appliesTo)(const Trace&);
};

/// Queries to start from.
std::span<const Example> examples();

/// A query for a zone and its namesakes. It names the zone by id, so no text of the trace becomes SQL.
std::string queryAbout(const Trace& trace, ZoneId zone);

}  // namespace zs::sql
