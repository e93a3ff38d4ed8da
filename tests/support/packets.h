#pragma once

#include "tests/support/protobuf.h"

// Writes the packets of a Perfetto trace. Times are microseconds.
namespace zs::test {

inline constexpr int kBegin = 1;
inline constexpr int kEnd = 2;
inline constexpr int kInstant = 3;

inline std::string packet(const std::string& body, int sequence = 1) { return field(1, body + field(10, sequence)); }
inline std::string timedPacket(std::uint64_t micros, const std::string& body) {
    return packet(field(8, micros * 1000) + body);
}
inline std::string trackPacket(int uuid, const std::string& body) { return packet(field(60, field(1, uuid) + body)); }
inline std::string threadPacket(int uuid, int pid, int tid, const std::string& name) {
    return trackPacket(uuid, field(4, field(1, pid) + field(2, tid) + field(5, name)));
}
inline std::string eventPacket(std::uint64_t micros, int type, int uuid, const std::string& name = {},
                               const std::string& more = {}) {
    return timedPacket(micros,
                       field(11, field(9, type) + field(11, uuid) + (name.empty() ? "" : field(23, name)) + more));
}
inline std::string slicePackets(int uuid, const std::string& name, int start, int end, const std::string& more = {}) {
    return eventPacket(start, kBegin, uuid, name, more) + eventPacket(end, kEnd, uuid);
}
inline std::string snapshotClock(int id, std::uint64_t reading, const std::string& more = {}) {
    return field(1, field(1, id) + field(2, reading) + more);
}
inline std::string kernelEvent(std::uint64_t micros, int tid, unsigned kind, const std::string& body) {
    return field(2, field(1, micros * 1000) + field(2, tid) + field(kind, body));
}
inline std::string bundlePacket(int cpu, const std::string& events) { return packet(field(1, field(1, cpu) + events)); }
inline std::string switchEvent(int micros, int from, int state, int to) {
    return kernelEvent(
        micros, from, 4,
        field(2, from) + field(4, state) + field(5, "t" + std::to_string(to)) + field(6, to) + field(7, 120));
}

}  // namespace zs::test
