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

void startDetached(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();
    pid_t child = 0;
    if (posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0)
        throw Error("there is no " + words[0]);
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
}

void openOnDesktop(const std::string& target) try {
    startDetached({kSystem == System::Mac ? "open" : "xdg-open", target});
} catch (const Error& error) {
    throw Error(std::string(error.what()) + ", so open this yourself: " + target);
}

std::string userLocale() {
    for (const char* name : {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}) {
        if (const char* value = std::getenv(name); value != nullptr && *value != '\0') return value;
    }
    return {};
}

FileDialog systemFileDialog() { return nullptr; }

}  // namespace zs
