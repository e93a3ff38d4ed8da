#pragma once

#include "core/formats/container/container.h"
#include "core/formats/format.h"
#include "core/io/output_file.h"

// A .zscope file while a capture writes it: the bytes of the connection, as chunks, with no directory.
namespace zs::tracy {

class JournalWriter {
public:
    JournalWriter(OutputFile& file, std::uint32_t protocol);

    /// They reach the system before it returns, so a kill loses none.
    void append(std::string_view received);
    /// Gives the file its name, if it has none yet.
    void publish();
    [[nodiscard]] bool isPublished() const { return isPublished_; }

private:
    void addChunk(zscope::Tag tag, std::string_view contents);

    OutputFile& file_;
    zscope::ContainerWriter container_;
    bool isPublished_ = false;
};

Confidence recognisesJournal(std::string_view head);
/// Builds the trace from all the chunks that are whole.
Trace replayJournal(std::shared_ptr<MappedFile> mapped, const LoadOptions& options);

}  // namespace zs::tracy
