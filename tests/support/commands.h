#pragma once

#include <filesystem>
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

/// An argument, which may be given as a path.
struct Word {
    template <class Text>
    Word(const Text& word) : text(word) {}  // NOLINT(google-explicit-constructor)
    Word(const std::filesystem::path& path) : text(path.string()) {}  // NOLINT(google-explicit-constructor)
    std::string text;
};

inline CommandResult runCommand(std::initializer_list<Word> words, const std::string& input = {}) {
    std::vector<std::string> arguments;
    for (const Word& word : words) arguments.push_back(word.text);
    return runCommand(std::move(arguments), input);
}

}  // namespace zs::test
