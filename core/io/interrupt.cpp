#include "core/io/interrupt.h"

#include <atomic>
#include <csignal>
#include <iostream>

#include "core/platform/process.h"

namespace zs {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<bool> requested = false;

void noteInterrupt(int signal) {
    interrupted = true;
    std::signal(signal, SIG_DFL);
}

}  // namespace

Interrupt::Interrupt() {
    interrupted = false;
    earlierInterrupt_ = std::signal(SIGINT, noteInterrupt);
    earlierTerminate_ = std::signal(SIGTERM, noteInterrupt);
}

Interrupt::~Interrupt() {
    std::signal(SIGINT, earlierInterrupt_);
    std::signal(SIGTERM, earlierTerminate_);
}

bool Interrupt::hasCome() { return interrupted; }

void listenForRequests(bool enter) {
#ifdef SIGUSR1
    std::signal(SIGUSR1, [](int) { requested = true; });
#endif
    if (!enter) return;
    std::cin.tie(nullptr);  // or reading would flush the output, from another thread
    startThread([] {
        for (std::string line; std::getline(std::cin, line);) requested = true;
    });
}

bool takeRequest() { return requested.exchange(false); }

}  // namespace zs
