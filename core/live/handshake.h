#pragma once

#include "core/formats/tracy/wire/protocol.h"
#include "core/live/address.h"
#include "core/platform/socket.h"

namespace zs::live {

struct ConnectOptions {
    std::function<bool()> wantsStop = [] { return false; };
    /// Called once, with advice, if nothing listens yet.
    std::function<void(const std::string&)> waiting = [](const std::string&) {};
    /// How long to wait for a program to start listening.
    std::chrono::duration<double> longestWait = std::chrono::duration<double>::max();
    /// For a host, and then a program, to answer.
    std::chrono::milliseconds patience = std::chrono::seconds(5);
    /// How long a program that knows no handshake gets to speak first.
    std::chrono::milliseconds firstWord{50};
    /// The last program there has just ended, and may still answer wrongly. That is waited out too.
    bool isAgain = false;
};

/// No program came in the time that was given.
class NobodyCame : public Error {
public:
    using Error::Error;
};

/// A program that has accepted us. Most accept only once in their lives.
struct Connection {
    Socket socket;
    const tracy::wire::Protocol& protocol;
    std::string received;  ///< What had to be read to tell the protocol.
};

/// Offers each protocol until one is accepted. Throws Cancelled, or an Error that says what to do.
Connection connect(const Address& address, const ConnectOptions& options);

}  // namespace zs::live
