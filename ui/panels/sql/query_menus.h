#pragma once

#include <optional>

#include "ui/settings.h"

// The drop-downs of the SQL panel that work on the settings.
namespace zs::ui {

/// Returns the query that was chosen, if any.
std::optional<std::string> drawQueryHistory(const Settings& settings);
/// The same for the saved ones, to which it can add `script`. `name` is what has been typed for that.
std::optional<std::string> drawSavedQueries(Settings& settings, const std::string& script, std::string& name);
void drawModulesSetting(Settings& settings);

std::string oneLine(std::string text);

}  // namespace zs::ui
