#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace zs {

inline bool mayBeMangled(std::string_view name) {
    return name.starts_with("_Z") || name.starts_with("_R") || name.starts_with("__Z");
}
/// A symbol of C++ or Rust, such as `_ZN2zs4loadEv`, as it is written in the source. Any other text comes back as it
/// is.
std::string demangled(std::string_view symbol, bool withParameters = true);

/// A program or a library on this machine. Only Linux has any.
class Binary {
public:
    struct Function {
        std::uint64_t address = 0;
        std::uint64_t size = 0;
        std::string symbol;
    };
    struct Place {
        std::string file;
        std::uint32_t line = 0;
    };

    /// The ELF file at `path`, with any debug file that is installed for it. If there is a `buildId`, in hexadecimal,
    /// only a file that has it counts. Null if there is none. Nothing is fetched from a network.
    static std::unique_ptr<Binary> open(const std::filesystem::path& path, std::string_view buildId);
    virtual ~Binary() = default;

    /// Null if it is in none.
    [[nodiscard]] const Function* functionAt(std::uint64_t address) const;
    /// In a program that is not relocatable, some profilers count from the start of the file, and others from 0.
    /// Nothing lies below its base, so such an address is of the first kind whatever is said.
    [[nodiscard]] std::uint64_t addressOf(std::uint64_t recorded, bool isFromStart) const {
        return isFromStart || recorded < base ? recorded + base : recorded;
    }
    /// Innermost first: the line, and then the call of each function that was inlined there.
    virtual std::vector<Place> placesAt(std::uint64_t address) = 0;
    /// Empty if it lacks them.
    virtual std::string bytesOf(const Function& function) = 0;

    std::vector<Function> functions;  ///< By address.
    std::uint64_t base = 0;
    enum class Machine : std::uint8_t { Other, X64, Arm64 } machine{};
};

}  // namespace zs
