#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/base/time.h"
#include "core/io/big_vector.h"
#include "core/model/ids.h"

namespace zs::system {

inline constexpr std::int64_t kUnknownId = -1;
inline constexpr std::int64_t kMaxCores = 4096;

/// One thing that Linux's ftrace recorded, whether it came as text or as protobuf.
struct Event {
    /// What `subject`, `value`, `name` and `detail` hold, in that order.
    enum class Kind : std::uint8_t {
        Identify,  ///< pid, -, thread name
        Switch,  ///< next tid, its priority, its name, the state that `tid` is left in
        Waking,  ///< woken tid, whether in an interrupt, its name
        Wakeup,
        State,  ///< Where a kernel tells of each thread by itself: tid, its priority, its name, its new state
        Blocked,  ///< tid, whether on I/O, kernel function
        NewTask,  ///< new tid, clone flags, its name
        Rename,  ///< tid, -, new name
        Free,  ///< tid
        Frequency,  ///< core, kHz
        Idle,  ///< core, state
        BinderCall,  ///< transaction, its ArgsId
        BinderOneWay,
        BinderReply,
        BinderReceived,
        BinderCode,  ///< -, a command to the driver or its answer
        Kernel,  ///< Any other event: -, the ArgsId of its fields, its name
        Reading,  ///< The same for what was not ftrace's, such as a line of /proc/meminfo.
                  // Markers: pid, cookie or the bits of a counter's value, name, track name.
        Begin,
        End,
        Instant,
        Counter,
        AsyncBegin,
        AsyncEnd,
        AsyncInstant,
        Text,
    };

    Nanos time = 0;
    std::uint64_t offset = 0;
    std::int64_t tid = kUnknownId;  ///< The thread that was running.
    std::uint16_t cpu = 0;
    Kind kind = Kind::Identify;
    std::int64_t subject = 0;
    std::int64_t value = 0;
    StringId name{};
    StringId detail{};
};

/// Which of two events at one time comes first. Text is in the order that the kernel merged its buffers in; where
/// the buffers are written apart, the core of the last event goes on, or else the lowest comes first, as in Perfetto.
enum class Ties : std::uint8_t { ByOffset, ByCore };

/// Holds events, at about 10 bytes each, until all are known: a core's buffer may be written seconds after
/// another's.
class EventLog {
public:
    explicit EventLog(Ties ties) : ties_(ties) {}

    /// The events of one stream should mostly be in time order. Any order is right, only slower.
    void add(std::size_t stream, const Event& event);
    /// Empties the log in time order. `nextOther(time)` gives the time of the next event that is not in the log, which
    /// ends a core's turn. It is called on another thread than `visit`, and ahead of it.
    void drain(const std::function<Nanos(Nanos)>& nextOther, const std::function<void(std::span<const Event>)>& visit);

private:
    /// Events in time order, each as its difference from the one before.
    struct SortedRun {
        Buffer<std::uint8_t> bytes;
        std::size_t size = 0;
        std::size_t capacity = 0;
        std::size_t position = 0;
        Event last;  ///< Written, and later read.

        bool readNext();
    };

    class Merge;

    void append(std::size_t stream, const Event& event);
    void sortBatch();

    Ties ties_;
    std::vector<SortedRun> runs_;
    std::vector<std::size_t> openRuns_;  // by stream: its place in runs_ plus 1, or 0
    std::size_t eventCount_ = 0;
    bool isShuffled_ = false;
    std::vector<Event> unsorted_;
};

}  // namespace zs::system
