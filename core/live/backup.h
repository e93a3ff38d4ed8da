#pragma once

#include "core/builder/part.h"
#include "core/formats/tracy/journal.h"
#include "core/formats/tracy/wire/recording.h"
#include "core/io/task.h"

namespace zs::live {

/// What a capture and its saves take from the heap, before they go on in a scratch file.
inline constexpr std::uint64_t kHeapBytes = std::uint64_t{64} << 20;

/// Keeps a file that opens, whenever the capture may be killed. It is a journal of the connection; or, once the
/// recording lets go of its past, what that held the last time it did so.
class Backup {
public:
    /// The file gets its name only in publish(). Throws Error, as do the others.
    Backup(std::filesystem::path target, OutputRules rules);

    void begin(const tracy::wire::Protocol& protocol) { journal_.emplace(file_.value(), protocol.number); }
    /// After the recording has taken them.
    void add(std::string_view bytes, tracy::wire::Recording& recording);
    void publish();
    /// Replaces the file, and returns how many zones that has.
    std::uint64_t finish(const Trace& trace, const Excerpt& part);

    [[nodiscard]] bool isPublished() const { return isPublished_; }
    /// Whether it has all that came.
    [[nodiscard]] bool isJournal() const { return journal_.has_value(); }
    [[nodiscard]] const std::filesystem::path& path() const { return target_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

private:
    std::filesystem::path target_;
    OutputRules rules_;
    std::optional<OutputFile> file_;
    std::filesystem::path folder_;
    std::optional<tracy::JournalWriter> journal_;
    bool isPublished_ = false;
    Nanos savedSince_ = -1;
    std::optional<Task> saving_;
};

}  // namespace zs::live
