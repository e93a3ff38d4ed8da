#include "core/platform/process.h"

#include <pthread.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "core/platform/desktop.h"
#include "core/platform/system.h"

#ifdef __APPLE__
extern char** environ;
#endif

namespace zs {

std::vector<std::string> startProgram(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN);  // so that a write beyond `ulimit -f` fails with a message
    std::ios::sync_with_stdio(false);
    return {argv + 1, argv + argc};
}

bool isTerminal(Stream stream) { return isatty(static_cast<int>(stream)) != 0; }

void afterFork(void (*restart)()) { pthread_atfork(nullptr, nullptr, restart); }

void openOnDesktop(const std::string& target) {
    std::string program = kSystem == System::Mac ? "open" : "xdg-open";
    std::string argument = target;
    const std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};
    pid_t child = 0;
    if (posix_spawnp(&child, program.c_str(), nullptr, nullptr, arguments.data(), environ) != 0)
        throw Error("there is no " + program + ", so open this yourself: " + target);
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
}

std::string userLocale() {
    for (const char* name : {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}) {
        if (const char* value = std::getenv(name); value != nullptr && *value != '\0') return value;
    }
    return {};
}

FileDialog systemFileDialog() { return nullptr; }

}  // namespace zs
