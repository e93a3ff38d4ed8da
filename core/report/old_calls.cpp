// What ui still calls by its old name. Delete this file, and these declarations, once it calls core/report.
#include "core/report/comparison.h"
#include "core/report/explanation.h"
#include "core/report/tables.h"

namespace zs {

std::string Groups::label(const Trace& trace, const Group& group) const {
    return report::groupLabel(trace, *this, group);
}

std::vector<std::string> remarksOn(const Comparison& comparison) { return report::remarksOn(comparison, timeUnit()); }

Explanation withOldWords(const Trace& trace, Explanation result) {
    result.whyNot = report::whyNotExplained(result);
    for (ExcessPart& part : result.parts) {
        part.title = report::partTitle(trace, result, part);
        part.detail = report::partDetail(trace, part, timeUnit());
    }
    return result;
}

}  // namespace zs
