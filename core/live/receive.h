#pragma once

#include "core/formats/tracy/wire/recording.h"
#include "core/live/handshake.h"

namespace zs::live {

/// A piece of this size shows that more is waiting.
inline constexpr std::size_t kMostAtOnce = std::size_t{1} << 18;

struct ReceiveHooks {
    /// The names that are still missing are fetched first.
    std::function<bool()> wantsStop = [] { return false; };
    /// At once.
    std::function<bool()> wantsAbandon = [] { return false; };
    /// After each piece has been taken, and several times a second with none. An Error from it ends the capture.
    std::function<void(std::string_view)> received = [](std::string_view) {};
};

struct Ending {
    enum class Cause : std::uint8_t { Exited, Stopped, Lost, Failed };
    Cause cause = Cause::Exited;
    std::string message;  ///< For the last two.
};

/// The program accepted, and then went without a word, as one does that is just exiting.
class NoWelcome : public Error {
public:
    using Error::Error;
};

/// Feeds `recording` and sends its questions until the capture ends, and then lets the program go. Throws NoWelcome, or
/// Cancelled, only if the program's welcome never came, so that there is no trace.
Ending receive(Connection connection, tracy::wire::Recording& recording, const ReceiveHooks& hooks);

}  // namespace zs::live
