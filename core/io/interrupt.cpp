#include "core/io/interrupt.h"

#include <atomic>
#include <csignal>

namespace zs {
namespace {

std::atomic<bool> interrupted = false;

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

}  // namespace zs
