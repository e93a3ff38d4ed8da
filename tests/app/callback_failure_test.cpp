#include "app/callback_failure.h"

#include <doctest/doctest.h>

#include <stdexcept>

TEST_CASE("the first exception of a callback is thrown again after the library returns, and only once") {
    zs::app::CallbackFailure failure;
    failure.guard([] { throw std::runtime_error("first"); });
    failure.guard([] { throw std::bad_alloc(); });
    CHECK_THROWS_WITH(failure.rethrow(), "first");
    CHECK_NOTHROW(failure.rethrow());
}
