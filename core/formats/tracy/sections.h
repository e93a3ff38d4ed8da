#pragma once

#include "core/formats/tracy/capture.h"

// The parts of a capture's body. They have no tags and no lengths; reader.cpp has their order.
namespace zs::tracy {

// header.cpp
void readCaptureInfo(Capture& capture);
void readCrash(Capture& capture);
void readFrameSets(Capture& capture);
void readProgramSections(Capture& capture);
void readAppInfo(Capture& capture);
void readFrameImages(Capture& capture);
void finishHeader(Capture& capture);

// tables.cpp
void readStrings(Capture& capture);
void readSourceLocations(Capture& capture);
void readCallStacks(Capture& capture);
void readSymbols(Capture& capture);
void readSourceFiles(Capture& capture);

// threads.cpp
void readMessages(Capture& capture);
void readThreads(Capture& capture);
void readGpuContexts(Capture& capture);
void finishMessages(Capture& capture);

// resources.cpp
void readLocks(Capture& capture);
void readPlots(Capture& capture);
void readMemory(Capture& capture);

// scheduling.cpp
void readThreadSchedules(Capture& capture);
void readCpus(Capture& capture);
void finishThreadSchedules(Capture& capture);

}  // namespace zs::tracy
