#pragma once

#include <array>
#include <string>

#include "core/base/units.h"
#include "core/model/trace.h"

// What things are called, the same in the window and on the command line.
namespace zs {

/// In the order of Severity.
inline constexpr std::array<const char*, 6> kSeverityNames{"trace", "debug", "info", "warning", "error", "fatal"};

std::string identText(const Trace& trace, const Ident& ident);
/// The name, or `Process 12` if it has none.
std::string processName(const Trace& trace, ProcessId id);
/// The name, or `Thread 34` if it has none.
std::string trackName(const Trace& trace, TrackId id);
/// The name with what tells it from its namesakes: `Compositor (34) · Renderer`.
std::string trackTitle(const Trace& trace, TrackId id);
/// The instance's own label, or else its site's name.
std::string_view zoneLabel(const Trace& trace, SiteId site, NoteId note);
/// `file:line`, or nothing.
std::string sourceLocation(const Trace& trace, StringId file, std::uint32_t line);
/// Its name, with its process if that is not the traced one.
std::string systemThreadTitle(const Trace& trace, SystemThreadId id);
std::string counterValueText(const Counter& counter, double value, TimeUnit unit = TimeUnit::Automatic);
/// `key=value, key=value`
std::string argsText(const Trace& trace, ArgsId args);

}  // namespace zs
