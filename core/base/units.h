#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/time.h"

namespace zs {

enum class TimeUnit : std::uint8_t { Automatic, Nanoseconds, Microseconds, Milliseconds, Seconds };

/// Three or four significant digits and a unit: `850 ns`, `12.35 ms`, `1:02:05 h`.
std::string formatDuration(Nanos duration, TimeUnit unit = TimeUnit::Automatic);
/// With a sign, plus or minus.
std::string formatSignedDuration(Nanos duration, TimeUnit unit = TimeUnit::Automatic);
/// Every digit down to `resolution`, in groups of three: `1.250 300 s`.
std::string formatInstant(Nanos time, Nanos resolution = 1, TimeUnit unit = TimeUnit::Automatic);
/// `1,234,567`
std::string formatCount(std::uint64_t count);
/// `1 zone`, `1,200 zones`
std::string formatCount(std::uint64_t count, std::string_view noun);
std::string formatBytes(double bytes);
inline std::string formatBytes(std::integral auto bytes) { return formatBytes(static_cast<double>(bytes)); }
/// Six significant digits, or from 1,000 up, all whole digits and two decimals.
std::string formatNumber(double value);
std::string formatPercent(double part, double whole);
inline std::string formatPercent(std::integral auto part, std::integral auto whole) {
    return formatPercent(static_cast<double>(part), static_cast<double>(whole));
}
/// A change in percent: `+12.5%`, or `from 0` if it is infinite. Empty for none.
std::string formatChange(std::optional<double> percent);
/// A probability: `0.03`, `<0.001`.
std::string formatChance(double chance);

/// Reads `1.5s`, `20ms`, `3us`, `3µs`, `7ns`, `2m` or `1h`. Only zero may go without a unit.
std::optional<Nanos> parseDuration(std::string_view text);

}  // namespace zs
