#pragma once

#include <cstdint>
#include <string>
#include <system_error>

#include "core/base/error.h"

// The headers of this folder are all that the project knows of an operating system. Each system's folder implements
// them; `posix` holds what Linux and macOS share. Text and paths are UTF-8 on every system.
namespace zs {

enum class System : std::uint8_t { Linux, Windows, Mac };

#if defined(_WIN32)
inline constexpr System kSystem = System::Windows;
#elif defined(__APPLE__)
inline constexpr System kSystem = System::Mac;
#else
inline constexpr System kSystem = System::Linux;
#endif

/// The system refused. The text is only the reason, so a caller adds what it was doing.
class SystemError : public Error {
public:
    SystemError(std::errc why, const std::string& text) : Error(text), cause(why) {}
    explicit SystemError(std::errc why) : SystemError(why, std::make_error_code(why).message()) {}
    std::errc cause;
};

}  // namespace zs
