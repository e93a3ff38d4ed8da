#pragma once

#include "core/formats/tracy/wire/framing.h"

namespace zs::tracy::wire {

/// Tells apart the versions that have no handshake. They have one welcome, but number their events differently.
class UnaskedStart {
public:
    UnaskedStart();

    /// The connection's next bytes. False if they are of no such version.
    [[nodiscard]] bool take(std::string_view bytes);

    [[nodiscard]] bool hasWelcome() const { return hasWelcome_; }
    /// Null until the first events have come.
    [[nodiscard]] const Protocol* protocol() const { return protocol_; }
    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    Framing framing_;
    std::string bytes_;
    bool hasWelcome_ = false;
    const Protocol* protocol_ = nullptr;
};

}  // namespace zs::tracy::wire
