#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace zs {

struct Decoded {
    std::uint64_t address = 0;
    std::string text;  ///< In Intel's syntax for x86-64.
    std::uint64_t target = 0;  ///< Where it jumps or calls, if it says; otherwise 0.
};

/// Bytes that are no instruction come as data.
std::vector<Decoded> disassemble(const std::string& bytes, std::uint64_t address, bool isArm);

}  // namespace zs
