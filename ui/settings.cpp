#include "ui/settings.h"

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "ui/stored_file.h"

namespace zs {

NLOHMANN_JSON_SERIALIZE_ENUM(ShortenMode, {{ShortenMode::AsNeededNormalized, "as-needed-normalize"},
                                           {ShortenMode::Disabled, "disabled"},
                                           {ShortenMode::Minimal, "minimal"},
                                           {ShortenMode::OnlyNormalize, "normalize"},
                                           {ShortenMode::AsNeeded, "as-needed"}})

NLOHMANN_JSON_SERIALIZE_ENUM(TimeUnit, {{TimeUnit::Automatic, "automatic"},
                                        {TimeUnit::Nanoseconds, "ns"},
                                        {TimeUnit::Microseconds, "us"},
                                        {TimeUnit::Milliseconds, "ms"},
                                        {TimeUnit::Seconds, "s"}})

}  // namespace zs

namespace zs::ui {

NLOHMANN_JSON_SERIALIZE_ENUM(ZoneColors, {{ZoneColors::ByName, "name"},
                                          {ZoneColors::ByThread, "thread"},
                                          {ZoneColors::Plain, "plain"}})

NLOHMANN_JSON_SERIALIZE_ENUM(LanguageChoice, {{LanguageChoice::System, "system"},
                                              {LanguageChoice::English, "en"},
                                              {LanguageChoice::Chinese, "zh_CN"}})
NLOHMANN_JSON_SERIALIZE_ENUM(
    Dock, {{Dock::Side, "right"}, {Dock::Drawer, "bottom"}, {Dock::Left, "left"}, {Dock::Floating, "floating"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Placement, dock, isOpen, box)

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
    visit("group_numbered", settings.timeline.groupNumbered);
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
    visit("depth_limit", settings.timeline.depthLimit);
    visit("time_unit", settings.timeline.timeUnit);
    visit("absolute_times", settings.timeline.absoluteTimes);
    visit("light_theme", settings.timeline.lightTheme);
    visit("safe_colors", settings.timeline.safeColors);
    visit("language", settings.timeline.language);
    visit("scale_percent", settings.timeline.scalePercent);
    visit("side_panel", settings.side.panel);
    visit("side_width", settings.side.size);
    visit("drawer_panel", settings.drawer.panel);
    visit("drawer_height", settings.drawer.size);
    visit("left_panel", settings.left.panel);
    visit("left_width", settings.left.size);
    visit("placements", settings.placements);
    visit("recent_files", settings.recentFiles);
    visit("recent_addresses", settings.recentAddresses);
    visit("reconnect", settings.reconnects);
    visit("recorded_command", settings.recordedCommand);
    visit("queries", settings.queries);
    visit("saved_queries", settings.savedQueries);
    visit("sql_modules", settings.sqlModules);
    visit("source_paths", settings.sourcePaths);
    visit("editor", settings.editor);
    for (auto& entry : settings.panels)
        std::visit([&](auto& value) { visit(entry.first.c_str(), value); }, entry.second);
}

nlohmann::json jsonOfSettings(const Settings& settings) {
    nlohmann::json json;
    forEachSetting(settings, [&](const char* key, const auto& value) { json[key] = value; });
    return json;
}

void putFirst(std::vector<std::string>& list, const std::string& entry, std::size_t most) {
    std::erase(list, entry);
    list.insert(list.begin(), entry);
    list.resize(std::min(list.size(), most));
}

}  // namespace

void Settings::noteOpened(const std::filesystem::path& file) {
    if (infoOf(file).isRegular() || infoOf(file).isFolder()) putFirst(recentFiles, realPath(file).string(), 10);
}

void Settings::noteConnected(const std::string& address) { putFirst(recentAddresses, address, 10); }

void Settings::noteQuery(const std::string& script) { putFirst(queries, script, 100); }

Settings loadSettings(const std::filesystem::path& file) {
    Settings settings;
    readStored(file, kVersion, "settings", [&](const nlohmann::json& json) {
        forEachSetting(settings, [&](const char* key, auto& value) { value = json.value(key, value); });
        for (const auto& entry : json.items()) {
            if (entry.key().find('.') == std::string::npos) continue;
            if (entry.value().is_boolean()) settings.panels[entry.key()] = entry.value().get<bool>();
            if (entry.value().is_number()) settings.panels[entry.key()] = entry.value().get<float>();
        }
    });
    settings.timeline.setScale(settings.timeline.scalePercent);
    return settings;
}

void saveSettings(const Settings& before, const Settings& now, const std::filesystem::path& file) {
    const FolderLock lock = lockStored(file.parent_path());
    Settings stored = before;
    try {
        if (infoOf(file).exists()) stored = loadSettings(file);
    } catch (const Error&) {
        stored = now;  // the file has been set aside
    }
    const nlohmann::json old = jsonOfSettings(before);
    nlohmann::json json = jsonOfSettings(stored);
    forEachSetting(now, [&]<class Value>(const char* key, const Value& value) {
        if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
            Value list = json[key].get<Value>();
            applyListChanges(list, old[key].get<Value>(), value);
            json[key] = list;
        } else if constexpr (std::is_same_v<Value, std::map<std::string, std::string>>) {
            for (const auto& entry : old[key].items()) {
                if (!value.contains(entry.key())) json[key].erase(entry.key());
            }
            for (const auto& [name, text] : value) {
                if (!old[key].contains(name) || old[key][name] != text) json[key][name] = text;
            }
        } else if (!old.contains(key) || old[key] != nlohmann::json(value)) {
            json[key] = value;
        }
    });
    writeStored(file, kVersion, std::move(json));
}

}  // namespace zs::ui
