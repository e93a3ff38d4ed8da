#pragma once

#include <cstdint>
#include <string>
#include <utility>

namespace zs::system {

/// The major and minor number of a Linux release.
using KernelVersion = std::pair<int, int>;

/// The letters for the state bits of a thread that leaves a core, such as `S` or `R+`.
std::string stateLetters(std::uint64_t bits, KernelVersion kernel);

/// The same where the release is not known: by the kernels that can write these bits.
std::string stateLetters(std::uint64_t bits);

}  // namespace zs::system
