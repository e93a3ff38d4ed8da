#pragma once

#include "core/analysis/findings.h"
#include "core/report/explanation.h"

// A trace's findings as titled tables, for the Overview, the Report panel and `zonescope report`.
namespace zs::report {

/// Where a row leads. Only what applies is set.
struct Lead {
    std::optional<ZoneId> zone;
    std::shared_ptr<const FrameSet> frames;
    ZoneIndex frame = 0;
    bool hasExplanation = false;  ///< The zone or the frame is worth asking about.
    std::optional<TimeRange> time;
    SiteId site{};
    StringId function{};
};

struct Section {
    std::string_view key;  ///< Scripts depend on it.
    std::string title;
    std::string summary;  ///< May be empty.
    ResultTable table;  ///< Its first column names the row.
    std::vector<std::string_view> brief;  ///< The keys of the figures to show where a row has only one short line.
    std::function<Lead(std::size_t)> leadOf;
};

/// Those that have something to say, the most telling first. All arguments must outlive the result.
std::vector<Section> sectionsOf(const Trace& trace, const Conventions& conventions, const Findings& findings,
                                const Language& tr, TimeUnit unit = TimeUnit::Automatic);
Section hitchSection(const Trace& trace, const Hitches& hitches, const Language& tr,
                     TimeUnit unit = TimeUnit::Automatic);

}  // namespace zs::report
