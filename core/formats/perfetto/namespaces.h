#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <optional>
#include <tuple>

namespace zs::perfetto {

/// A program in a container knows only the ids inside it. The process tree lists them beside the kernel's.
class PidNamespaces {
public:
    /// `level` counts the containers around it, from 0. A process is added as its own main thread too.
    void addThread(std::int64_t pid, std::int64_t tid, std::size_t level, std::int64_t innerTid) {
        tids_[{pid, level, innerTid}] = tid;
    }
    void addProcess(std::int64_t pid, std::size_t level, std::int64_t innerPid) {
        levels_[pid] = level;
        addThread(pid, pid, level, innerPid);
    }

    [[nodiscard]] bool contains(std::int64_t pid) const { return levels_.contains(pid); }
    /// The kernel's id for the thread that the process `pid` calls `innerTid`.
    [[nodiscard]] std::optional<std::int64_t> outerId(std::int64_t pid, std::int64_t innerTid) const {
        const auto found = contains(pid) ? tids_.find({pid, levels_.at(pid), innerTid}) : tids_.end();
        return found == tids_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    absl::flat_hash_map<std::int64_t, std::size_t> levels_;
    absl::flat_hash_map<std::tuple<std::int64_t, std::size_t, std::int64_t>, std::int64_t> tids_;
};

}  // namespace zs::perfetto
