#pragma once

#include "core/build/trace_builder.h"
#include "core/formats/chrome/batch.h"

namespace zs::chrome {

/// The `stackFrames` table. Events name its entries with `sf`, usually before the file defines them.
class StackFrames {
public:
    explicit StackFrames(TraceBuilder& builder) : builder_(builder) {}

    StackId stackOf(std::string_view key);
    /// `table` holds the value of `stackFrames`, parsed as arguments.
    void define(const Batch& table);
    /// Cuts any cycle of callers.
    void finish();

private:
    TraceBuilder& builder_;
    absl::flat_hash_map<std::string, StackId> ids_;
};

}  // namespace zs::chrome
