#pragma once

#include <sstream>

#include "app/command_line.h"

namespace zs::test {

struct CommandResult {
    int status = 0;
    std::string out;
    std::string err;
};

inline CommandResult runCommand(std::vector<std::string> arguments, const std::string& input = {}) {
    std::istringstream in(input);
    std::ostringstream out;
    std::ostringstream err;
    app::Console console{out, err, in};
    const int status = app::runCommandLine(std::move(arguments), console);
    return {status, out.str(), err.str()};
}

}  // namespace zs::test
