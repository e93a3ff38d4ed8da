#pragma once

#include "core/model/table_set.h"

// What a recording of a whole Linux or Android system holds besides zones and counters.
namespace zs {

/// One of ftrace's events with its fields, unless it is a marker, or is about scheduling or binder.
struct KernelEvent {
    Nanos time = 0;
    StringId name{};
    std::uint16_t cpu = 0;
    TrackId thread{};
    ArgsId args{};

    static void describe(auto&& column) {
        column("ts", &KernelEvent::time, kSortedTime);
        column("name", &KernelEvent::name);
        column("cpu", &KernelEvent::cpu);
        column("utid", &KernelEvent::thread, kOrNone);
        column("arg_set_id", &KernelEvent::args);
    }
};

inline const TableKey<KernelEvent> kKernelEvents("ftrace_event");

/// A fact about the machine or the recording, under Perfetto's name for it.
struct Metadata {
    StringId name{};
    std::optional<std::int64_t> number;
    StringId text{};
    std::uint8_t machine = 0;

    static void describe(auto&& column) {
        column("name", &Metadata::name);
        column("int_value", &Metadata::number);
        column("str_value", &Metadata::text);
        column("machine_id", &Metadata::machine);
    }
};

inline const TableKey<Metadata> kMetadata("_metadata");

/// What the recorder counted of its own work, such as the bytes written to a buffer.
struct RecorderCount {
    StringId name{};
    std::optional<std::int64_t> index;
    std::int64_t value = 0;
    std::uint8_t machine = 0;

    static void describe(auto&& column) {
        column("name", &RecorderCount::name);
        column("idx", &RecorderCount::index);
        column("value", &RecorderCount::value);
        column("machine_id", &RecorderCount::machine);
    }
};

inline const TableKey<RecorderCount> kRecorderCounts("_recorder_count");

/// An Android app that was installed.
struct Package {
    StringId name{};
    std::int64_t uid = 0;
    bool isDebuggable = false;
    bool isProfileable = false;
    std::int64_t version = 0;

    static void describe(auto&& column) {
        column("package_name", &Package::name);
        column("uid", &Package::uid);
        column("debuggable", &Package::isDebuggable);
        column("profileable_from_shell", &Package::isProfileable);
        column("version_code", &Package::version);
    }
};

inline const TableKey<Package> kPackages("package_list");

/// What kind of core each is. Those of a cluster are alike.
struct CoreModel {
    std::uint16_t cpu = 0;
    std::uint16_t cluster = 0;
    StringId processor{};
    std::optional<std::int64_t> capacity;
    std::uint8_t machine = 0;

    static void describe(auto&& column) {
        column("cpu", &CoreModel::cpu);
        column("cluster_id", &CoreModel::cluster);
        column("processor", &CoreModel::processor);
        column("capacity", &CoreModel::capacity);
        column("machine_id", &CoreModel::machine);
    }
};

inline const TableKey<CoreModel> kCoreModels("_core");

struct GpuModel {
    std::uint32_t gpu = 0;
    StringId name{};
    StringId vendor{};
    StringId model{};
    StringId architecture{};
    StringId uuid{};
    StringId busAddress{};
    ArgsId args{};
    std::uint8_t machine = 0;

    static void describe(auto&& column) {
        column("gpu", &GpuModel::gpu);
        column("name", &GpuModel::name);
        column("vendor", &GpuModel::vendor);
        column("model", &GpuModel::model);
        column("architecture", &GpuModel::architecture);
        column("uuid", &GpuModel::uuid);
        column("pci_bdf", &GpuModel::busAddress);
        column("arg_set_id", &GpuModel::args);
        column("machine_id", &GpuModel::machine);
    }
};

inline const TableKey<GpuModel> kGpuModels("_gpu");

/// What a number stands for on one machine.
struct NumberName {
    std::int64_t number = 0;
    StringId name{};
    std::uint8_t machine = 0;

    static void describe(auto&& column) {
        column("number", &NumberName::number);
        column("name", &NumberName::name);
        column("machine_id", &NumberName::machine);
    }
};

inline const TableKey<NumberName> kAndroidUsers("_android_user");
inline const TableKey<NumberName> kInterruptNames("_interrupt");

/// A frequency that a core can run at, in kHz.
struct CoreFrequency {
    std::uint16_t cpu = 0;
    std::int64_t kilohertz = 0;
    std::uint8_t machine = 0;

    static void describe(auto&& column) {
        column("cpu", &CoreFrequency::cpu);
        column("freq", &CoreFrequency::kilohertz);
        column("machine_id", &CoreFrequency::machine);
    }
};

inline const TableKey<CoreFrequency> kCoreFrequencies("_core_frequency");

/// A reading of one clock, and the trace's own time then. That is no event, so it does not widen the trace.
struct ClockReading {
    std::int64_t time = 0;
    std::uint32_t clock = 0;
    StringId name{};
    std::int64_t reading = 0;
    std::uint32_t snapshot = 0;
    std::uint8_t machine = 0;

    static void describe(auto&& column) {
        column("ts", &ClockReading::time);
        column("clock_id", &ClockReading::clock);
        column("clock_name", &ClockReading::name);
        column("clock_value", &ClockReading::reading);
        column("snapshot_id", &ClockReading::snapshot);
        column("machine_id", &ClockReading::machine);
    }
};

inline const TableKey<ClockReading> kClockReadings("clock_snapshot");

}  // namespace zs
