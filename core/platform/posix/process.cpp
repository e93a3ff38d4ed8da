#include "core/platform/process.h"

#include <fcntl.h>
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

namespace {

pid_t spawn(std::vector<std::string> words, const posix_spawn_file_actions_t* actions) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();
    pid_t child = 0;
    if (const int failure = posix_spawnp(&child, arguments[0], actions, nullptr, arguments.data(), environ))
        throw SystemError(static_cast<std::errc>(failure), "there is no " + words[0]);
    return child;
}

}  // namespace

void startDetached(std::vector<std::string> words) {
    std::thread([child = spawn(std::move(words), nullptr)] { waitpid(child, nullptr, 0); }).detach();
}

bool runToEnd(ProgramRun run) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const std::unique_ptr<posix_spawn_file_actions_t, int (*)(posix_spawn_file_actions_t*)> owner(
        &actions, posix_spawn_file_actions_destroy);
    for (const auto& [stream, file] : {std::pair(STDOUT_FILENO, &run.output), {STDERR_FILENO, &run.errors}}) {
        if (!file->empty())
            posix_spawn_file_actions_addopen(&actions, stream, file->c_str(), O_WRONLY | O_CREAT | O_EXCL, 0600);
    }
    const pid_t child = spawn(std::move(run.words), &actions);
    int status = 0;
    for (bool isTold = false; waitpid(child, &status, WNOHANG) == 0;
         std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
        if (!isTold && run.wantsStop()) isTold = kill(child, SIGINT) == 0;
    }
    return status == 0;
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
