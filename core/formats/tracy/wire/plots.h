#pragma once

#include "core/formats/tracy/wire/in_order.h"
#include "core/formats/tracy/wire/threads.h"

namespace zs::tracy::wire {

class Plots {
public:
    Plots(TraceBuilder& builder, Names& names, Threads& threads);

    /// Takes over the styles, and the last value of each.
    void inherit(const Plots& older);
    void take(const Event& event);
    /// One name may be at several addresses, so points wait for theirs. With `isFinal`, they wait no more.
    void fillInNames(bool isFinal);
    std::size_t settle(Nanos horizon);
    void addTo(Snapshot& snapshot) const;

private:
    /// It is its own store for Reordered.
    struct Line {
        [[nodiscard]] std::size_t size() const { return points.size(); }
        SeriesPoint operator[](std::size_t index) const { return points[index]; }
        void push(SeriesPoint point) { points.append(point); }
        void truncate(std::size_t count) { points.truncate(count); }

        StringId name{};
        Series points;
        Reordered<SeriesPoint, &SeriesPoint::time> order;
    };
    struct Plot {
        PlotStyle style;
        std::optional<Nanos> lastReport;  ///< Of power.
        std::optional<SeriesPoint> latest;
        Line* line = nullptr;
        BigVector<SeriesPoint> unnamed;
    };

    void add(std::uint64_t address, Plot& plot, SeriesPoint point);

    Names& names_;
    Threads& threads_;
    InOrder<Plot> plots_;
    std::vector<std::uint64_t> unnamed_;
    InOrder<Line> lines_;  // by name
    Plot systemLoad_{{.format = raw(CounterUnit::Percent)}};
    Line systemLine_;
};

}  // namespace zs::tracy::wire
