#pragma once

#include "core/formats/format.h"
#include "core/io/read_buffer.h"

// What the smaller readers share: ways into the builder that first check what a file says.
namespace zs {

/// Stands for any time that is out of range. The functions below report it.
inline constexpr Nanos kBadTime = kTimeLimit + 1;

inline Nanos timeFrom(std::uint64_t nanos) { return static_cast<Nanos>(std::min<std::uint64_t>(nanos, kBadTime)); }
Nanos timeFrom(double nanos);
/// Of two that are in range or kBadTime.
inline Nanos addTimes(Nanos a, Nanos b) {
    return a == kBadTime || b == kBadTime || std::abs(a + b) > kTimeLimit ? kBadTime : a + b;
}
bool checkTime(TraceBuilder& builder, Nanos time);

void addZone(TraceBuilder& builder, TrackId track, TimeRange time, const ZoneFacts& facts);
void addInstant(TraceBuilder& builder, TrackId track, Nanos time, StringId name, ArgsId args = {},
                StringId category = {});
/// One with no stack gets a frame that says so, since it still has its weight.
void addSample(TraceBuilder& builder, TrackId thread, SampleSetId set, Sample sample);

/// What the samples of one of Linux's perf events measure, by its name; with no name, time.
SampleSet setOfPerfEvent(std::string_view event);

/// The one thread of a file that names none.
TrackId soleThread(TraceBuilder& builder, std::string_view name);
/// A pid or a tid, which is a number if it can be.
Ident identOf(TraceBuilder& builder, std::string_view text);
/// A file's path, from what may be a `file:` URL.
std::string pathOfUrl(std::string_view url);
/// Throws an Error that says so, and why if the file is damaged, unless there is something to show.
void requireEvents(TraceBuilder& builder, std::string_view what);

/// Calls `visit(line, offset)` for each line of text, without any byte order mark.
void forEachLine(ByteSource& source, const LoadOptions& options,
                 const std::function<void(std::string_view, std::uint64_t)>& visit);
/// The lines of a file's first bytes that are whole and not blank.
std::vector<std::string_view> linesOf(std::string_view head);

/// Little-endian numbers and runs of bytes.
class BinaryReader {
public:
    struct CutOff {};

    BinaryReader(ByteSource& source, const LoadOptions& options)
        : input(source, options.chunkBytes), stop_(options.stop) {}

    /// Whether that many bytes are left.
    bool has(std::size_t count);
    /// They hold until the next call. Throws CutOff, and then takes none.
    std::string_view bytes(std::size_t count);
    template <class T>
    T number() {
        T value{};
        std::memcpy(&value, std::to_address(bytes(sizeof value).begin()), sizeof value);
        return value;
    }
    /// All that is left.
    std::string_view rest();

    ReadBuffer input;

private:
    std::stop_token stop_;
};

}  // namespace zs
