#include "tests/support/system.h"

#include <cstdlib>

#include "core/platform/windows/win32.h"

namespace zs::test {
namespace {

/// As CommandLineToArgvW reads it: a backslash counts double only before a quote.
std::wstring asWord(std::wstring_view text) {
    std::wstring word = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t character : text) {
        if (character == L'"') word.append(backslashes + 1, L'\\');
        backslashes = character == L'\\' ? backslashes + 1 : 0;
        word += character;
    }
    return word.append(backslashes, L'\\') + L"\" ";
}

}  // namespace

Variable::Variable(std::string name, const std::string& value) : name_(std::move(name)) {
    if (const wchar_t* const before = _wgetenv(win32::wide(name_).c_str())) before_ = win32::narrow(before);
    _wputenv(win32::wide(name_ + "=" + value).c_str());
}

Variable::~Variable() { _wputenv(win32::wide(name_ + "=" + before_).c_str()); }

Program::Program(const std::vector<std::string>& arguments, const Options& options) {
    std::wstring line = asWord(programPath().replace_filename("zonescope.exe").native());
    for (const std::string& argument : arguments) line += asWord(win32::wide(argument));
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    const File said = win32::open(folder_.path / "said", GENERIC_WRITE, CREATE_ALWAYS, 0, &inherited);
    const File input =
        win32::open(options.input.empty() ? "NUL" : options.input, GENERIC_READ, OPEN_EXISTING, 0, &inherited);
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = win32::handleOf(input),
                       .hStdOutput = win32::handleOf(said),
                       .hStdError = win32::handleOf(said)};
    PROCESS_INFORMATION made{};
    win32::require(CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &made) !=
                   FALSE);
    CloseHandle(made.hThread);
    process_ = std::bit_cast<std::intptr_t>(made.hProcess);
}

void Program::kill() {
    if (process_ == 0) return;
    TerminateProcess(std::bit_cast<HANDLE>(process_), 1);
    wait();
}

std::optional<int> Program::wait() {
    const File process(std::exchange(process_, 0));
    DWORD status = 0;
    WaitForSingleObject(win32::handleOf(process), INFINITE);
    GetExitCodeProcess(win32::handleOf(process), &status);
    return status < 256 ? std::optional(static_cast<int>(status)) : std::nullopt;
}

SilentPipe::SilentPipe() {
    path = LR"(\\.\pipe\)" + folder_.path.filename().native() + LR"(\silent)";
    end_ = win32::owned(CreateNamedPipeW(path.c_str(), PIPE_ACCESS_OUTBOUND, PIPE_NOWAIT, 1, 0, 0, 0, nullptr));
    win32::require(static_cast<bool>(end_));
}

void SilentPipe::waitForReader() {
    REQUIRE(eventually([&] {
        return ConnectNamedPipe(win32::handleOf(end_), nullptr) == FALSE && GetLastError() == ERROR_PIPE_CONNECTED;
    }));
}

}  // namespace zs::test
