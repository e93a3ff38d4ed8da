#pragma once

#include "core/analysis/explain/inquiry.h"

namespace zs {

/// Whether a zone is long only because its thread had nothing to do: it begins with a sleep, as others of its name do,
/// and that sleep is for no lock, disk or answer.
bool waitsForWork(Inquiry& inquiry, ZoneId zone);

}  // namespace zs
