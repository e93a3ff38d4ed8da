#include <unistd.h>

#include <clocale>
#include <csignal>
#include <iostream>

#include "app/command_line.h"

int main(int argc, char** argv) {
    std::setlocale(LC_CTYPE, "C.UTF-8");  // for the widths of characters; numbers keep the C locale
    std::signal(SIGXFSZ, SIG_IGN);  // so that a write beyond `ulimit -f` fails with a message
    std::ios::sync_with_stdio(false);
    zs::app::Console console{std::cout,
                             std::cerr,
                             std::cin,
                             isatty(STDOUT_FILENO) != 0,
                             isatty(STDERR_FILENO) != 0,
                             isatty(STDIN_FILENO) != 0};
    return zs::app::runCommandLine({argv + 1, argv + argc}, console);
}
