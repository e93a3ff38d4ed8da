#pragma once

#include "core/analysis/source/code_costs.h"
#include "ui/panels/panels.h"

// The ways into a panel from elsewhere. Each is defined in its panel's file, and opens the panel unless it says not.
namespace zs::ui {

/// A zone, or else a frame of a set.
struct ExplainSubject {
    std::optional<ZoneId> zone;
    std::shared_ptr<const FrameSet> frames;
    ZoneIndex frame = 0;

    bool operator==(const ExplainSubject&) const = default;
};

/// Find zone, on all the names that hold `text`.
void findText(const Context& context, const std::string& text);
/// Find zone, on exactly this site.
void findSite(const Context& context, SiteId site);
void explain(const Context& context, const ExplainSubject& subject);
/// The callers and callees of a name.
void showCalls(const Context& context, StringId name, std::optional<SampleSetId> set);
/// The call tree from the bottom up.
void showBottomUp(const Context& context, CallSource source);
/// With no `measure`, by the samples if they have the function.
void showSource(const Context& context, const CodePlace& place, std::optional<CallTreeQuery> measure = {});
/// A line a frame, innermost first, each of which opens its source.
void drawStackLinks(const Context& context, StackId stack, std::size_t limit);
/// `section` is the key of one.
void showReport(const Context& context, std::string_view section);
void showBusy(const Context& context, TrackId track);
void runQuery(const Context& context, const std::string& script);
void compareWith(const Context& context, const std::filesystem::path& base);
/// Has Messages scroll to the selected message, without opening it.
void revealMessage(const Context& context);

}  // namespace zs::ui
