#include <iostream>

#include "app/command_line.h"
#include "core/platform/process.h"

int main(int argc, char** argv) {
    using zs::isTerminal;
    using enum zs::Stream;
    std::vector<std::string> arguments = zs::startProgram(argc, argv);
    zs::app::Console console{std::cout, std::cerr, std::cin, isTerminal(Out), isTerminal(Err), isTerminal(In)};
    return zs::app::runCommandLine(std::move(arguments), console);
}
