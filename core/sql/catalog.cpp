#include "core/sql/catalog.h"

namespace zs::sql {

Catalog::Catalog(const Trace& source, bool forLibrary) : trace(source), isForLibrary(forLibrary), slices(source) {
    addArgSets(slices.end(), [this](std::size_t slice) { return listOf(slices.args(slice)); });
    for (const auto add : {addSliceTables, addTrackTables, addThreadTables, addSchedulingTables, addEventTables,
                           addSampleTables, addDeclaredTables, addArgTable})
        add(*this);
    if (!forLibrary) return;
    for (const auto& table : tables) {
        if (table->columns[0].idOf == table->name) orders.try_emplace(table->columns[0].idOf, table);
    }
    for (auto& table : tables) {
        if (std::ranges::any_of(table->columns, [](const ColumnInfo& column) { return !column.idOf.empty(); }))
            table = renumbered(table, orders);
    }
}

Value Catalog::valueOf(ArgValue value) const {
    return value.type == ArgType::Null   ? Value()
           : value.type == ArgType::Text ? Value(trace.strings[static_cast<StringId>(value.bits)])
           : value.type == ArgType::Real ? Value(std::bit_cast<double>(value.bits))
                                         : whole(value.bits);
}

std::uint64_t Catalog::addArgSets(std::size_t count, std::function<std::vector<NamedArg>(std::size_t)> argsOf) {
    argSets[argSetCount] = std::move(argsOf);
    return std::exchange(argSetCount, argSetCount + count);
}

std::vector<NamedArg> Catalog::argsOf(std::uint64_t set) const {
    if (set >= argSetCount) return {};
    const auto& [first, argsOf] = *std::prev(argSets.upper_bound(set));
    return argsOf(set - first);
}

std::vector<NamedArg> Catalog::listOf(ArgsId args) const {
    std::vector<NamedArg> named;
    for (const auto& [key, value] : trace.args.list(args)) named.push_back({trace.strings[key], value});
    return named;
}

Value Catalog::utid(TrackId track) const {
    const TrackId thread = trace.owningThread(track);
    return thread == TrackId::None ? Value() : whole(raw(thread) + 1);
}

Value Catalog::utid(SystemThreadId thread) const {
    if (thread == SystemThreadId::None) return {};
    const TrackId track = trace.systemThreads[raw(thread)].track;
    return track != TrackId::None ? utid(track) : whole(1 + trace.tracks.size() + raw(thread));
}

Value Catalog::stack(StackId id) const {
    const std::vector<StackFrame> frames = trace.stacks.unwind(id);
    std::string folded;
    for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame)
        folded.append(frame == frames.rbegin() ? "" : ";").append(trace.strings[frame->function]);
    return frames.empty() ? Value() : Value(std::move(folded));
}

}  // namespace zs::sql
