#pragma once

#include "core/analysis/explain/explain.h"
#include "core/base/language.h"
#include "core/report/result_table.h"

// The words for what Explain found.
namespace zs::report {

/// A sentence on why nothing was compared; empty if something was.
std::string whyNotExplained(const Explanation& result, const Language& tr = {});
/// `sort ran longer`
std::string partTitle(const Trace& trace, const Explanation& result, const ExcessPart& part, const Language& tr = {});
/// The evidence: `self time 3 ms instead of 1 ms; in render`. It may be empty.
std::string partDetail(const Trace& trace, const ExcessPart& part, TimeUnit unit = TimeUnit::Automatic,
                       const Language& tr = {});

}  // namespace zs::report
