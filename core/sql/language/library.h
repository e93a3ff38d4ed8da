#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace zs::sql {

/// The modules that INCLUDE finds: `a.b` is the file `a/b.sql` in the first folder that has it, or else built in.
class Library {
public:
    /// A folder may also be a whole checkout of Perfetto. Throws Error if one is no folder.
    explicit Library(std::vector<std::filesystem::path> folders);

    [[nodiscard]] std::optional<std::string> textOf(const std::string& module) const;
    /// In order. `prefix` is empty, or ends in a dot.
    [[nodiscard]] std::vector<std::string> modulesUnder(const std::string& prefix) const;
    [[nodiscard]] bool hasFolders() const { return !folders_.empty(); }

private:
    std::vector<std::filesystem::path> folders_;
};

}  // namespace zs::sql
