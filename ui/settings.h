#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "core/analysis/shorten.h"
#include "core/base/units.h"
#include "ui/widgets/words.h"

namespace zs::ui {

enum class ZoneColors : std::uint8_t { ByName, ByThread, Plain };

struct TimelineOptions {
    ShortenMode shorten = ShortenMode::AsNeededNormalized;
    ZoneColors colors = ZoneColors::ByName;
    bool drawEmptyLanes = false;
    bool drawZones = true;
    bool drawPlots = true;
    bool wheelZooms = true;
    bool groupNumbered = true;
    bool drawFrameBars = true;
    bool drawFrameTargets = false;
    int targetFps = 60;
    bool drawContextSwitches = true;
    bool darkenInactive = true;
    bool drawCpuData = true;
    bool drawCpuUsage = true;
    bool drawSamples = true;
    bool drawSampledZones = false;
    bool drawLocks = true;
    bool onlyContended = true;
    bool drawGpuZones = true;
    int depthLimit = 0;  ///< 0 for none.
    TimeUnit timeUnit = TimeUnit::Automatic;
    bool absoluteTimes = false;
    bool lightTheme = false;
    bool safeColors = false;
    LanguageChoice language = LanguageChoice::System;
    int scalePercent = 100;  ///< On top of the display's own.

    void setScale(int percent) { scalePercent = std::clamp(percent, 50, 300); }

    [[nodiscard]] Nanos frameTarget() const { return 1'000'000'000 / std::max(targetFps, 1); }
    bool operator==(const TimelineOptions&) const = default;
};

/// Where a panel is: on the right, at the bottom, on the left, or in a window of its own.
enum class Dock : std::uint8_t { Side, Drawer, Left, Floating };

/// Where the user has put a panel.
struct Placement {
    Dock dock = Dock::Floating;
    bool isOpen = false;  ///< While it floats.
    std::array<float, 4> box{};  ///< Its window's x, y, width and height, before scaling; zeros until it has one.

    bool operator==(const Placement&) const = default;
};

/// One of the three areas around the timeline.
struct DockSettings {
    std::string panel;  ///< The key of the panel that shows; empty when closed.
    float size = 0;  ///< Before scaling.
    bool operator==(const DockSettings&) const = default;
};

using SettingValue = std::variant<bool, float>;

/// What is remembered from one run to the next.
struct Settings {
    TimelineOptions timeline;
    DockSettings side{.panel = "overview", .size = 410};
    DockSettings drawer{.size = 280};
    DockSettings left{.size = 410};
    std::map<std::string, Placement> placements;  ///< By panel. One that has never been moved is not here.
    std::vector<std::string> recentFiles;  ///< Newest first.
    std::vector<std::string> recentAddresses;  ///< Newest first.
    bool reconnects = true;  ///< When a captured program restarts.
    std::string recordedCommand;  ///< The last.
    std::vector<std::string> queries;  ///< Newest first.
    std::map<std::string, std::string> savedQueries;  ///< By name.
    std::string sqlModules;  ///< A folder for INCLUDE, or empty.
    std::vector<std::pair<std::string, std::string>> sourcePaths;  ///< As in SourcePlaces.
    std::string editor;  ///< As editorCommand() takes it.
    /// The panels' own, by `panel.setting`. One that the user has never changed is not here.
    std::map<std::string, SettingValue> panels;

    void noteQuery(const std::string& script);
    void noteConnected(const std::string& address);
    void noteOpened(const std::filesystem::path& file);
    bool operator==(const Settings&) const = default;
};

/// The defaults if there is no file. One that cannot be read is set aside, and Error says so.
Settings loadSettings(const std::filesystem::path& file);
/// Stores the changes from `before` to `now`, and keeps those that other windows have made. Atomic. Throws Error.
void saveSettings(const Settings& before, const Settings& now, const std::filesystem::path& file);

}  // namespace zs::ui
