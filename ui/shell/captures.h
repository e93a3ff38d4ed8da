#pragma once

#include "core/live/flight_recorder.h"

namespace zs::ui {

class Workspace;

/// What lasts from one run of a captured program to the next.
struct Captures {
    /// The flight recorder's settings as they are typed.
    struct Form {
        int seconds = 60;
        std::string frame;
        std::string zone;
        std::string zoneLength;
        std::string message;
        int mostSaves = 20;
        std::string error;
    };

    std::filesystem::path folder;  ///< For backups, saves and recordings. With none, a capture is only in memory.
    live::FlightOptions flight;
    Form form;
    std::vector<std::filesystem::path> earlierRuns;  ///< Since the user connected.
};

// The buttons of the capture bar that open menus. Each follows the last item, if it has anything to offer.
void drawFlightRecorder(Workspace& workspace);
void drawParameters(Workspace& workspace);
void drawRuns(Workspace& workspace);

/// For the start screen: the files in the folder.
void drawKeptCaptures(Workspace& workspace);

}  // namespace zs::ui
