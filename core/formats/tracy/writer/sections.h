#pragma once

#include "core/formats/tracy/writer/catalog.h"

// The parts of a capture that hold events.
namespace zs::tracy::writer {

/// Tracy's lock holds no more threads, and a trace does not say which holders of a shared one shared it.
inline bool canWrite(const Lock& lock) { return !lock.shared && lock.users.size() <= 64; }
inline bool canWriteScheduling(const Trace& trace) {
    return trace.cpus.size() <= 256 && trace.systemThreads.size() < UINT16_MAX;
}

void writeMessages(Catalog& catalog, Output& out);
void writeThreads(Catalog& catalog, Output& out);
void writeGpuContexts(Catalog& catalog, Output& out);
void writeLocks(Catalog& catalog, Output& out);
void writePlots(Catalog& catalog, Output& out);
void writeMemory(Catalog& catalog, Output& out);
/// The names and the tables of the threads, those of other programs too.
void writeThreadTables(Catalog& catalog, Output& out);
void writeScheduling(Catalog& catalog, Output& out);

}  // namespace zs::tracy::writer
