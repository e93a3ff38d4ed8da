#include "core/analysis/source/disassembly.h"

#include <absl/cleanup/cleanup.h>
#include <capstone/capstone.h>
#include <fmt/core.h>

#include <mutex>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

namespace zs {

std::vector<Decoded> disassemble(const std::string& bytes, std::uint64_t address, bool isArm) {
    static std::mutex turns;  // Capstone fills its tables at their first use
    const std::lock_guard lock(turns);
    csh handle = 0;
    if (cs_open(isArm ? CS_ARCH_ARM64 : CS_ARCH_X86, isArm ? CS_MODE_ARM : CS_MODE_64, &handle) != CS_ERR_OK)
        throw Error("this Capstone was built without that processor");
    cs_option(handle, CS_OPT_SKIPDATA, CS_OPT_ON);
    cs_insn* list = nullptr;
    const std::size_t count =
        cs_disasm(handle, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), address, 0, &list);
    const absl::Cleanup release = [&] {
        cs_free(list, count);
        cs_close(&handle);
    };
    std::vector<Decoded> all;
    for (std::size_t index = 0; index < count; ++index) {
        const std::string_view operands = list[index].op_str;
        const std::string_view number = operands.substr(operands.starts_with('#') ? 1 : 0);
        const std::string_view name = list[index].mnemonic;
        const bool leaves = name == "call" || name.starts_with(isArm ? 'b' : 'j');
        all.push_back(
            {list[index].address, std::string(trimmed(fmt::format("{:<7} {}", name, operands))),
             leaves && number.starts_with("0x") ? parseWhole<std::uint64_t>(number.substr(2), 16).value_or(0) : 0});
    }
    return all;
}

}  // namespace zs
