#pragma once

#include "ui/context.h"
#include "ui/widgets/list_table.h"

namespace zs::ui {

/// The part of the zone panel about work elsewhere: what the zone launched, and the chain of flows that it is in.
class ZoneFlows {
public:
    /// A figure, among the zone's times.
    void drawLaunchedTime(Context& context, ZoneId id);
    void drawLists(Context& context);

private:
    struct Found {
        std::vector<FlowEnd> launched;
        Nanos launchedTime = 0;
        std::vector<FlowEnd> chain;
        bool chainIsCut = false;
    };

    static Found find(const Trace& trace, ZoneId id, const std::stop_token& stop);

    Computed<ZoneId, Found> computed_;
    std::shared_ptr<const Found> found_;
    ListTable launched_;
    ListTable chain_;
};

}  // namespace zs::ui
