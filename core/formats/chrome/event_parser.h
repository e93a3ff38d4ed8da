#pragma once

#include "core/formats/chrome/batch.h"
#include "core/formats/json/scanner.h"

namespace zs::chrome {

enum class Outcome : std::uint8_t {
    Whole,
    CutOff,  ///< The text ended first.
    Damaged,
    DamagedArgs,  ///< The damage is in `args`, and the fields before them are in the event.
    Document,  ///< The object has `traceEvents`, so it is no event.
};

/// Parses the object that `scanner` is at into `event`, whose text and arguments go to `batch`.
Outcome parseEvent(Scanner& scanner, Batch& batch, Event& event);

/// Parses any value as if it were an event's `args`.
Outcome parseAsArgs(Scanner& scanner, Batch& batch);

/// Adds whole events to `batch` until something else comes, and leaves `scanner` there.
/// `offset` is that of the scanner's position in the file.
void parseEvents(Scanner& scanner, std::uint64_t offset, Batch& batch);

}  // namespace zs::chrome
