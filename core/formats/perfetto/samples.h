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

    Context& context_;
    absl::flat_hash_map<std::tuple<StackId, StringId, StringId, StringId, std::uint32_t>, StackId> known_;
};

}  // namespace zs::perfetto
