#pragma once

#include "core/formats/perfetto/layout.h"
#include "core/formats/system/task_state.h"

namespace zs::perfetto {

/// Reads the bundles of the kernel's events.
class Ftrace {
public:
    explicit Ftrace(Context& context) : context_(context) {}

    /// The meaning of a thread's state bits depends on the release, such as `5.10.43-android12`.
    void setKernel(std::string_view release);
    /// Earlier events were left in the kernel's buffer by another recording.
    void startedAt(Nanos time) { started_ = started_.value_or(time); }
    void readStats(std::string_view stats);
    void readBundle(std::string_view bundle);
    void finish();

private:
    /// Sets the event's time, and says whether to keep it.
    bool place(system::Event& event, std::uint64_t timestamp);
    /// Keeps the time from which every core has all its events.
    void noteStart(std::string_view bundle);
    void readEvent(std::string_view bytes);
    void readPayload(const Field& payload, system::Event& event);
    void readDriverMarker(const Field& payload, system::Event& event);
    void readOther(const Field& payload, system::Event& event);
    /// The recorder describes the events that it has no number for.
    void describeEvent(std::string_view descriptor);
    void readCompact(std::string_view bytes);
    StringId stateOf(std::uint64_t bits);

    Context& context_;
    system::KernelVersion kernel_{4, 4};
    absl::flat_hash_map<std::uint64_t, StringId> states_;
    absl::flat_hash_map<std::uint32_t, std::pair<StringId, Layout>> layouts_;  // with the event's name
    absl::flat_hash_set<std::pair<std::uint64_t, std::uint16_t>> seenCores_;  // with their machines
    std::optional<Nanos> started_;
    bool keepsOldEvents_ = false;
    std::uint64_t oldEvents_ = 0;
    // Of the bundle that is being read.
    std::uint16_t cpu_ = 0;
    std::uint32_t clock_ = Clocks::kBoottime;
    std::uint64_t toClock_ = 0;
    std::array<std::vector<std::uint64_t>, pb::CompactSched::WakingCommonFlags + 1> compactColumns_;
};

}  // namespace zs::perfetto
