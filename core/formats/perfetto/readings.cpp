#include "core/formats/perfetto/readings.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/numbers.h"

namespace zs::perfetto {
namespace {

/// A message that is an event for the rules just as it is.
struct PlainReading {
    std::uint32_t packet;
    std::uint32_t inner;  ///< The field that holds each; 0 if the packet's data is itself one.
    std::string_view event;
    Layout layout;
};

std::span<const PlainReading> plainReadings() {
    using P = pb::Packet;
    static const std::vector<PlainReading> kAll{
        {P::SysStats, 0, "sys_stats", Layout("4 num_forks num_irq_total 7 num_softirq_total")},
        {P::SysStats, 1, "meminfo", Layout("key value")},
        {P::SysStats, 2, "vmstat", Layout("key value")},
        {P::SysStats, 3, "cpu_stat",
         Layout("cpu_id user_ns user_nice_ns system_mode_ns idle_ns io_wait_ns irq_ns softirq_ns steal_ns")},
        {P::SysStats, 6, "num_irq", Layout("-irq count")},
        {P::SysStats, 8, "num_softirq", Layout("-irq count")},
        {P::SysStats, 10, "devfreq", Layout("key value")},
        {P::SysStats, 13, "disk_stat",
         Layout("device_name read_sectors read_time_ms write_sectors write_time_ms discard_sectors discard_time_ms "
                "flush_count flush_time_ms")},
        {P::SysStats, 14, "psi", Layout("resource total_ns")},
        {P::SysStats, 15, "thermal_zone", Layout("2 temp type")},
        {P::InitialDisplayState, 0, "screen_state", Layout("-value")},
        {P::GpuMemTotalEvent, 0, "gpu_mem_total", Layout("gpu_id pid size")},
        {P::GenericGpuFrequencyEvent, 0, "gpu_frequency", Layout("gpu_id state")},
        {P::Trigger, 0, "trigger", Layout("trigger_name producer_name -trusted_producer_uid")},
        {P::CloneSnapshotTrigger, 0, "trigger", Layout("trigger_name producer_name -trusted_producer_uid")}};
    return kAll;
}

/// Perfetto names the rails of Pixel phones by what they feed, and queries use those names.
std::string nameOfRail(std::string_view rail) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 31> kByEnding{
        {{"M_VDD_CPUCL0", "cpu.little"},
         {"M_VDD_CPUCL0_M", "cpu.little.mem"},
         {"M_VDD_CPUCL1", "cpu.mid"},
         {"M_VDD_CPUCL1_M", "cpu.mid.mem"},
         {"M_VDD_CPUCL2", "cpu.big"},
         {"M_VDD_INT", "system.fabric"},
         {"M_VDD_TPU", "tpu"},
         {"VSYS_PWR_DISP", "display"},
         {"VSYS_PWR_DISPLAY", "display"},
         {"M_DISP", "ldo.main.a.display"},
         {"VSYS_PWR_MODEM", "modem"},
         {"M_VDD_MIF", "memory.interface"},
         {"VSYS_PWR_WLAN_BT", "wifi.bt"},
         {"VSYS_PWR_MMWAVE", "mmwave"},
         {"S_VDD_AOC_RET", "aoc.memory"},
         {"S_VDD_AOC", "aoc.logic"},
         {"S_VDDQ_MEM", "ddr.a"},
         {"S_VDD2L", "ddr.b"},
         {"S_VDD2L_MEM", "ddr.b"},
         {"S_VDD2H_MEM", "ddr.c"},
         {"S_VDD_G3D", "gpu"},
         {"S_VDD_G3D_L2", "gpu.l2"},
         {"S_GNSS_CORE", "gps"},
         {"VSYS_PWR_RFFE", "radio.frontend"},
         {"VSYS_PWR_CAMERA", "camera"},
         {"S_VDD_CAM", "multimedia"},
         {"S_UDFPS", "udfps"},
         {"S_PLL_MIPI_UFS", "ufs"},
         {"M_LLDO1", "ldo.main.a"},
         {"M_LLDO2", "ldo.main.b"},
         {"S_LLDO1", "ldo.sub"}}};
    const auto known = std::ranges::find_if(kByEnding, [&](const auto& entry) { return rail.ends_with(entry.first); });
    return known != kByEnding.end() ? fmt::format("power.rails.{}", known->second) : fmt::format("power.{}_uws", rail);
}

}  // namespace

bool Readings::read(const Field& data) {
    bool isKnown = false;
    for (const PlainReading& plain : plainReadings()) {
        if (plain.packet != data.id) continue;
        if (!std::exchange(isKnown, true) && !context_.requiredTime()) return true;
        const auto add = [&](std::string_view message) {
            context_.addReading(plain.event, context_.time, plain.layout.read(context_, message, true));
        };
        plain.inner == 0 ? add(data.bytes) : forEachMessage(data.bytes, plain.inner, add);
    }
    switch (data.id) {
        case pb::Packet::SysStats: readSystemStats(data.bytes); break;
        case pb::Packet::Battery: readBattery(data.bytes); break;
        case pb::Packet::PowerRails: readRails(data.bytes); break;
        case pb::Packet::EnergyEstimationBreakdown: readEnergy(data.bytes); break;
        case pb::Packet::EntityStateResidency: readResidency(data.bytes); break;
        case pb::Packet::AndroidSystemProperty: readProperties(data.bytes); break;
        default: return isKnown;
    }
    return true;
}

void Readings::readSystemStats(std::string_view stats) {
    enum Part : std::uint8_t { CoreFrequencies = 11, BuddyInfo, IdleStates = 16, GpuFrequencies, SlabInfo };
    std::int64_t core = 0;
    std::int64_t gpu = 0;
    forEachField(stats, [&](const Field& field) {
        if (field.id == BuddyInfo || field.id == SlabInfo)
            context_.report(problem::kUnsupported, "the kernel's free pages by size, and its slabs");
        if (field.id == CoreFrequencies)
            forEachVarint(field, [&](std::uint64_t rate) {
                context_.recording.add({.time = context_.time.value_or(0),
                                        .offset = context_.offset,
                                        .kind = system::Event::Kind::Frequency,
                                        .subject = core++,
                                        .value = static_cast<std::int64_t>(rate)},
                                       3);
            });
        if (field.id == GpuFrequencies)
            forEachVarint(field, [&](std::uint64_t rate) {
                context_.addReading("gpu_frequency", context_.time,
                                    std::array{context_.arg("gpu_id", ArgValue::ofInt(gpu++)),
                                               context_.arg("state", ArgValue::ofUnsigned(rate))});
            });
        if (field.id != IdleStates) return;
        forEachMessage(field.bytes, 2, [&](std::string_view state) {
            static const Layout kState("state duration_us");
            std::vector<Arg> fields = kState.read(context_, state);
            fields.push_back(context_.arg("cpu_id", ArgValue::ofUnsigned(fieldOf<1>(field.bytes).number)));
            context_.addReading("cpuidle_state", context_.time, fields);
        });
    });
}

void Readings::readBattery(std::string_view battery) {
    static const Layout kBattery("-charge_uah .capacity_pct -current_ua -current_avg_ua 7 -voltage_uv");
    const auto [none, charge, capacity, current, average, name, energy, voltage] = fieldsOf<7>(battery);
    std::vector<Arg> fields = kBattery.read(context_, battery, true);
    fields.push_back(context_.arg("prefix", name.bytes.empty() ? "" : fmt::format("{}.", name.bytes)));
    const auto real = [](const Field& field) { return static_cast<double>(field.integer()); };
    if (!charge && energy && voltage.integer() > 0)
        fields.push_back(context_.arg("charge_uah", ArgValue::ofReal(std::trunc(real(energy) * 1e6 / real(voltage)))));
    if (current && voltage)
        fields.push_back(
            context_.arg("power_mw", ArgValue::ofReal(std::trunc(std::abs(real(current) * real(voltage)) / 1e9))));
    context_.addReading("battery", context_.requiredTime(), fields);
}

void Readings::addDescribed(std::string_view name, std::optional<Nanos> time, const Key& key, std::vector<Arg> fields) {
    const auto found = described_.find(key);
    if (found == described_.end()) return context_.report(kMissingState, name);
    fields.insert(fields.end(), found->second.begin(), found->second.end());
    context_.addReading(name, time, fields);
}

void Readings::readRails(std::string_view rails) {
    const Field session = fieldOf<3>(rails);
    const auto keyOf = [&](const Field& index) {
        return Key(context_.machine, pb::Packet::PowerRails, session.number, index.number);
    };
    forEachMessage(rails, 1, [&](std::string_view rail) {
        const auto [none, index, name, subsystem] = fieldsOf<3>(rail);
        std::vector<Arg>& fields = described_[keyOf(index)] = {context_.arg("name", nameOfRail(name.bytes)),
                                                               context_.arg("raw_name", name.bytes),
                                                               context_.arg("subsystem_name", subsystem.bytes)};
        if (session) fields.push_back(context_.arg("session_uuid", ArgValue::ofUnsigned(session.number)));
    });
    forEachMessage(rails, 2, [&](std::string_view reading) {
        const auto [none, index, millis, energy] = fieldsOf<3>(reading);
        addDescribed("power_rail",
                     millis ? context_.convert(Clocks::kBoottime, millis.number * 1'000'000) : context_.requiredTime(),
                     keyOf(index), {context_.arg("energy", ArgValue::ofUnsigned(energy.number))});
    });
}

void Readings::readEnergy(std::string_view energy) {
    static const Layout kConsumer("-energy_consumer_id -ordinal consumer_type name");
    static const Layout kShare("-uid -energy_uws");
    const auto fields = fieldsOf<3>(energy);
    const auto keyOf = [&](const Field& id) {
        return Key(context_.machine, pb::Packet::EnergyEstimationBreakdown, 0, id.number);
    };
    forEachMessage(fields[1].bytes, 1, [&](std::string_view consumer) {
        described_[keyOf(fieldOf<1>(consumer))] = kConsumer.read(context_, consumer);
    });
    if (!fields[3]) return;
    addDescribed("energy", context_.requiredTime(), keyOf(fields[2]),
                 {context_.arg("energy_uws", ArgValue::ofInt(fields[3].integer()))});
    forEachMessage(energy, 4, [&](std::string_view share) {
        addDescribed("energy_of_uid", context_.time, keyOf(fields[2]), kShare.read(context_, share));
    });
}

void Readings::readResidency(std::string_view residency) {
    static const Layout kState("3 entity_name state_name");
    static const Layout kTime("3 total_ms");
    const auto keyOf = [&](std::string_view entry) {
        return Key(context_.machine, pb::Packet::EntityStateResidency, fieldOf<1>(entry).number,
                   fieldOf<2>(entry).number);
    };
    forEachMessage(residency, 1,
                   [&](std::string_view state) { described_[keyOf(state)] = kState.read(context_, state, true); });
    forEachMessage(residency, 2, [&](std::string_view time) {
        addDescribed("residency", context_.requiredTime(), keyOf(time), kTime.read(context_, time, true));
    });
}

void Readings::readProperties(std::string_view properties) {
    constexpr std::string_view kPrefix = "debug.tracing.";
    forEachMessage(properties, 1, [&](std::string_view property) {
        const auto [none, key, text] = fieldsOf<2>(property);
        const std::string_view name = key.bytes.substr(key.bytes.starts_with(kPrefix) ? kPrefix.size() : 0);
        const std::optional<std::int64_t> number = parseWhole<std::int64_t>(text.bytes);
        const std::string_view event = name == "device_state" || (number && name == "screen_state") ? name
                                       : number && name.starts_with("battery_stats.")               ? "battery_stats"
                                                                                                    : "";
        if (event.empty()) return context_.addMetadata(key.bytes, text);
        context_.addReading(
            event, context_.requiredTime(),
            std::array{context_.arg("name", name),
                       number ? context_.arg("value", ArgValue::ofInt(*number)) : context_.arg("value", text.bytes)});
    });
}

}  // namespace zs::perfetto
