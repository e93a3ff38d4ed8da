#pragma once

#include <arpa/inet.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

namespace zs::sockets {

using Handle = int;
using Length = std::size_t;
inline constexpr Handle kNone = -1;
inline constexpr int kNoSignal = MSG_NOSIGNAL;
inline constexpr int kConnecting = EINPROGRESS;
inline constexpr int kRefused = ECONNREFUSED;
inline constexpr int kTimedOut = ETIMEDOUT;

inline void start() {}
inline int lastError() { return errno; }
inline bool wouldBlock() { return errno == EAGAIN || errno == EINTR; }
inline std::string errorText(int code) { return std::generic_category().message(code); }
inline std::string lookupErrorText(int code) { return gai_strerror(code); }

/// It never blocks, and programs that we start do not inherit it.
inline Handle prepare(Handle socket) {
    if (socket == kNone) return socket;
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    fcntl(socket, F_SETFL, O_NONBLOCK);
    return socket;
}

inline void close(Handle socket) { ::close(socket); }

/// Lets other programs listen to the same UDP port.
inline void sharePort(Handle socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
#ifdef __APPLE__
    setsockopt(socket, SOL_SOCKET, SO_REUSEPORT, &on, sizeof on);
#endif
}

inline bool wait(Handle socket, int milliseconds, bool toWrite) {
    pollfd wanted{.fd = socket, .events = static_cast<short>(toWrite ? POLLIN | POLLOUT : POLLIN)};
    return poll(&wanted, 1, milliseconds) > 0;
}

}  // namespace zs::sockets
