#include "core/sql/language/interpreter.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include "core/base/text.h"

namespace zs::sql {
namespace {

bool isPrelude(std::string_view module) { return module.starts_with("_prelude."); }

Statement none() { return {nullptr, sqlite3_finalize}; }

Tokens joined(const std::string& start, TokenSpan middle, std::size_t origin, std::string_view end = {}) {
    Tokens tokens = tokensOf(start, origin);
    append(tokens, middle);
    append(tokens, tokensOf(end, origin));
    return tokens;
}

std::string inModule(const QueryError& error, const std::string& name, std::string_view text) {
    const std::string_view message = error.what();
    return message.find(" (in the module ") != std::string_view::npos
               ? error.what()
               : fmt::format("{} (in the module {}, line {})", message, name, placeIn(text, error.offset).number);
}

}  // namespace

Interpreter::Interpreter(Connection& connection, Library library, std::set<std::string> ownTables)
    : connection_(connection), library_(std::move(library)), own_(std::move(ownTables)) {
    for (const std::string& part : library_.modulesUnder("_prelude.")) include(part, 0);
}

Statement Interpreter::begin(TokenSpan statement) try {
    failures_.clear();
    return run(statement, nullptr);
} catch (const QueryError& error) {
    throw explained(error);
}

QueryError Interpreter::explained(const QueryError& error) const {
    const std::string message = error.what();
    const std::string first = message.substr(0, message.find(" ("));
    const auto cause = failures_.find(absl::AsciiStrToLower(first.substr(first.find_last_of(" .") + 1)));
    return message.starts_with("no such ") && cause != failures_.end() ? QueryError(cause->second, error.offset)
                                                                       : error;
}

Statement Interpreter::run(TokenSpan statement, const ModuleText* module) {
    if (runInclude(statement)) return none();
    if (const auto names = textsOfCall(statement, "experimental_memoize")) {
        functions_.memoize(names->front());
        return none();
    }
    if (std::optional<Definition> definition = parseDefinition(statement)) {
        const std::string name =
            (definition->kind == Definition::Kind::Index ? definition->body[0] : definition->name).key();
        // The trace's own tables have more columns than a module's of the same name.
        if (module != nullptr && !isPrelude(module->name) && own_.contains(name) && Guard::protects(name))
            return none();
        if (definition->kind <= Definition::Kind::View || definition->kind == Definition::Kind::Plain)
            dropOwn(definition->name);
        if (module != nullptr && isPrelude(module->name) && definition->kind == Definition::Kind::Plain)
            own_.insert(name);
        const bool waits = module != nullptr && !isPrelude(module->name) &&
                           definition->kind != Definition::Kind::Macro && !definition->replaces;
        if (waits) waiting_[name].push_back({*std::move(definition), module});
        else define(*std::move(definition), module);
        return none();
    }
    if (Parser parser(statement); parser.take({"drop", "perfetto", "index"}))
        return connection_.prepare(joined("DROP INDEX IF EXISTS", {&parser.name("a name"), 1}, statement[0].origin));
    // It may change what the module's earlier tables are made from.
    for (const auto& [name, entries] : module != nullptr ? decltype(waiting_)(waiting_) : decltype(waiting_)()) {
        if (entries[0].module == module) makeNamedIn({&entries[0].definition.name, 1});
    }
    const Tokens tokens = ready(statement, module);
    return tokens.empty() ? none() : connection_.prepare(tokens);
}

bool Interpreter::runInclude(TokenSpan statement) {
    Parser parser(statement);
    const auto imported = textsOfCall(statement, "import");
    if (!imported && !parser.take({"include"})) return false;
    if (!imported) {
        parser.require("perfetto");
        parser.require("module");
        if (parser.rest.empty()) parser.expected("a module's name");
    }
    const Token& first = imported ? imported->front() : parser.rest[0];
    const std::string name = imported ? first.value() : render(parser.rest);
    const std::string prefix = name.substr(0, name.size() - (name.ends_with('*') ? 1 : 0));
    if (name.starts_with('.') ||
        std::ranges::any_of(prefix, [](unsigned char c) { return !absl::ascii_isalnum(c) && c != '_' && c != '.'; }))
        throw QueryError("syntax error: a module's name is words with dots between, and may end in *", first.origin);
    const std::vector<std::string> modules =
        prefix != name ? library_.modulesUnder(prefix) : std::vector<std::string>();
    for (const std::string& module : modules.empty() ? std::vector{name} : modules) {
        // Perfetto's prelude describes its own engine, and ours stands for it.
        if (!module.starts_with("prelude.")) include(module, first.origin);
    }
    return true;
}

void Interpreter::include(const std::string& name, std::size_t origin) {
    if (included_.contains(name)) return;
    const std::optional<std::string> text = library_.textOf(name);
    if (!text)
        throw QueryError(fmt::format("the Perfetto module {} is missing here; {}", name,
                                     library_.hasFolders() ? "it is in no folder of modules that you named"
                                                           : "clone https://github.com/google/perfetto, and name that "
                                                             "folder with --stdlib or in the SQL panel"),
                         origin);
    const ModuleText& module = included_[name] = {name, *text};
    try {
        Tokenizer tokenizer(module.text);
        for (Tokens tokens; !(tokens = tokenizer.nextStatement()).empty();) {
            throwIfStopped(connection_.running.stop);
            for (const Statement statement = run(tokens, &module);
                 statement && connection_.step(statement.get(), tokens[0].origin);) {
            }
        }
    } catch (const QueryError& error) {
        // What it has defined so far refers to it, so it stays, under another name.
        auto broken = included_.extract(name);
        broken.key() = fmt::format("{} {}", name, included_.size());
        included_.insert(std::move(broken));
        throw QueryError(inModule(explained(error), name, module.text), origin);
    }
}

void Interpreter::dropOwn(const Token& name) {
    if (!own_.contains(name.key()) || Guard::protects(name.key())) return;
    own_.erase(name.key());
    const Statement kind = connection_.prepare(
        tokensOf("SELECT type FROM sqlite_master WHERE name = " + quotedText(name.key()), name.origin));
    if (!connection_.step(kind.get())) return;
    const std::string drop = "DROP " + toText(valueOf(sqlite3_column_value(kind.get(), 0)));
    sqlite3_reset(kind.get());
    connection_.execute(joined(drop, {&name, 1}, name.origin));
}

Tokens Interpreter::ready(TokenSpan tokens, const ModuleText* module) {
    const Tokens expanded = macros_.expand(tokens);
    const bool isModule = module != nullptr && !isPrelude(module->name);
    std::vector<std::string_view> twinned;
    if (isModule || asksForKindOfTrack(expanded)) twinned.assign(kTrackTables.begin(), kTrackTables.end());
    if (isModule) twinned.insert(twinned.end(), {"thread_slice", "process_slice", "thread_or_process_slice"});
    Tokens out = translated(expanded, twinned);
    makeNamedIn(expanded);
    return out;
}

void Interpreter::makeNamedIn(TokenSpan tokens) {
    for (const Token& token : tokens) {
        if (token.kind == Token::Kind::Code) makeNamedIn(tokensOf(token.value(), token.origin));
        if (!token.isName() || waiting_.empty() || failures_.contains(token.key())) continue;
        auto entry = waiting_.extract(token.key());
        if (!entry) continue;
        std::vector<Waiting>& left = entry.mapped();
        const absl::Cleanup putBack = [&] {
            if (!left.empty()) waiting_.insert(std::move(entry));
        };
        try {
            for (; !left.empty(); left.erase(left.begin())) define(left[0].definition, left[0].module);
        } catch (const QueryError& error) {
            // The word may be only a column of the same name, so this is no failure yet.
            failures_[entry.key()] = inModule(explained(error), left[0].module->name, left[0].module->text);
        }
    }
}

void Interpreter::define(Definition definition, const ModuleText* module) {
    using enum Definition::Kind;
    const Token& name = definition.name;
    if (definition.kind == Macro) {
        Macros::Macro macro{.body = std::move(definition.body)};
        for (const Definition::Column& parameter : definition.parameters)
            macro.parameters.push_back(parameter.name.text);
        return macros_.define(name, std::move(macro), definition.replaces);
    }
    makeNamedIn({&name, 1});
    definition.body = ready(definition.body, module);
    if (definition.body.empty()) throw QueryError("syntax error: its macros leave nothing", name.origin);
    if (definition.kind == Plain) return connection_.execute(definition.body);
    if (definition.kind == Function) return functions_.define(definition, module == nullptr);
    if (definition.kind != Index) return defineTable(definition, module == nullptr);
    if (own_.contains(definition.body[0].key())) return;  // those index themselves
    if (definition.replaces) connection_.execute(joined("DROP INDEX IF EXISTS", {&name, 1}, name.origin));
    connection_.execute(joined(fmt::format("CREATE INDEX {} ON", name.text), definition.body, name.origin));
}

void Interpreter::defineTable(const Definition& definition, bool isUsers) {
    const Token& name = definition.name;
    const bool isTable = definition.kind == Definition::Kind::Table;
    const char* const kind = isTable ? "TABLE" : "VIEW";
    std::vector<std::string> columns;
    if (isTable || !definition.columns.empty()) columns = columnsOf(connection_.prepare(definition.body).get());
    for (std::string& column : columns) absl::AsciiStrToLower(&column);
    std::string declared;
    for (const Definition::Column& column : definition.columns) {
        if (std::ranges::count(columns, column.name.key()) == 0)
            throw QueryError(fmt::format("the SELECT has no column {}", column.name.text), column.name.origin);
        appendItem(declared, ", ", quotedName(column.name.value()));
    }
    if (definition.replaces)
        connection_.execute(joined(fmt::format("DROP {} IF EXISTS", kind), {&name, 1}, name.origin));
    // A module's `*` would also bring the columns that only our tables have.
    const bool picks = !isUsers && !definition.columns.empty() && columns.size() > definition.columns.size();
    connection_.execute(
        joined(fmt::format("CREATE {} {} AS {}", kind, name.text, picks ? "SELECT " + declared + " FROM (" : ""),
               definition.body, name.origin, picks ? ")" : ""));
    if (!isTable) return;
    if (isUsers) checkTypes(definition);
    // Perfetto finds a row by its id at once, and queries rely on that.
    for (const char* column : {"id", "parent_id"}) {
        if (std::ranges::count(columns, column) > 0 &&
            (!picks || declared.find(quotedName(column)) != std::string::npos))
            connection_.execute(tokensOf(
                fmt::format("CREATE INDEX {} ON {}({})", quotedName(name.key() + " by " + column), name.text, column),
                name.origin));
    }
}

void Interpreter::checkTypes(const Definition& definition) {
    static const std::set<std::string> kNumbers{"int",       "uint",     "long", "bool",   "double",  "float",
                                                "timestamp", "duration", "id",   "joinid", "argsetid"};
    for (const auto& [column, type] : definition.columns) {
        if (type != "string" && !kNumbers.contains(type)) continue;
        const bool isWrong = connection_.step(
            connection_
                .prepare(tokensOf(
                    fmt::format("SELECT 1 FROM {} WHERE typeof({}) IN ({})", definition.name.text,
                                quotedName(column.value()), type == "string" ? "'integer', 'real'" : "'text', 'blob'"),
                    column.origin))
                .get());
        if (!isWrong) continue;
        connection_.execute(joined("DROP TABLE", {&definition.name, 1}, column.origin));
        throw QueryError(
            fmt::format("the column {} has a value that is no {}", column.text, absl::AsciiStrToUpper(type)),
            column.origin);
    }
}

std::vector<const Definition*> Interpreter::waiting() const {
    std::vector<const Definition*> tables;
    for (const auto& entry : waiting_) {
        if (entry.second[0].definition.kind <= Definition::Kind::View) tables.push_back(&entry.second[0].definition);
    }
    return tables;
}

}  // namespace zs::sql
