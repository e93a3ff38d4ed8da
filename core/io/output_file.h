#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

#include "core/base/error.h"
#include "core/io/byte_sink.h"
#include "core/io/progress.h"
#include "core/platform/file.h"

namespace zs {

/// A file is in the way, and may not be replaced.
class FileExists : public Error {
public:
    using Error::Error;
};

struct OutputRules {
    bool replaces = true;  ///< A file that it replaces passes on its permissions.
    std::filesystem::perms most = std::filesystem::perms::all;  ///< For a new file.
};

/// A file that takes its name only in finish(), whole and synced. A failure or a kill before that leaves any earlier
/// file as it was. A device or a pipe is written in place: renaming over it would destroy it.
class OutputFile final : public ByteSink {
public:
    explicit OutputFile(std::filesystem::path path, std::stop_token stop = {}, Progress* progress = nullptr,
                        OutputRules rules = {});

    void write(std::string_view bytes) override;
    /// It may still be appended to afterwards.
    void finish() override;
    /// Hands what was written to the system.
    void flush();
    [[nodiscard]] bool isRegular() const { return new_.has_value(); }
    /// Where its bytes go, or the folder for temporary files if it is a device.
    [[nodiscard]] std::filesystem::path folder() const;

private:
    void put(std::string_view bytes);
    template <class Step>
    void attempt(Step step) const;
    void requireRoom() const;

    std::filesystem::path path_;
    std::filesystem::path target_;  // with links followed
    std::optional<NewFile> new_;
    File device_;  // if it is written in place
    std::string pending_;
    std::stop_token stop_;
    Progress* progress_;
    OutputRules rules_;
};

}  // namespace zs
