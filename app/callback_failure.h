#pragma once

#include <exception>
#include <utility>

namespace zs::app {

/// Carries an exception around a library written in C: from our callback to the code that called the library.
class CallbackFailure {
public:
    /// Keeps the first exception.
    template <class Work>
    void guard(Work work) noexcept {
        try {
            work();
        } catch (...) {
            if (!failure_) failure_ = std::current_exception();
        }
    }

    void rethrow() {
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    }

private:
    std::exception_ptr failure_;
};

}  // namespace zs::app
