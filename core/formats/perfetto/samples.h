#pragma once

#include "core/formats/perfetto/context.h"

namespace zs::perfetto {

/// Reads the stack samples of traced_perf.
class Samples {
public:
    explicit Samples(Context& context) : context_(context) {}

    void readDefaults(std::string_view defaults);
    void read(std::string_view sample);

private:
    StackId stackOf(std::uint64_t id);
    StackFrame frameOf(std::uint64_t id);
    std::int64_t weightOf(std::uint64_t cpu, std::uint64_t count);

    Context& context_;
};

}  // namespace zs::perfetto
