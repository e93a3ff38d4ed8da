#pragma once

#include <string>
#include <vector>

#include "ui/interface.h"

// What the libFuzzer targets and the mutation test share.
namespace zs::test {

/// The folders of tests/data/fuzz. Each has a target's seeds, and the inputs that once found a fault.
std::vector<std::string> fuzzTargets();

/// Reads `input` and uses the trace, from statistics to a frame's layout; with an interface, in the panels too, and
/// saves it. A Tracy file's input is its unpacked body. The wire's is a byte that picks the protocol and the welcome's
/// flags, and then events; or frames, if that byte is 255. Returns false if it was refused with a message. Anything
/// else that goes wrong throws or crashes.
bool exercise(std::string_view target, std::string_view input, ui::Interface* interface);

std::unique_ptr<ui::Interface> makeFuzzInterface();

}  // namespace zs::test
