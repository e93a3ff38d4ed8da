#include "core/io/files.h"

#include <unistd.h>

#include <cstdlib>

#include "core/base/error.h"
#include "core/io/file_source.h"
#include "core/io/output_file.h"
#include "core/io/read_buffer.h"

namespace zs {

std::filesystem::path inputPath(const std::filesystem::path& input) { return input == "-" ? "/dev/stdin" : input; }

void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes, std::filesystem::perms most) {
    OutputFile file(path, {}, nullptr, {.most = most});
    file.write(bytes);
    file.finish();
}

std::string readWholeFile(const std::filesystem::path& path) {
    try {
        FileSource source(path, {}, nullptr);
        ReadBuffer buffer(source, 1 << 16);
        while (buffer.more()) {
        }
        return std::string(buffer.bytes());
    } catch (const Error& error) {
        throw Error("cannot read " + path.string() + ": " + error.what());
    }
}

bool isInput(const std::filesystem::path& output, const std::filesystem::path& input) {
    std::error_code ignored;
    return std::filesystem::equivalent(output, inputPath(input), ignored);
}

std::filesystem::perms permissionsAfter(const std::filesystem::path& input) {
    using enum std::filesystem::perms;
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(inputPath(input), ignored);
    if (!std::filesystem::is_regular_file(status)) return all;
    return owner_all | ((status.permissions() & group_read) != none ? group_all : none) |
           ((status.permissions() & others_read) != none ? others_all : none);
}

bool isReadOnly(const std::filesystem::path& file) {
    using enum std::filesystem::perms;
    std::error_code ignored;
    return (std::filesystem::status(file, ignored).permissions() & (owner_write | group_write | others_write)) == none;
}

bool canWriteIn(const std::filesystem::path& folder) { return access(folder.c_str(), W_OK) == 0; }

std::filesystem::path homeFolder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : "/";
}

std::filesystem::path scratchFolder() {
    const char* folder = std::getenv("TMPDIR");
    return folder != nullptr ? folder : "/var/tmp";
}

std::filesystem::path configFolder() {
    const char* config = std::getenv("XDG_CONFIG_HOME");
    if (config != nullptr && config[0] == '/') return std::filesystem::path(config) / "zonescope";
    const char* home = std::getenv("HOME");
    return home != nullptr && home[0] == '/' ? std::filesystem::path(home) / ".config/zonescope" : "";
}

}  // namespace zs
