#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/analysis/shorten.h"

namespace zs::ui {

enum class ZoneColors : std::uint8_t { ByName, ByThread, Plain };

struct TimelineOptions {
    ShortenMode shorten = ShortenMode::AsNeededNormalized;
    ZoneColors colors = ZoneColors::ByName;
    bool drawEmptyLanes = true;
    bool drawZones = true;
    bool drawPlots = true;
    bool wheelZooms = true;
    bool operator==(const TimelineOptions&) const = default;
};

/// The side panel or the drawer.
struct DockSettings {
    std::string panel;  ///< The key of the panel that shows; empty when closed.
    float size = 0;  ///< Before scaling.
    bool operator==(const DockSettings&) const = default;
};

/// What is remembered from one run to the next.
struct Settings {
    TimelineOptions timeline;
    DockSettings side{.panel = "zone", .size = 430};
    DockSettings drawer{.panel = "statistics", .size = 250};
    std::vector<std::string> recentFiles;  ///< Newest first.

    void noteOpened(const std::filesystem::path& file);
    bool operator==(const Settings&) const = default;
};

/// The defaults if there is no file. One that cannot be read is set aside, and Error says so.
Settings loadSettings(const std::filesystem::path& file);
/// Atomic. Throws Error.
void saveSettings(const Settings& settings, const std::filesystem::path& file);

}  // namespace zs::ui
