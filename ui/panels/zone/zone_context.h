#pragma once

#include "core/analysis/samples.h"
#include "core/analysis/zone_contents.h"
#include "ui/context.h"
#include "ui/widgets/list_table.h"

namespace zs::ui {

/// The part of the zone panel about what else happened during the zone: waits, samples, messages and allocations.
class ZoneContext {
public:
    /// Brings it up to date, and draws the cores that the zone ran on.
    void drawCores(Context& context, ZoneId id);
    void drawLists(Context& context, ZoneId id);

private:
    void drawWaits(Context& context, TrackId thread);
    void drawSamples(Context& context, ZoneId id);
    void drawMessages(Context& context);
    void drawAllocations(Context& context);

    Computed<ZoneId, ZoneContents> computed_;
    std::shared_ptr<const ZoneContents> contents_;
    Computed<ZoneId, std::vector<SampledFunction>> sampled_;
    ListTable samples_;
    ListTable waits_;
    ListTable messages_;
    ListTable allocations_;
};

}  // namespace zs::ui
