#pragma once

#include <sqlite3.h>

#include "core/base/error.h"

namespace zs::sql {

/// SQLite is C, so an exception must not pass through it. This does the work of a callback, and turns what that
/// throws into a status, with its text in `message`. The statement then fails, and Database throws it again.
template <class Work>
int guarded(char*& message, Work work) noexcept {
    try {
        work();
        return SQLITE_OK;
    } catch (const Cancelled&) {
        return SQLITE_INTERRUPT;
    } catch (const std::bad_alloc&) {
        return SQLITE_NOMEM;
    } catch (const std::exception& error) {
        sqlite3_free(message);
        message = sqlite3_mprintf("%s", error.what());
        return SQLITE_ERROR;
    } catch (...) {
        return SQLITE_INTERNAL;
    }
}

/// `Function` as the callback of an SQL function, with its failure as the result.
template <auto Function, class... Arguments>
void guardedFunction(sqlite3_context* context, Arguments... arguments) noexcept {
    char* message = nullptr;
    const int status = guarded(message, [&] { Function(context, arguments...); });
    if (message != nullptr) sqlite3_result_error(context, message, -1);
    else if (status != SQLITE_OK) sqlite3_result_error_code(context, status);
    sqlite3_free(message);
}

}  // namespace zs::sql
