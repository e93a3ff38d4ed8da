#pragma once

#include <stdexcept>
#include <stop_token>

namespace zs {

/// A failure whose text is written for the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Unwinds work that the user no longer wants.
class Cancelled : public Error {
public:
    Cancelled() : Error("cancelled") {}
};

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Cancelled();
}

}  // namespace zs
