#include "ui/settings.h"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/io/files.h"

namespace zs {

NLOHMANN_JSON_SERIALIZE_ENUM(ShortenMode, {{ShortenMode::AsNeededNormalized, "as-needed-normalize"},
                                           {ShortenMode::Disabled, "disabled"},
                                           {ShortenMode::Minimal, "minimal"},
                                           {ShortenMode::OnlyNormalize, "normalize"},
                                           {ShortenMode::AsNeeded, "as-needed"}})

}  // namespace zs

namespace zs::ui {

NLOHMANN_JSON_SERIALIZE_ENUM(ZoneColors, {{ZoneColors::ByName, "name"},
                                          {ZoneColors::ByThread, "thread"},
                                          {ZoneColors::Plain, "plain"}})

namespace {

/// Raise it only for a change that older files must be migrated to. A new key needs none.
constexpr int kVersion = 1;

/// The file's keys, for both reading and writing. They are stored on users' disks and never change.
template <class AnySettings, class Visitor>
void forEachSetting(AnySettings& settings, Visitor visit) {
    visit("shorten", settings.timeline.shorten);
    visit("zone_colors", settings.timeline.colors);
    visit("draw_empty_lanes", settings.timeline.drawEmptyLanes);
    visit("draw_zones", settings.timeline.drawZones);
    visit("draw_plots", settings.timeline.drawPlots);
    visit("wheel_zooms", settings.timeline.wheelZooms);
    visit("draw_frame_bars", settings.timeline.drawFrameBars);
    visit("draw_frame_targets", settings.timeline.drawFrameTargets);
    visit("target_fps", settings.timeline.targetFps);
    visit("draw_context_switches", settings.timeline.drawContextSwitches);
    visit("darken_inactive", settings.timeline.darkenInactive);
    visit("draw_cpu_data", settings.timeline.drawCpuData);
    visit("draw_cpu_usage", settings.timeline.drawCpuUsage);
    visit("draw_samples", settings.timeline.drawSamples);
    visit("draw_sampled_zones", settings.timeline.drawSampledZones);
    visit("draw_locks", settings.timeline.drawLocks);
    visit("only_contended", settings.timeline.onlyContended);
    visit("draw_gpu_zones", settings.timeline.drawGpuZones);
    visit("side_panel", settings.side.panel);
    visit("side_width", settings.side.size);
    visit("drawer_panel", settings.drawer.panel);
    visit("drawer_height", settings.drawer.size);
    visit("recent_files", settings.recentFiles);
    visit("queries", settings.queries);
}

void putFirst(std::vector<std::string>& list, const std::string& entry, std::size_t most) {
    std::erase(list, entry);
    list.insert(list.begin(), entry);
    list.resize(std::min(list.size(), most));
}

}  // namespace

void Settings::noteOpened(const std::filesystem::path& file) {
    std::error_code failed;
    const std::string path = std::filesystem::canonical(file, failed).string();
    if (failed || !std::filesystem::is_regular_file(path, failed)) return;
    putFirst(recentFiles, path, 10);
}

void Settings::noteQuery(const std::string& script) { putFirst(queries, script, 100); }

Settings loadSettings(const std::filesystem::path& file) {
    Settings settings;
    std::ifstream stream(file);
    if (!stream) return settings;
    std::string cause = "were written by a newer Zonescope";
    try {
        const nlohmann::json json = nlohmann::json::parse(stream);
        if (json.at("version").get<int>() <= kVersion) {
            forEachSetting(settings, [&](const char* key, auto& value) { value = json.value(key, value); });
            return settings;
        }
    } catch (const std::exception&) {
        cause = "are damaged";
    }
    const std::string aside = file.string() + ".unread";
    std::error_code ignored;
    std::filesystem::rename(file, aside, ignored);
    throw Error(fmt::format("the settings {}, so the defaults are in use; the file is kept as {}", cause, aside));
}

void saveSettings(const Settings& settings, const std::filesystem::path& file) {
    nlohmann::json json{{"version", kVersion}};
    forEachSetting(settings, [&](const char* key, const auto& value) { json[key] = value; });
    std::error_code ignored;  // writing the file reports it
    std::filesystem::create_directories(file.parent_path(), ignored);
    writeFileAtomically(file, json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace zs::ui
