#include "core/formats/perfetto/description.h"

#include <absl/strings/escaping.h>
#include <fmt/core.h>

#include <set>

#include "core/model/tables/system.h"

namespace zs::perfetto {
namespace {

void addFacts(Context& context, const Layout& layout, std::string_view message) {
    for (const auto& [key, value] : layout.read(context, message, true)) {
        const bool isText = value.type == ArgType::Text;
        context.addMetadata(context.trace.strings[key],
                            {1, isText, isText ? 0 : value.bits,
                             isText ? context.trace.strings[static_cast<StringId>(value.bits)] : ""});
    }
}

void addCounts(Context& context, const Layout& layout, std::string_view message, std::string_view before,
               std::string_view after, std::optional<std::int64_t> index) {
    for (const auto& [key, value] : layout.read(context, message, true))
        context.trace.tables[kRecorderCounts].push(
            {context.intern(fmt::format("{}{}{}", before, context.trace.strings[key], after)), index,
             static_cast<std::int64_t>(value.bits), context.recording.machine()});
}

void readSystem(Context& context, std::string_view info) {
    static const Layout kKernel("system_name system_version system_release system_machine");
    static const Layout kSystem(
        "2 android_build_fingerprint 4 tracing_service_version android_sdk_version page_size -timezone_off_mins "
        "num_cpus android_soc_model "
        "android_hardware_revision android_storage_model android_ram_model android_guest_soc_model "
        "android_device_manufacturer android_serial_console system_ram_bytes machine_name");
    const auto fields = fieldsOf<16>(info);
    addFacts(context, kKernel, fields[1].bytes);
    addFacts(context, kSystem, info);
    if (fields[16])
        context.addMetadata("system_ram_gb", {.id = 1, .number = (fields[16].number + 500'000'000) / 1'000'000'000});
    const auto kernel = fieldsOf<pb::Utsname::Machine>(fields[1].bytes);
    for (const auto& [name, field] : {std::pair("System", kernel[pb::Utsname::Sysname]),
                                      {"Kernel", kernel[pb::Utsname::Release]},
                                      {"Machine", kernel[pb::Utsname::Machine]},
                                      {"Android build", fields[2]}}) {
        std::vector<CaptureInfo::Property>& properties = context.trace.info.properties;
        if (field.bytes.empty() || std::ranges::count(properties, name, &CaptureInfo::Property::name) > 0) continue;
        properties.push_back({name, std::string(context.trace.strings[context.intern(field.bytes)])});
    }
}

/// Cores of one capacity are a cluster; or if that is not given, those of one highest frequency.
void readCores(Context& context, std::string_view info) {
    const std::uint8_t machine = context.recording.machine();
    if (std::ranges::count(context.trace.tables[kCoreModels], machine, &CoreModel::machine) > 0) return;
    std::vector<std::pair<CoreModel, std::int64_t>> cores;  // with the highest frequency
    forEachMessage(info, 1, [&](std::string_view message) {
        if (std::ssize(cores) == system::kMaxCores) return context.report(problem::kBadValue, "the number of a core");
        const auto fields = fieldsOf<3>(message);
        const CoreModel core{static_cast<std::uint16_t>(cores.size()), 0, context.intern(fields[1].bytes),
                             fields[3] ? std::optional(fields[3].int32()) : std::nullopt, machine};
        std::int64_t highest = 0;
        forEachField(message, [&](const Field& field) {
            if (field.id != 2) return;
            forEachVarint(field, [&](std::uint64_t rate) {
                highest = std::max<std::int64_t>(highest, static_cast<std::uint32_t>(rate));
                context.trace.tables[kCoreFrequencies].push({core.cpu, static_cast<std::uint32_t>(rate), machine});
            });
        });
        cores.emplace_back(core, highest);
    });
    const bool haveCapacities =
        std::ranges::all_of(cores, [](const auto& entry) { return entry.first.capacity.has_value(); });
    const auto powerOf = [&](const std::pair<CoreModel, std::int64_t>& entry) {
        return haveCapacities ? entry.first.capacity.value_or(0) : entry.second;
    };
    std::set<std::int64_t> powers;
    for (const auto& entry : cores) powers.insert(powerOf(entry));
    for (auto& entry : cores) {
        entry.first.cluster = static_cast<std::uint16_t>(std::distance(powers.begin(), powers.find(powerOf(entry))));
        context.trace.tables[kCoreModels].push(entry.first);
    }
}

void readServiceEvent(Context& context, std::string_view event) {
    static const Layout kMoments(
        "all_data_source_started_ns tracing_started_ns all_data_source_flushed_ns 5 tracing_disabled_ns");
    for (const Arg& moment : context.time ? kMoments.read(context, event, true) : std::vector<Arg>())
        context.addMetadata(context.trace.strings[moment.key], {.id = 1, .number = toBits(context.time.value_or(0))});
    forEachMessage(fieldOf<7>(event).bytes, 1, [&](std::string_view source) {
        context.addMetadata("slow_start_data_source",
                            {1, true, 0, fmt::format("{} {}", fieldOf<1>(source).bytes, fieldOf<2>(source).bytes)});
    });
}

void readRecorderStats(Context& context, std::string_view stats) {
    static const Layout kService(
        "2 producers_connected producers_seen data_sources_registered data_sources_seen tracing_sessions total_buffers "
        "chunks_discarded patches_discarded invalid_packets 12 flushes_requested flushes_succeeded flushes_failed");
    static const Layout kBuffer(
        "bytes_written chunks_written chunks_overwritten write_wrap_count patches_succeeded patches_failed 9 "
        "abi_violations chunks_rewritten chunks_committed_out_of_order buffer_size bytes_overwritten bytes_read 17 "
        "chunks_read chunks_discarded trace_writer_packet_loss");
    addCounts(context, kService, stats, "traced_", "", std::nullopt);
    static const Layout kFilter("input_packets input_bytes output_bytes errors time_taken_ns");
    addCounts(context, kFilter, fieldOf<11>(stats).bytes, "filter_", "", std::nullopt);
    std::int64_t filtered = 0;
    forEachField(fieldOf<11>(stats).bytes, [&](const Field& field) {
        if (field.id != 20) return;
        forEachVarint(field, [&](std::uint64_t bytes) {
            context.trace.tables[kRecorderCounts].push({context.intern("traced_buf_bytes_filtered_out"), filtered++,
                                                        static_cast<std::int64_t>(bytes), context.recording.machine()});
        });
    });
    std::int64_t index = 0;
    forEachMessage(stats, 1,
                   [&](std::string_view buffer) { addCounts(context, kBuffer, buffer, "traced_buf_", "", index++); });
}

void readKernelStats(Context& context, std::string_view stats) {
    static const Layout kCore("2 entries overrun commit_overrun bytes_read 8 dropped_events read_events");
    forEachMessage(stats, 2, [&](std::string_view core) {
        addCounts(context, kCore, core, "ftrace_cpu_", fieldOf<1>(stats).number == 1 ? "_begin" : "_end",
                  fieldOf<1>(core).integer());
    });
}

void readAttributes(Context& context, std::string_view attributes) {
    forEachMessage(attributes, 1, [&](std::string_view attribute) {
        const auto [none, key, number, text] = fieldsOf<3>(attribute);
        context.setMetadata(fmt::format("trace_attribute.{}", key.bytes), text ? text : number);
    });
}

void readGpus(Context& context, std::string_view info) {
    const std::uint8_t machine = context.recording.machine();
    if (std::ranges::count(context.trace.tables[kGpuModels], machine, &GpuModel::machine) > 0) return;
    std::uint32_t number = 0;
    forEachMessage(info, 1, [&](std::string_view gpu) {
        const auto [none, name, vendor, model, architecture, uuid, others, bus] = fieldsOf<7>(gpu);
        std::vector<Arg> args;
        forEachMessage(gpu, 6, [&](std::string_view fact) {
            args.push_back(
                {context.intern(fieldOf<1>(fact).bytes), ArgValue::ofText(context.intern(fieldOf<2>(fact).bytes))});
        });
        context.trace.tables[kGpuModels].push({number++, context.intern(name.bytes), context.intern(vendor.bytes),
                                               context.intern(model.bytes), context.intern(architecture.bytes),
                                               context.intern(absl::BytesToHexString(std::string(uuid.bytes))),
                                               context.intern(bus.bytes), context.trace.args.add(args), machine});
    });
}

void addNames(Context& context, const TableKey<NumberName>& table, std::string_view list, std::size_t numberField,
              std::size_t nameField) {
    forEachMessage(list, 1, [&](std::string_view entry) {
        const auto fields = fieldsOf<2>(entry);
        context.trace.tables[table].push(
            {fields[numberField].int32(), context.intern(fields[nameField].bytes), context.recording.machine()});
    });
}

}  // namespace

bool readDescription(Context& context, const Field& data) {
    switch (data.id) {
        case pb::Packet::SystemInfo: readSystem(context, data.bytes); break;
        case pb::Packet::CpuInfo: readCores(context, data.bytes); break;
        case pb::Packet::ServiceEvent: readServiceEvent(context, data.bytes); break;
        case pb::Packet::TraceStats: readRecorderStats(context, data.bytes); break;
        case pb::Packet::FtraceStats: readKernelStats(context, data.bytes); break;
        case pb::Packet::GpuInfo: readGpus(context, data.bytes); break;
        case pb::Packet::UserList: addNames(context, kAndroidUsers, data.bytes, 2, 1); break;
        case pb::Packet::InterruptInfo: addNames(context, kInterruptNames, data.bytes, 1, 2); break;
        case pb::Packet::TraceAttributes: readAttributes(context, data.bytes); break;
        case pb::Packet::TraceConfig:
            readAttributes(context, fieldOf<48>(data.bytes).bytes);
            if (const Field name = fieldOf<22>(data.bytes)) context.addMetadata("unique_session_name", name);
            break;
        // What made this copy of the recording counts for more than what started or stopped that. Each is an event too.
        case pb::Packet::CloneSnapshotTrigger:
        case pb::Packet::Trigger:
            context.wasCloned = context.wasCloned || data.id != pb::Packet::Trigger;
            if (!context.wasCloned || data.id != pb::Packet::Trigger)
                context.setMetadata("trace_trigger", fieldOf<1>(data.bytes));
            return false;
        case pb::Packet::TraceUuid: {
            const auto [none, high, low] = fieldsOf<2>(data.bytes);
            context.addMetadata("trace_uuid", {1, true, 0,
                                               fmt::format("{:08x}-{:04x}-{:04x}-{:04x}-{:012x}", high.number >> 32,
                                                           high.number >> 16 & 0xFFFF, high.number & 0xFFFF,
                                                           low.number >> 48, low.number & 0xFFFF'FFFF'FFFF)});
            break;
        }
        case pb::Packet::PackagesList:
            forEachMessage(data.bytes, 1, [&](std::string_view package) {
                const auto [none, name, uid, debuggable, profileable, version] = fieldsOf<5>(package);
                if (context.knownMetadata.emplace(context.machine, StringId::Empty, context.intern(name.bytes), 0)
                        .second)
                    context.trace.tables[kPackages].push({context.intern(name.bytes), uid.integer(),
                                                          debuggable.number != 0, profileable.number != 0,
                                                          version.integer()});
            });
            break;
        default: return false;
    }
    return true;
}

void keepClockReadings(Context& context, std::string_view snapshot, std::uint32_t number) {
    constexpr std::array kNames{
        "", "REALTIME", "REALTIME_COARSE", "MONOTONIC", "MONOTONIC_COARSE", "MONOTONIC_RAW", "BOOTTIME"};
    forEachMessage(snapshot, pb::ClockSnapshot::Clocks, [&](std::string_view clock) {
        const auto [none, id, reading, incremental, unit] = fieldsOf<4>(clock);
        if (id.number == 0 || id.number >= kNames.size() || incremental.number != 0) return;
        const auto own = static_cast<std::uint32_t>(id.number);
        if (const Clocks::Converted converted = context.clocks->convert(own, context.sequenceId, reading.number);
            converted.quality == Clocks::Quality::Exact)
            context.trace.tables[kClockReadings].push(
                {converted.time, own, context.intern(kNames[own]),
                 static_cast<std::int64_t>(reading.number * std::max<std::uint64_t>(unit.number, 1)), number,
                 context.recording.machine()});
    });
}

}  // namespace zs::perfetto
