#include "core/formats/system/task_state.h"

#include <bit>
#include <string_view>

namespace zs::system {

std::string stateLetters(std::uint64_t bits, KernelVersion kernel) {
    // A letter for each bit, from the lowest; see TASK_REPORT and TASK_STATE_MAX in Linux's sched.h.
    const std::string_view letters = kernel >= std::pair(4, 14)  ? "SDTtXZPI+"
                                     : kernel >= std::pair(4, 8) ? "SDTtXZxKWPN +"
                                                                 : "SDTtXZxKWPN+";
    std::string text;
    for (std::size_t bit = 0; bit < letters.size(); ++bit) {
        if ((bits >> bit & 1) != 0 && letters[bit] != ' ') text += letters[bit];
    }
    if (text.empty() || text == "+") text.insert(0, "R");
    return bits >> letters.size() != 0 ? "?" : text == "DN" ? "I" : text;
}

std::string stateLetters(std::uint64_t bits) {
    // Since 4.14 the kernel reports one of nine bits.
    const bool isNew = bits <= 256 && std::popcount(bits) <= 1;
    return stateLetters(bits, isNew ? KernelVersion(4, 14) : bits >= 4096 ? KernelVersion(4, 8) : KernelVersion(4, 4));
}

}  // namespace zs::system
