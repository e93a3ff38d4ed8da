#include "core/io/interrupt.h"

#include <atomic>

namespace zs {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

Interrupt::Interrupt() {
    interrupted = false;
    struct sigaction note{};
    note.sa_handler = [](int /*signal*/) { interrupted = true; };
    note.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &note, &earlierInterrupt_);
    sigaction(SIGTERM, &note, &earlierTerminate_);
}

Interrupt::~Interrupt() {
    sigaction(SIGINT, &earlierInterrupt_, nullptr);
    sigaction(SIGTERM, &earlierTerminate_, nullptr);
}

bool Interrupt::hasCome() { return interrupted; }

}  // namespace zs
