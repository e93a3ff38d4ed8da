#pragma once

#include <functional>

#include "core/analysis/conventions/conventions.h"

// A function for each producer, in a file of its own, and what those share. Each adds nothing to another's trace.
namespace zs::conventions {

void addAndroid(const Trace& trace, Conventions& out, const std::stop_token& stop);
void addPyTorch(const Trace& trace, Conventions& out, const std::stop_token& stop);
void addLmflow(const Trace& trace, Conventions& out, const std::stop_token& stop);
void addClang(const Trace& trace, Conventions& out, const std::stop_token& stop);
void addSpans(const Trace& trace, Conventions& out, const std::stop_token& stop);
/// Zones such as `ProfilerStep#12` or `Frame 1041`, from anyone.
void addNumberedSteps(const Trace& trace, Conventions& out, const std::stop_token& stop);

/// The finished zones whose name `wanted` accepts, in time order.
std::vector<ZoneId> zonesNamed(const Trace& trace, const std::function<bool(std::string_view)>& wanted,
                               const std::stop_token& stop);
/// An argument as text; empty if the zone lacks it.
std::string argText(const Trace& trace, ZoneId zone, std::optional<StringId> key);
ProcessId processOf(const Trace& trace, ZoneId zone);

}  // namespace zs::conventions
