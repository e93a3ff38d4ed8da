#include "core/platform/process.h"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <thread>

#include "core/platform/windows/win32.h"
// It needs windows.h before it.
#include <shellapi.h>

#include <future>

namespace zs {
namespace {

HANDLE handleOf(Stream stream) { return GetStdHandle(STD_INPUT_HANDLE - static_cast<DWORD>(stream)); }

/// A console takes UTF-16, whatever its code page. Whole lines go at once, so no character is split.
class ConsoleOutput final : public std::streambuf {
public:
    explicit ConsoleOutput(Stream stream) : console_(handleOf(stream)) {
        DWORD mode = 0;
        GetConsoleMode(console_, &mode);
        SetConsoleMode(console_, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);  // for the progress bar
    }

private:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        const std::string_view text(bytes, static_cast<std::size_t>(count));
        pending_ += text;
        if (text.ends_with('\n')) sync();
        return count;
    }
    int_type overflow(int_type character) override {
        const char byte = traits_type::to_char_type(character);
        if (character != traits_type::eof()) xsputn(&byte, 1);
        return 0;
    }
    int sync() override {
        const std::wstring text = win32::wide(std::exchange(pending_, {}));
        DWORD count = 0;
        return text.empty() ||
                       WriteConsoleW(console_, text.data(), static_cast<DWORD>(text.size()), &count, nullptr) != FALSE
                   ? 0
                   : -1;
    }

    HANDLE console_;
    std::string pending_;
};

/// Ctrl+D ends it as it does elsewhere, and so does Windows' own Ctrl+Z.
class ConsoleInput final : public std::streambuf {
    int_type underflow() override {
        constexpr wchar_t kControlD = 4;
        constexpr wchar_t kControlZ = 26;
        std::array<wchar_t, 8192> typed{};
        CONSOLE_READCONSOLE_CONTROL control{sizeof control, 0, 1 << kControlD, 0};
        DWORD count = 0;
        ReadConsoleW(handleOf(Stream::In), typed.data(), static_cast<DWORD>(typed.size()), &count, &control);
        line_ = win32::narrow({typed.data(), count});
        std::erase_if(line_, [](char each) { return each == '\r' || each == kControlD; });
        if (line_.empty() || line_[0] == kControlZ) return traits_type::eof();
        setg(line_.data(), line_.data(), line_.data() + line_.size());
        return traits_type::to_int_type(line_[0]);
    }

    std::string line_;
};

/// The windowed program has no console, so what it says is shown in a box when it ends.
void showOutputAtExit() {
    static auto* const said = new std::stringbuf;
    std::cout.rdbuf(said);
    std::cerr.rdbuf(said);
    std::atexit([] {
        if (!said->view().empty())
            MessageBoxW(nullptr, win32::wide(said->view().substr(0, 4000)).c_str(), L"Zonescope", MB_OK);
    });
}

}  // namespace

std::vector<std::string> startProgram(int /*argc*/, char** /*argv*/) {
    for (FILE* const stream : {stdin, stdout, stderr}) {
        if (_fileno(stream) >= 0) _setmode(_fileno(stream), _O_BINARY);
    }
    std::ios::sync_with_stdio(false);
    // The streams are used until the very end, so their buffers are never freed.
    if (isTerminal(Stream::In)) std::cin.rdbuf(new ConsoleInput);
    if (isTerminal(Stream::Out)) std::cout.rdbuf(new ConsoleOutput(Stream::Out));
    if (isTerminal(Stream::Err)) std::cerr.rdbuf(new ConsoleOutput(Stream::Err));
    if (GetFileType(handleOf(Stream::Out)) == FILE_TYPE_UNKNOWN &&
        GetFileType(handleOf(Stream::Err)) == FILE_TYPE_UNKNOWN)
        showOutputAtExit();

    // What main() gets has lost the characters that the system's code page lacks.
    int count = 0;
    wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int index = 1; index < count; ++index) arguments.push_back(win32::narrow(words[index]));
    LocalFree(static_cast<void*>(words));
    return arguments;
}

bool isTerminal(Stream stream) {
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode) != FALSE;
}

int coreCount() {
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    // There is no mask for a process that spans more than 64 cores.
    return allowed != 0 ? std::popcount(allowed) : static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}

void startThread(std::function<void()> work) {
    // A short command could end while the system still sets the thread up, and that can spoil its exit.
    std::promise<void> begun;
    const std::future<void> hasBegun = begun.get_future();
    std::thread([own = std::move(work), signal = std::move(begun)]() mutable {
        signal.set_value();
        own();
    }).detach();
    hasBegun.wait();
}

void lowerThreadPriority(bool toLowest) {
    SetThreadPriority(GetCurrentThread(), toLowest ? THREAD_PRIORITY_LOWEST : THREAD_PRIORITY_BELOW_NORMAL);
}

// Windows makes no copies of a process.
void afterFork(void (* /*restart*/)()) {}

}  // namespace zs
