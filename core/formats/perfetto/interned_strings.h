#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <vector>

#include "core/model/ids.h"

namespace zs::perfetto {

/// The fields of InternedData.
enum class Interned : std::uint8_t {
    Category = 1,
    EventName = 2,
    AnnotationName = 3,
    SourceLocation = 4,
    FunctionName = 5,
    Frame = 6,
    CallStack = 7,
    BuildId = 16,
    MappingPath = 17,
    SourcePath = 18,
    Mapping = 19,
    LogBody = 20,
    GraphicsContext = 23,
    GpuSpecification = 24,
    KernelSymbol = 26,
    AnnotationValue = 29,
    GpuCounterDescriptor = 47,
    SampleTask = 48,
    SampleCore = 49,
    SampleCounter = 50,
};

/// The texts that a writer has given numbers to.
class InternedStrings {
public:
    void set(Interned kind, std::uint64_t id, StringId text) {
        if (raw(kind) <= listed_.size()) {
            std::vector<StringId>& list = listed_[raw(kind) - 1];
            if (id - 1 == list.size()) return list.push_back(text);
            if (id - 1 < list.size()) return void(list[id - 1] = text);
        }
        others_[{kind, id}] = text;
    }

    /// Null if it was never set.
    [[nodiscard]] const StringId* find(Interned kind, std::uint64_t id) const {
        if (raw(kind) <= listed_.size() && id - 1 < listed_[raw(kind) - 1].size())
            return &listed_[raw(kind) - 1][id - 1];
        const auto found = others_.find({kind, id});
        return found != others_.end() ? &found->second : nullptr;
    }

private:
    // Every event has the first kinds, and most writers count them from 1.
    std::array<std::vector<StringId>, raw(Interned::AnnotationName)> listed_;
    absl::flat_hash_map<std::pair<Interned, std::uint64_t>, StringId> others_;
};

}  // namespace zs::perfetto
