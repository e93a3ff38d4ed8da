#include "tests/support/system.h"

#include <absl/strings/str_split.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

namespace zs::test {

// Dear ImGui 1.92.2 unloads OpenGL but keeps its pointers into it, so a second picture in one process would crash.
[[maybe_unused]] const std::array kKeptLoaded{dlopen("libOpenGL.so.0", RTLD_LAZY), dlopen("libGL.so.1", RTLD_LAZY)};

Variable::Variable(std::string name, const std::string& value) : name_(std::move(name)) {
    if (const char* const before = std::getenv(name_.c_str())) before_ = before;
    setenv(name_.c_str(), value.c_str(), 1);
}

Variable::~Variable() { setenv(name_.c_str(), before_.c_str(), 1); }

Program::Program(const std::vector<std::string>& arguments, const Options& options) {
    std::vector<std::string> words = absl::StrSplit(std::string(kEmulator), ' ', absl::SkipEmpty());
    words.push_back(programPath().replace_filename("zonescope"));
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    const File said(open((folder_.path / "said").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    const File input = File::toRead(options.input.empty() ? "/dev/null" : options.input);
    process_ = fork();
    if (process_ != 0) return;
    const auto cap = [](auto resource, rlim_t most) {
        const rlimit limit{most, most};
        if (most != 0) setrlimit(resource, &limit);
    };
#ifndef __SANITIZE_ADDRESS__  // which needs terabytes of addresses
    cap(RLIMIT_DATA, options.megabytes << 20);
#endif
    cap(RLIMIT_FSIZE, options.largestFile);
    cap(RLIMIT_CPU, kEmulator.empty() ? 60 : 600);
    if (dup2(static_cast<int>(input.handle()), 0) == 0 && dup2(static_cast<int>(said.handle()), 1) == 1 &&
        dup2(1, 2) == 2)
        execvp(pointers[0], pointers.data());
    _exit(127);
}

void Program::kill() {
    if (process_ <= 0) return;
    ::kill(static_cast<pid_t>(process_), SIGKILL);
    wait();
}

std::optional<int> Program::wait() {
    int status = 0;
    if (process_ <= 0 || waitpid(static_cast<pid_t>(std::exchange(process_, 0)), &status, 0) < 0) return std::nullopt;
    return WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt;
}

SilentPipe::SilentPipe() {
    path = folder_.path / "silent";
    REQUIRE(mkfifo(path.c_str(), 0600) == 0);
}

void SilentPipe::waitForReader() {
    REQUIRE(eventually(
        [&] { return static_cast<bool>(end_ = File(open(path.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC))); }));
}

}  // namespace zs::test
