#pragma once

#include "core/formats/perfetto/layout.h"

namespace zs::perfetto {

/// Reads what a GPU's driver records.
class Gpu {
public:
    explicit Gpu(Context& context) : context_(context) {}

    void readCounters(std::string_view event);
    void readRenderStage(std::string_view event);
    void readLog(std::string_view log);
    void finish();

private:
    struct GpuCounter {
        std::vector<Arg> fields;
        bool looksBack = true;  ///< A value is of the time since the one before.
        std::vector<std::pair<Nanos, ArgValue>> held;  ///< If it looks back, since packets need not be in order.
        std::uint64_t machine = 0;
    };

    GpuCounter describe(std::string_view specification, std::uint64_t gpu);
    void addPoint(const GpuCounter& counter, std::optional<Nanos> time, ArgValue value);

    Context& context_;
    std::map<std::tuple<std::uint64_t, std::uint64_t, std::uint64_t>, GpuCounter>
        counters_;  // by machine, interned descriptor and id
    std::vector<std::string> queues_, stages_;  // from before those were interned
};

}  // namespace zs::perfetto
