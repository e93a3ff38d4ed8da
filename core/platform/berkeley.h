#pragma once

// The Berkeley sockets that every system has, and in zs::sockets what differs. Code outside this folder uses socket.h.
#ifdef _WIN32
#include "core/platform/windows/sockets.h"
#else
#include "core/platform/posix/sockets.h"
#endif
