#include "core/formats/perfetto/gpu.h"

#include <fmt/core.h>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/formats/system/names.h"

namespace zs::perfetto {

Gpu::GpuCounter Gpu::describe(std::string_view specification, std::uint64_t gpu) {
    enum Part : std::uint8_t { Numerator = 7, Denominator, Direction = 11 };
    constexpr std::uint64_t kForwards = 2;
    static const Layout kCounter("2 name description");
    std::array<std::string, 2> units;
    forEachField(specification, [&](const Field& field) {
        if (field.id == Numerator || field.id == Denominator)
            forEachVarint(field, [&](std::uint64_t unit) {
                appendItem(units[field.id - Numerator], ":",
                           system::nameIn("gpu_unit", static_cast<std::int64_t>(unit)));
            });
    });
    GpuCounter counter{kCounter.read(context_, specification, true),
                       fieldOf<Direction>(specification).number != kForwards,
                       {},
                       context_.machine};
    counter.fields.push_back(context_.arg("unit", units[1].empty() ? units[0] : units[0] + "/" + units[1]));
    counter.fields.push_back(context_.arg("gpu_id", ArgValue::ofUnsigned(gpu)));
    return counter;
}

void Gpu::addPoint(const GpuCounter& counter, std::optional<Nanos> time, ArgValue value) {
    std::vector<Arg> fields = counter.fields;
    fields.push_back(context_.arg("value", value));
    context_.addReading("gpu_counter", time, fields);
}

void Gpu::readCounters(std::string_view event) {
    const auto fields = fieldsOf<4>(event);
    const auto interned =
        fieldsOf<3>(fields[4] ? context_.message(Interned::GpuCounterDescriptor, fields[4].number) : "");
    const std::uint64_t gpu = (fields[4] ? interned[3] : fields[3]).number;
    const auto keyOf = [&](std::string_view message) {
        return std::tuple(context_.machine, fields[4] ? hashNumbers({context_.sequenceId, fields[4].number}) : 0,
                          fieldOf<1>(message).number);
    };
    forEachMessage(fields[4] ? interned[2].bytes : fields[1].bytes, 1, [&](std::string_view specification) {
        if (!counters_.contains(keyOf(specification))) counters_[keyOf(specification)] = describe(specification, gpu);
    });
    forEachMessage(event, 2, [&](std::string_view point) {
        const auto [none, id, integer, real] = fieldsOf<3>(point);
        const auto found = counters_.find(keyOf(point));
        if (found == counters_.end()) return context_.report(kMissingState, "a GPU counter");
        const std::optional<Nanos> time = context_.requiredTime();
        GpuCounter& counter = found->second;
        const ArgValue value = real ? ArgValue::ofReal(real.real()) : ArgValue::ofInt(integer.integer());
        if (time && counter.looksBack) counter.held.emplace_back(*time, value);
        else addPoint(counter, time, value);
    });
}

void Gpu::readRenderStage(std::string_view event) {
    enum Part : std::uint8_t {
        QueueId = 3,
        StageId,
        ContextId,
        ExtraData,
        Specifications,
        QueueIid = 13,
        StageIid,
        Name = 17
    };
    static const Layout kStage(
        "2 duration -hw_queue_id 5 context_id 8 render_target render_pass submission_id -gpu_id command_buffer");
    const auto parts = fieldsOf<Name>(event);
    for (const auto& [number, list] : {std::pair(2U, &queues_), {3U, &stages_}}) {
        if (list->empty())
            forEachMessage(parts[Specifications].bytes, number,
                           [own = list](std::string_view entry) { own->emplace_back(entry); });
    }
    if (!fieldOf<1>(event) && !parts[2]) return;  // it only describes
    // Its name and its description.
    const auto describedBy = [&](const Field& interned, const Field& index, std::span<const std::string> list,
                                 std::string_view otherwise) {
        const auto own = fieldsOf<3>(interned ? context_.message(Interned::GpuSpecification, interned.number)
                                     : index.number < list.size() ? list[index.number]
                                                                  : std::string_view());
        const std::size_t first = interned ? 2 : 1;
        return std::pair(own[first] ? std::string(own[first].bytes) : fmt::format("{} {}", otherwise, index.number),
                         own[first + 1].bytes);
    };
    const auto [queue, description] = describedBy(parts[QueueIid], parts[QueueId], queues_, "Unknown GPU Queue");
    std::vector<Arg> fields = kStage.read(context_, event, true);
    fields.push_back(context_.arg("queue", queue));
    fields.push_back(context_.arg(
        "stage", parts[Name] ? std::string(parts[Name].bytes)
                             : describedBy(parts[StageIid], parts[StageId], stages_, "render stage").first));
    if (!description.empty()) fields.push_back(context_.arg("description", description));
    forEachMessage(event, ExtraData, [&](std::string_view extra) {
        fields.push_back(
            {context_.intern(fieldOf<1>(extra).bytes), ArgValue::ofText(context_.intern(fieldOf<2>(extra).bytes))});
    });
    context_.addReading("render_stage", context_.requiredTime(), fields);
}

void Gpu::readLog(std::string_view log) {
    constexpr std::array kSeverities{"UNSPECIFIED", "VERBOSE", "DEBUG", "INFO", "WARNING", "ERROR", "UNKNOWN_SEVERITY"};
    static const Layout kLog("2 tag message");
    std::vector<Arg> fields = kLog.read(context_, log, true);
    fields.push_back(
        context_.arg("severity", kSeverities[std::min<std::uint64_t>(fieldOf<1>(log).number, kSeverities.size() - 1)]));
    context_.addReading("gpu_log", context_.requiredTime(), fields);
}

void Gpu::finish() {
    for (auto& [key, counter] : counters_) {
        auto& held = counter.held;
        if (!context_.recording.setMachine(counter.machine)) continue;
        std::ranges::stable_sort(held, {}, &std::pair<Nanos, ArgValue>::first);
        // Nothing is known after the last value.
        for (std::size_t index = 0; index < held.size(); ++index)
            addPoint(counter, held[index].first, index + 1 < held.size() ? held[index + 1].second : ArgValue::ofInt(0));
    }
}

}  // namespace zs::perfetto
