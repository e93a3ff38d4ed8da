#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/time.h"
#include "core/model/ids.h"

namespace zs {

/// What a part calls the zones and threads that were left out of it, where it must still account for them.
inline constexpr std::string_view kOutsidePart = "(outside the part)";

/// Where a function is defined.
struct Symbol {
    StringId file{};
    std::uint32_t line = 0;

    static void describe(auto&& column) {
        column("file", &Symbol::file);
        column("line", &Symbol::line);
    }
};

/// Where a function was in memory, and what it was made of.
struct MachineCode {
    std::uint64_t address = 0;
    StringId bytes{};  ///< In hexadecimal; empty if the trace does not hold them.
    bool isArm = false;  ///< Arm64, and not x86-64.

    static void describe(auto&& column) {
        column("address", &MachineCode::address);
        column("bytes", &MachineCode::bytes);
        column("is_arm", &MachineCode::isArm);
    }
};

/// What a trace says about the program and the recording, as opposed to what happened when.
struct CaptureInfo {
    struct Property {
        std::string name;
        std::string value;

        static void describe(auto&& column) {
            column("name", &Property::name);
            column("value", &Property::value);
        }
    };
    std::vector<Property> properties;
    Nanos clockBase = 0;  ///< What the file says to add to its times to get those of the wall clock.
    bool wholeSystem = false;  ///< Every program on the machine was traced alike.
    std::map<StringId, Symbol> symbols;  ///< By the function's name.
    std::map<StringId, StringId> sourceFiles;  ///< The text of each, by its path.
    std::map<StringId, MachineCode> code;  ///< By the function's name.
    std::optional<TimeRange> excerpt;  ///< Only what touches this time was saved.

    static void describe(auto&& column) {
        column("property", &CaptureInfo::properties);
        column("clock_base", &CaptureInfo::clockBase, kTime);
        column("whole_system", &CaptureInfo::wholeSystem);
        column("symbol", &CaptureInfo::symbols);
        column("source_file", &CaptureInfo::sourceFiles);
        column("code", &CaptureInfo::code);
        column("part", &CaptureInfo::excerpt);
    }
};

}  // namespace zs
