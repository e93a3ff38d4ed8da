#pragma once

#include "core/formats/perfetto/layout.h"

namespace zs::perfetto {

/// Reads what the probes poll: /proc and /sys, the battery, and Android's power services.
class Readings {
public:
    explicit Readings(Context& context) : context_(context) {}

    /// False if the packet's data is of no such kind.
    bool read(const Field& data);

private:
    /// Of what an earlier packet describes: the machine, the packet's field, a session or an entity, and an index.
    using Key = std::tuple<std::uint64_t, std::uint32_t, std::uint64_t, std::uint64_t>;

    void readSystemStats(std::string_view stats);
    void readBattery(std::string_view battery);
    void readRails(std::string_view rails);
    void readEnergy(std::string_view energy);
    void readResidency(std::string_view residency);
    void readProperties(std::string_view properties);
    /// With the fields of its description.
    void addDescribed(std::string_view name, std::optional<Nanos> time, const Key& key, std::vector<Arg> fields);

    Context& context_;
    std::map<Key, std::vector<Arg>> described_;
};

}  // namespace zs::perfetto
