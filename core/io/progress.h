#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "core/base/language.h"

namespace zs {

/// How far a load or a save has come. The worker writes it and any thread may read it.
struct Progress {
    enum class Stage : std::uint8_t { Reading, Indexing, Counting, Writing };

    /// `progress` may be null.
    static void begin(Progress* progress, Stage next, std::uint64_t bytes = 0) {
        if (progress == nullptr) return;
        progress->stage = next;
        progress->done = 0;
        progress->total = bytes;
    }
    [[nodiscard]] const char* verb() const {
        return std::array{translatable("Reading"), translatable("Indexing"), translatable("Counting"),
                          translatable("Writing")}[static_cast<std::size_t>(stage.load())];
    }

    std::atomic<Stage> stage = Stage::Reading;
    std::atomic<std::uint64_t> done = 0;  ///< In bytes.
    std::atomic<std::uint64_t> total = 0;  ///< 0 if it is not known.
};

}  // namespace zs
