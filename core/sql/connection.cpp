#include "core/sql/connection.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include "core/io/sqlite_heap.h"

namespace zs::sql {

Connection::Connection() {
    guardHeap();
    heapRanOut = false;
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(":memory:", &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(opened);
    if (status != SQLITE_OK) throw Error(sqlite3_errstr(status));
    sqlite3_progress_handler(
        opened, 2000,
        [](void* own) noexcept { return heapRanOut || static_cast<Running*>(own)->stop.stop_requested() ? 1 : 0; },
        &running);
    execute(tokensOf("PRAGMA temp_store = MEMORY", 0));
}

std::string Connection::failure() const {
    throwIfStopped(running.stop);
    if (heapRanOut || sqlite3_errcode(handle()) == SQLITE_NOMEM) throw std::bad_alloc();
    const std::string message = guard.refusal.empty() ? sqlite3_errmsg(handle()) : guard.refusal;
    return message + (message.ends_with("already exists") ? "; DROP it first, or use CREATE OR REPLACE PERFETTO"
                      : message == "virtual tables may not be indexed" ? "; the trace's tables index themselves"
                                                                       : "");
}

Statement Connection::prepare(TokenSpan tokens) {
    const std::string text = render(tokens);
    sqlite3_stmt* prepared = nullptr;
    guard.refusal.clear();
    if (sqlite3_prepare_v2(handle(), text.c_str(), -1, &prepared, nullptr) == SQLITE_OK)
        return {prepared, sqlite3_finalize};
    const std::string message = failure();
    if (message == "incomplete input")
        throw QueryError(message, tokens.back().origin + (tokens.back().macro.empty() ? tokens.back().text.size() : 0));
    // Before 3.41.2 the offset may be one in a view's text.
    const auto offset = static_cast<std::size_t>(sqlite3_error_offset(handle()));
    const Token* blamed = offset < text.size() ? &tokenAt(tokens, offset) : tokens.data();
    if (offset >= text.size() && message.starts_with("no such ")) {
        const std::string name = absl::AsciiStrToLower(message.substr(message.find_last_of(" .") + 1));
        if (const auto found = std::ranges::find(tokens, name, &Token::key); found != tokens.end()) blamed = &*found;
    }
    throw QueryError(blamed->macro.empty() ? message : fmt::format("{} (in the macro {})", message, blamed->macro),
                     blamed->origin);
}

bool Connection::step(sqlite3_stmt* statement, std::size_t origin) {
    const int status = sqlite3_step(statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE) throw QueryError(failure(), origin);
    return status == SQLITE_ROW;
}

void Connection::execute(TokenSpan tokens) {
    for (const Statement statement = prepare(tokens); step(statement.get(), tokens[0].origin);) {
    }
}

std::vector<std::string> columnsOf(sqlite3_stmt* statement) {
    std::vector<std::string> names;
    for (int column = 0; column < sqlite3_column_count(statement); ++column) {
        const char* const name = sqlite3_column_name(statement, column);
        names.emplace_back(name != nullptr ? name : throw std::bad_alloc());
    }
    return names;
}

}  // namespace zs::sql
