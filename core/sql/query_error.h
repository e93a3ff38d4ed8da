#pragma once

#include "core/base/error.h"

namespace zs::sql {

class QueryError : public Error {
public:
    QueryError(const std::string& message, std::size_t where) : Error(message), offset(where) {}
    std::size_t offset;  ///< In the script: of the fault, or else of its statement.
};

/// The line of a script that holds an offset.
struct ScriptPlace {
    std::size_t number = 1;
    std::string_view before;
    std::string_view after;
};
ScriptPlace placeIn(std::string_view script, std::size_t offset);

}  // namespace zs::sql
