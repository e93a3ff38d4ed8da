#include "core/io/files.h"

#include <unistd.h>

#include <cstdlib>

#include "core/base/error.h"
#include "core/io/file_source.h"
#include "core/io/output_file.h"
#include "core/io/read_buffer.h"

namespace zs {

void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes) {
    OutputFile file(path);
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
