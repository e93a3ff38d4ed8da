#include "core/base/units.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "core/base/numbers.h"

namespace zs {
namespace {

constexpr Nanos kSecond = 1'000'000'000;
constexpr std::array<std::string_view, 4> kTimeUnits{"ns", "µs", "ms", "s"};

/// The unit's place in kTimeUnits, unless it is Automatic.
std::optional<std::size_t> fixedPlace(TimeUnit unit) {
    return unit == TimeUnit::Automatic ? std::nullopt : std::optional(static_cast<std::size_t>(unit) - 1);
}

std::string trimmed(double value, int decimals) {
    std::string text = fmt::format("{:.{}f}", value, decimals);
    if (decimals == 0) return text;
    while (text.back() == '0') text.pop_back();
    if (text.back() == '.') text.pop_back();
    return text;
}

std::string clockTime(Nanos seconds) {
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace

std::string formatDuration(Nanos duration, TimeUnit unit) {
    if (duration < 0) return "-" + formatDuration(-duration, unit);
    if (const auto fixed = fixedPlace(unit)) {
        const double value = static_cast<double>(duration) / std::pow(1000.0, static_cast<double>(*fixed));
        const int decimals = value <= 0 ? 0 : std::max(0, 3 - static_cast<int>(std::floor(std::log10(value))));
        return fmt::format(
            "{} {}",
            value < 1000 ? trimmed(value, decimals) : formatCount(static_cast<std::uint64_t>(std::round(value))),
            kTimeUnits[*fixed]);
    }
    if (duration >= 3600 * kSecond) return clockTime(duration / kSecond) + " h";
    auto value = static_cast<double>(duration);
    std::size_t power = 0;
    for (; power + 1 < kTimeUnits.size() && value >= 999.95; ++power) value /= 1000;
    return fmt::format("{} {}", trimmed(value, value < 100 ? 2 : 1), kTimeUnits[power]);
}

std::string formatInstant(Nanos time, Nanos resolution, TimeUnit unit) {
    if (time < 0) return "-" + formatInstant(-time, resolution, unit);
    if (time == 0) return "0";
    const auto fixed = fixedPlace(unit);
    std::size_t power = 0;
    Nanos scale = 1;
    for (; fixed ? power < *fixed : power + 1 < kTimeUnits.size() && time >= scale * 1000; ++power) scale *= 1000;
    std::string text = formatCount(static_cast<std::uint64_t>(time / scale));
    int decimals = 0;
    for (Nanos place = scale / 10; place > 0 && place * 10 > resolution; place /= 10, ++decimals) {
        if (decimals % 3 == 0) text += decimals == 0 ? '.' : ' ';
        text += static_cast<char>('0' + time / place % 10);
    }
    return fmt::format("{} {}", text, kTimeUnits[power]);
}

std::string formatCount(std::uint64_t count) {
    if (count < 1000) return std::to_string(count);
    return fmt::format("{},{:03}", formatCount(count / 1000), count % 1000);
}

std::string formatCount(std::uint64_t count, std::string_view noun) {
    const std::string_view plural = noun.ends_with('s') || noun.ends_with("ch") ? "es" : "s";
    return fmt::format("{} {}{}", formatCount(count), noun, count == 1 ? "" : plural);
}

std::string formatBytes(double bytes) {
    constexpr std::array<std::string_view, 5> kUnits{"B", "KiB", "MiB", "GiB", "TiB"};
    std::size_t unit = 0;
    for (; unit + 1 < kUnits.size() && std::abs(bytes) >= 1024; ++unit) bytes /= 1024;
    return fmt::format("{} {}", trimmed(bytes, std::abs(bytes) < 100 ? 2 : 1), kUnits[unit]);
}

std::string formatNumber(double value) {
    const double size = std::abs(value);
    if (size >= 1e15 || size < 1000) return fmt::format("{:.6g}", value);
    const auto hundredths = static_cast<std::uint64_t>(std::llround(size * 100));
    const std::string fraction = hundredths % 100 == 0 ? "" : fmt::format(".{:02}", hundredths % 100);
    return (value < 0 ? "-" : "") + formatCount(hundredths / 100) + fraction;
}

std::string formatSignedDuration(Nanos duration, TimeUnit unit) {
    return (duration > 0 ? "+" : "") + formatDuration(duration, unit);
}

std::string formatChange(std::optional<double> percent) {
    if (!percent) return {};
    return std::isinf(*percent) ? "from 0"
           : *percent == 0      ? "0%"
                                : fmt::format("{:+.{}f}%", *percent, std::abs(*percent) < 100 ? 1 : 0);
}

std::string formatChance(double chance) {
    return chance < 0.001 ? "<0.001" : fmt::format("{:.{}f}", chance, chance < 0.1 ? 3 : 2);
}

std::string formatPercent(double part, double whole) {
    return fmt::format("{:.1f}%", whole > 0 ? 100 * part / whole : 0);
}

std::optional<Nanos> parseDuration(std::string_view text) {
    struct Unit {
        std::string_view suffix;
        int scale;
        Nanos factor;
    };
    constexpr std::array<Unit, 8> kUnits{{{"ns", 0, 1},
                                          {"us", 3, 1},
                                          {"µs", 3, 1},
                                          {"ms", 6, 1},
                                          {"s", 9, 1},
                                          {"min", 9, 60},
                                          {"m", 9, 60},
                                          {"h", 9, 3600}}};
    if (text == "0") return 0;
    if (text.find(',') != std::string_view::npos) return std::nullopt;  // 1,500ms has two readings
    for (const Unit& unit : kUnits) {
        if (!text.ends_with(unit.suffix)) continue;
        text.remove_suffix(unit.suffix.size());
        if (text.ends_with(' ')) text.remove_suffix(1);
        const auto value = parseScaledDecimal(text, unit.scale);
        if (!value || std::abs(*value) > kTimeLimit / unit.factor) return std::nullopt;
        return *value * unit.factor;
    }
    return std::nullopt;
}

}  // namespace zs
