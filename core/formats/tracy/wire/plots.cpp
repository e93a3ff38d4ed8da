#include "core/formats/tracy/wire/plots.h"

#include <cmath>
#include <set>

namespace zs::tracy::wire {

Plots::Plots(TraceBuilder& builder, Names& names, Threads& threads) : names_(names), threads_(threads) {
    systemLine_.name = builder.intern(kSystemLoadName);
    systemLoad_.line = &systemLine_;
}

void Plots::take(const Event& event) {
    constexpr std::array kTagged{Kind::PlotFloat, Kind::PlotDouble, Kind::PlotInt};
    if (event.kind() == Kind::PlotTagged && event[Field::Format] >= kTagged.size())
        return threads_.report(problem::kBadValue, "a counter value of an unknown type");
    const Kind kind = event.kind() == Kind::PlotTagged ? kTagged[event[Field::Format]] : event.kind();
    Plot& plot = kind == Kind::SystemLoad ? systemLoad_ : plots_[event[Field::Name]];
    names_.questions.ask(kind == Kind::SystemPower ? Query::String : Query::PlotName, event[Field::Name]);
    if (kind == Kind::PlotConfig) {
        plot.style = {event.as<std::uint8_t>(Field::Format), event[Field::Steps] != 0,
                      !event.has(Field::Fill) || event[Field::Fill] != 0, event.as<std::uint32_t>(Field::Color)};
        return;
    }
    double value = kind == Kind::PlotDouble ? event.as<double>(Field::Value)
                   : kind == Kind::PlotInt || kind == Kind::SystemPower
                       ? static_cast<double>(event.as<std::int64_t>(Field::Value))
                       : event.as<float>(Field::Value);
    if (kind == Kind::SystemPower) {
        // It reports the microjoules since the last time.
        const std::optional<Nanos> last = std::exchange(plot.lastReport, event.time);
        plot.style.format = raw(CounterUnit::Watts);
        if (!last || *last == event.time) return;
        value = value * 1000 / static_cast<double>(event.time - *last);
    }
    if (std::isfinite(value)) add(event[Field::Name], plot, {event.time, value});
    else threads_.report(problem::kBadValue, "a counter value that is not a finite number");
}

void Plots::add(std::uint64_t address, Plot& plot, SeriesPoint point) {
    if (!plot.latest || plot.latest->time <= point.time) plot.latest = point;
    if (plot.line != nullptr) return plot.line->order.push(point);
    if (plot.unnamed.empty()) unnamed_.push_back(address);
    plot.unnamed.push_back(point);
}

void Plots::fillInNames(bool isFinal) {
    std::erase_if(unnamed_, [&](std::uint64_t address) {
        const std::optional<StringId> name = names_.textAt(address, isFinal);
        if (!name) return false;
        Plot& plot = plots_[address];
        // Those whose names never came stay apart.
        plot.line = &lines_[names_.textAt(address, false) ? raw(*name) : UINT64_MAX - lines_.entries.size()];
        plot.line->name = *name;
        for (const SeriesPoint point : std::exchange(plot.unnamed, {})) plot.line->order.push(point);
        return true;
    });
}

std::size_t Plots::settle(Nanos horizon) {
    const auto mayGo = [&](SeriesPoint point) { return point.time < horizon; };
    std::size_t work = systemLine_.order.settle(systemLine_, mayGo);
    for (auto& [name, line] : lines_.entries) work += line.order.settle(line, mayGo);
    return work;
}

void Plots::addTo(Snapshot& snapshot) const {
    std::set<const Line*> added;
    const auto addLine = [&](const Plot& plot) {
        if (plot.line == nullptr || !plot.latest || !added.insert(plot.line).second) return;
        Counter counter = counterOf(snapshot, plot.style);
        counter.name = plot.line->name;
        counter.points = plot.line->points.fork();
        for (const SeriesPoint point : plot.line->order.waiting()) counter.points.append(point);
        // A value from before the capture let go of its past only says where the line starts.
        if (!snapshot.trace.info.excerpt) snapshot.builder.cover(counter.points[0].time, counter.points[0].time);
        snapshot.builder.addCounter(std::move(counter));
    };
    for (const auto& entry : plots_.entries) addLine(entry.second);
    addLine(systemLoad_);
}

void Plots::inherit(const Plots& older) {
    for (const auto& [address, from] : older.plots_.entries) {
        Plot& plot = plots_[address] = {from.style, from.lastReport};
        if (from.latest) add(address, plot, *from.latest);
    }
    if (older.systemLoad_.latest) add(0, systemLoad_, *older.systemLoad_.latest);
    fillInNames(false);
}

}  // namespace zs::tracy::wire
