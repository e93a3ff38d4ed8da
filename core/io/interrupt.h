#pragma once

namespace zs {

/// While one lives, the first Ctrl+C or SIGTERM is only noted. A second ends the program as usual.
class Interrupt {
public:
    Interrupt();
    Interrupt(const Interrupt&) = delete;
    Interrupt& operator=(const Interrupt&) = delete;
    ~Interrupt();

    [[nodiscard]] static bool hasCome();

private:
    void (*earlierInterrupt_)(int) = nullptr;
    void (*earlierTerminate_)(int) = nullptr;
};

/// From now on SIGUSR1 is a request, where the system has it; and with `enter`, so is each line on standard input.
void listenForRequests(bool enter);
/// Whether one has come since the last call.
bool takeRequest();

}  // namespace zs
