#pragma once

// Glyphs of the Fork Awesome font.
namespace zs::ui::icon {

inline constexpr const char* kBack = "\uf060";
inline constexpr const char* kBusy = "\uf080";
inline constexpr const char* kClose = "\uf00d";
inline constexpr const char* kCode = "\uf121";
inline constexpr const char* kCollapsed = "\uf0da";
inline constexpr const char* kCompare = "\uf24e";
inline constexpr const char* kConnect = "\uf1e6";
inline constexpr const char* kCopy = "\uf24d";
inline constexpr const char* kDatabase = "\uf1c0";
inline constexpr const char* kExpanded = "\uf0d7";
inline constexpr const char* kExplain = "\uf059";
inline constexpr const char* kFile = "\uf016";
inline constexpr const char* kFit = "\uf065";
inline constexpr const char* kFlame = "\uf06d";
inline constexpr const char* kFolder = "\uf07b";
inline constexpr const char* kForward = "\uf061";
inline constexpr const char* kFrames = "\uf008";
inline constexpr const char* kHighlight = "\uf0eb";
inline constexpr const char* kHome = "\uf015";
inline constexpr const char* kInfo = "\uf05a";

inline constexpr const char* kLock = "\uf023";
inline constexpr const char* kMark = "\uf024";
inline constexpr const char* kMemory = "\uf2db";
inline constexpr const char* kMessage = "\uf075";
inline constexpr const char* kMore = "\uf142";
inline constexpr const char* kMoveDown = "\uf063";
inline constexpr const char* kMoveUp = "\uf062";
inline constexpr const char* kNext = "\uf054";
inline constexpr const char* kOpen = "\uf07c";
inline constexpr const char* kOptions = "\uf1de";
inline constexpr const char* kOverview = "\uf0e4";
inline constexpr const char* kPalette = "\uf120";
inline constexpr const char* kPause = "\uf04c";
inline constexpr const char* kPin = "\uf08d";
inline constexpr const char* kPrevious = "\uf053";
inline constexpr const char* kRecord = "\uf111";
inline constexpr const char* kReload = "\uf021";
inline constexpr const char* kRun = "\uf04b";
inline constexpr const char* kSave = "\uf0c7";
inline constexpr const char* kSearch = "\uf002";
inline constexpr const char* kStop = "\uf04d";
inline constexpr const char* kTable = "\uf0ce";
inline constexpr const char* kTracks = "\uf0ae";
inline constexpr const char* kTrash = "\uf1f8";
inline constexpr const char* kTree = "\uf0e8";
inline constexpr const char* kUp = "\uf148";
inline constexpr const char* kWarning = "\uf071";
inline constexpr const char* kZone = "\uf05b";
inline constexpr const char* kZoom = "\uf00e";

}  // namespace zs::ui::icon
