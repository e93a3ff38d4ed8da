#pragma once

#include <winsock2.h>
#include <ws2tcpip.h>

#include "core/platform/windows/win32.h"

namespace zs::sockets {

using Handle = SOCKET;
using Length = int;
inline constexpr Handle kNone = INVALID_SOCKET;
inline constexpr int kNoSignal = 0;
inline constexpr int kConnecting = WSAEWOULDBLOCK;
inline constexpr int kRefused = WSAECONNREFUSED;
inline constexpr int kTimedOut = WSAETIMEDOUT;

inline void start() {
    static WSADATA facts;
    [[maybe_unused]] static const int started = WSAStartup(MAKEWORD(2, 2), &facts);
}
inline int lastError() { return WSAGetLastError(); }
inline bool wouldBlock() { return lastError() == WSAEWOULDBLOCK; }
inline std::string errorText(int code) { return win32::errorText(static_cast<DWORD>(code)); }
inline std::string lookupErrorText(int code) { return errorText(code); }

/// It never blocks, and programs that we start do not inherit it.
inline Handle prepare(Handle socket) {
    if (socket == kNone) return socket;
    u_long on = 1;
    ioctlsocket(socket, static_cast<long>(FIONBIO), &on);
    SetHandleInformation(std::bit_cast<HANDLE>(socket), HANDLE_FLAG_INHERIT, 0);
    return socket;
}

inline void close(Handle socket) { closesocket(socket); }

/// Lets other programs listen to the same UDP port.
inline void sharePort(Handle socket) {
    const BOOL on = TRUE;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, reinterpret_cast<const char*>(&on), sizeof on);
}

/// Not by WSAPoll, which before Windows 10 version 2004 never told of a connection that failed.
inline bool wait(Handle socket, int milliseconds, bool toWrite) {
    fd_set reading{1, {socket}};
    fd_set writing = reading;
    fd_set failing = reading;
    timeval longest{milliseconds / 1000, milliseconds % 1000 * 1000L};
    return select(0, &reading, toWrite ? &writing : nullptr, &failing, &longest) > 0;
}

}  // namespace zs::sockets
