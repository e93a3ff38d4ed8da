#pragma once

#include "core/formats/load.h"
#include "core/formats/zscope/container.h"
#include "core/io/output_file.h"

// A .zscope file while a capture writes it: the bytes of the connection, as chunks, with no directory.
namespace zs::zscope {

class JournalWriter {
public:
    JournalWriter(OutputFile& file, std::uint32_t protocol);

    /// They reach the system before it returns, so a kill loses none.
    void append(std::string_view received);
    /// Gives the file its name, if it has none yet.
    void publish();
    [[nodiscard]] bool isPublished() const { return isPublished_; }

private:
    void addChunk(Tag tag, std::string_view contents);

    OutputFile& file_;
    ContainerWriter container_;
    bool isPublished_ = false;
};

/// By the start of a .zscope file.
bool isJournal(std::string_view head);
/// Builds the trace from all the chunks that are whole.
Trace replayJournal(MappedFile& file, const LoadOptions& options);

}  // namespace zs::zscope
