#pragma once

#include "core/io/byte_source.h"
#include "core/io/task.h"

namespace zs {

/// Has another core fetch the next piece of a stream while this one works on the last. The stream must never wait, as
/// a pipe may.
class ReadAhead final : public ByteSource {
public:
    explicit ReadAhead(ByteSource& source) : ByteSource(&source), source_(source) {}

private:
    std::size_t readSome(std::span<char> out) override;

    ByteSource& source_;
    std::string current_;
    std::string_view rest_;
    std::string next_;
    std::optional<Task> fetching_;
};

}  // namespace zs
