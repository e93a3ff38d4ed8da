#pragma once

#include <set>

#include "core/sql/language/library.h"
#include "core/sql/language/macros.h"
#include "core/sql/language/user_functions.h"

namespace zs::sql {

/// Runs PerfettoSQL on SQLite. What a module defines is made when a statement first names it, so a module costs only
/// what is used of it, and the rest may need tables that the trace lacks.
class Interpreter {
public:
    /// `ownTables` are the names that exist already. Those that the guard does not protect give way to a script's.
    Interpreter(Connection& connection, Library library, std::set<std::string> ownTables);

    /// Runs a statement of PerfettoSQL's own and returns null, or prepares any other.
    Statement begin(TokenSpan statement);
    /// The tables and views that are not made yet, with the columns that they declare.
    [[nodiscard]] std::vector<const Definition*> waiting() const;

private:
    struct ModuleText {
        std::string name;
        std::string text;
    };
    struct Waiting {
        Definition definition;
        const ModuleText* module;
    };

    /// `module` is null for the user's own.
    Statement run(TokenSpan statement, const ModuleText* module);
    bool runInclude(TokenSpan statement);
    void include(const std::string& name, std::size_t origin);
    void define(Definition definition, const ModuleText* module);
    void defineTable(const Definition& definition, bool isUsers);
    void checkTypes(const Definition& definition);
    void dropOwn(const Token& name);
    /// With its macros expanded, and all that it names made.
    Tokens ready(TokenSpan tokens, const ModuleText* module);
    void makeNamedIn(TokenSpan tokens);
    /// Adds why the thing that it misses could not be made.
    [[nodiscard]] QueryError explained(const QueryError& error) const;

    Connection& connection_;
    Library library_;
    Macros macros_;
    UserFunctions functions_{connection_};
    std::set<std::string> own_;
    std::map<std::string, ModuleText> included_;
    std::map<std::string, std::vector<Waiting>> waiting_;  // by name; a table's indexes follow it
    std::map<std::string, std::string> failures_;  // of this statement, by name
};

}  // namespace zs::sql
