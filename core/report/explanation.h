#pragma once

#include "core/analysis/explain/hitches.h"
#include "core/base/language.h"
#include "core/report/result_table.h"

namespace zs::report {

/// The words for what Explain found. Any text may be empty.
class Wording {
public:
    /// The trace and the language must outlive it, and the tables that it makes.
    Wording(const Trace& trace, const Language& language, TimeUnit unit = TimeUnit::Automatic)
        : trace_(trace), tr(language), unit_(unit) {}
    /// In English.
    explicit Wording(const Trace& trace);

    /// Why nothing was compared.
    [[nodiscard]] std::string whyNot(const Explanation& result) const;
    /// The deadline, and what the recorder made of the frame.
    [[nodiscard]] std::string deadline(const Explanation& result) const;
    /// That the parts are differences and no causes, if that is so.
    [[nodiscard]] std::string caveat(const Explanation& result) const;
    /// What to record next time, if the trace cannot tell what is behind the largest part.
    [[nodiscard]] std::string advice(const Explanation& result) const;
    /// `sort ran longer`
    [[nodiscard]] std::string title(const Explanation& result, const ExcessPart& part) const;
    /// The evidence, a clause each: `self time 3 ms instead of 1 ms`, `in render`.
    [[nodiscard]] std::vector<std::string> clauses(const ExcessPart& part) const;
    /// Those on one line.
    [[nodiscard]] std::string detail(const ExcessPart& part) const;

    /// `garbage collection`, `no free core`
    [[nodiscard]] std::string cause(const Hitches::Group& group) const;
    /// `31 slow frames of 900: 22 garbage collection, 6 the lock assets`
    [[nodiscard]] std::string summary(const Hitches& hitches) const;

private:
    [[nodiscard]] std::string time(double nanos) const;
    [[nodiscard]] std::string name(SiteId site) const;
    [[nodiscard]] std::string chain(const ExcessPart& part) const;
    [[nodiscard]] std::string wait(const WaitEvidence& evidence) const;
    [[nodiscard]] std::string rivals(const CoreEvidence& core) const;
    [[nodiscard]] std::vector<std::string> ownTime(const ExcessPart& part) const;

    const Trace& trace_;
    const Language& tr;  // scripts/words finds the texts by this name
    TimeUnit unit_;
};

/// For scripts, which depend on it.
std::string_view causeKey(Cause cause);

}  // namespace zs::report
