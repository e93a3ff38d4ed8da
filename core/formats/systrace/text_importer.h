#pragma once

#include "core/formats/format.h"
#include "core/formats/system/recording.h"
#include "core/formats/systrace/line.h"

namespace zs::systrace {

/// Takes lines of ftrace text, and of the process listing that systrace puts beside it.
class TextImporter {
public:
    explicit TextImporter(TraceBuilder& builder) : builder_(builder), recording_(builder, system::Ties::ByOffset) {}

    void take(std::string_view text, std::uint64_t offset);
    void takeAll(ByteSource& source, const LoadOptions& options);
    /// What follows does not continue the last line's listing.
    void endBlock() { listing_ = Listing::None; }
    [[nodiscard]] bool sawTrace() const { return sawTrace_; }
    void finish(const std::stop_token& stop);

private:
    enum class Listing : std::uint8_t { None, Heading, Processes, Threads };

    /// False if the event's own text cannot be read.
    bool import(const Line& line, system::Event event);
    void takeOther(std::string_view text, std::uint64_t offset);
    bool takeListing(std::string_view text, std::uint64_t offset);

    TraceBuilder& builder_;
    system::Recording recording_;
    Listing listing_ = Listing::None;
    bool sawTrace_ = false;
    bool sawTicks_ = false;
    Nanos clockShift_ = 0;
};

}  // namespace zs::systrace
