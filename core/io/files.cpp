#include "core/io/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>

#include "core/base/error.h"
#include "core/io/file_source.h"
#include "core/io/read_buffer.h"

namespace zs {
namespace {

bool writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

}  // namespace

void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes) {
    // A device or a pipe is written in place: renaming over it would destroy it.
    std::error_code ignored;
    const bool inPlace = std::filesystem::is_other(path, ignored);
    const std::string target = inPlace ? path.string() : fmt::format("{}.{}.tmp", path.string(), getpid());
    const int descriptor = open(target.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    const bool written = descriptor >= 0 && writeAll(descriptor, bytes) &&
                         (inPlace || (fsync(descriptor) == 0 && rename(target.c_str(), path.c_str()) == 0));
    const int cause = errno;
    if (descriptor >= 0) close(descriptor);
    if (written) return;
    if (!inPlace) unlink(target.c_str());
    throw Error(fmt::format("cannot write {}: {}", path.string(), std::generic_category().message(cause)));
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

std::filesystem::path homeFolder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : "/";
}

std::filesystem::path configFolder() {
    const char* config = std::getenv("XDG_CONFIG_HOME");
    if (config != nullptr && config[0] == '/') return std::filesystem::path(config) / "zonescope";
    const char* home = std::getenv("HOME");
    return home != nullptr && home[0] == '/' ? std::filesystem::path(home) / ".config/zonescope" : "";
}

std::uint64_t residentBytes() {
    std::uint64_t mapped = 0;
    std::uint64_t resident = 0;
    std::ifstream("/proc/self/statm") >> mapped >> resident;
    return resident * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace zs
