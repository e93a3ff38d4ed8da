#include "core/formats/chrome/colors.h"

#include <algorithm>
#include <array>

namespace zs::chrome {
namespace {

struct NamedColor {
    std::string_view name;
    std::uint32_t rgb;
};

// Sorted by name. The viewer itself spells one of them "runnig".
constexpr auto kColors = std::to_array<NamedColor>({
    {"background_memory_dump", 0x00B4B4},
    {"bad", 0xB47D00},
    {"black", 0x000000},
    {"cq_build_abandoned", 0xBBBBBB},
    {"cq_build_attempt_failed", 0xC55151},
    {"cq_build_attempt_passed", 0x67DA23},
    {"cq_build_attempt_runnig", 0xDEDE4B},
    {"cq_build_attempt_running", 0xDEDE4B},
    {"cq_build_failed", 0xEE8888},
    {"cq_build_passed", 0x99EE66},
    {"cq_build_running", 0xFFFF77},
    {"detailed_memory_dump", 0xB400B4},
    {"generic_work", 0x7D7D7D},
    {"good", 0x007D00},
    {"grey", 0xDDDDDD},
    {"heap_dump_child_node_arrow", 0xCC6600},
    {"heap_dump_object_type", 0x0000FF},
    {"heap_dump_stack_frame", 0x808080},
    {"light_memory_dump", 0x0000B4},
    {"olive", 0x646400},
    {"rail_animation", 0xF44A3F},
    {"rail_idle", 0xEE8E00},
    {"rail_load", 0x0DA861},
    {"rail_response", 0x4387FD},
    {"startup", 0xE6E600},
    {"terrible", 0xB40000},
    {"thread_state_iowait", 0xFF8C00},
    {"thread_state_runnable", 0x85A0D2},
    {"thread_state_running", 0x7EC894},
    {"thread_state_sleeping", 0xF0F0F0},
    {"thread_state_uninterruptible", 0xB67D8F},
    {"thread_state_unknown", 0xC79B7D},
    {"vsync_highlight_color", 0x0000FF},
    {"white", 0xFFFFFF},
    {"yellow", 0xFFFF00},
});

}  // namespace

std::optional<Color> colorNamed(std::string_view name) {
    if (name.starts_with('#')) return Color::parse(name);
    const auto found = std::ranges::lower_bound(kColors, name, {}, &NamedColor::name);
    return found != kColors.end() && found->name == name ? std::optional(Color::fromRgb(found->rgb)) : std::nullopt;
}

}  // namespace zs::chrome
