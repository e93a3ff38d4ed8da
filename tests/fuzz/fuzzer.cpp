// One libFuzzer target, named by FUZZ_TARGET.
#include "core/base/hash.h"
#include "tests/support/fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const std::unique_ptr<zs::ui::Interface> interface = zs::test::makeFuzzInterface();
    const std::string_view target = FUZZ_TARGET;
    const std::string_view input(reinterpret_cast<const char*>(bytes), size);
    // The panels take many times as long as the reader, so most inputs go without. A .zscope file has no reader to
    // stand between its values and them.
    const bool isThorough = zs::hashText(input) % (target == "zscope" ? 4 : 32) == 0;
    zs::test::exercise(target, input, isThorough ? interface.get() : nullptr);
    return 0;
}
