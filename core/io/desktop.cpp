#include "core/io/desktop.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "core/base/error.h"

namespace zs {

std::filesystem::path shippedFile(const std::filesystem::path& name) {
    std::error_code failed;
    const std::filesystem::path home = std::filesystem::read_symlink("/proc/self/exe", failed).parent_path();
    for (const std::filesystem::path& root : {home, home.parent_path()}) {
        std::filesystem::path path = std::filesystem::canonical(root / "share/zonescope" / name, failed);
        if (!failed) return path;
    }
    return {};
}

void openOnDesktop(const std::string& target) {
    std::string program = "xdg-open";
    std::string argument = target;
    const std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};
    pid_t child = 0;
    if (posix_spawnp(&child, program.c_str(), nullptr, nullptr, arguments.data(), environ) != 0)
        throw Error(fmt::format("there is no xdg-open, so open this yourself: {}", target));
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
}

}  // namespace zs
