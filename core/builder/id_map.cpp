#include "core/builder/id_map.h"

namespace zs {

IdMap::IdMap(const Trace& from, TraceBuilder& builder, Nanos shift)
    : from_(from),
      builder_(builder),
      shift_(shift),
      strings_(from.strings.size()),
      stacks_(from.stacks.size()),
      sites_(from.sites.size()),
      processes_(from.processes.size()),
      tracks_(from.tracks.size(), TrackId::None),
      threads_(from.systemThreads.size(), SystemThreadId::None) {}

StringId IdMap::operator()(StringId id) {
    StringId& known = strings_[raw(id)];
    if (known == StringId::Empty && id != StringId::Empty) known = builder_.intern(from_.strings[id]);
    return known;
}

StackId IdMap::operator()(StackId id) {
    std::vector<StackId> missing;
    for (StackId at = id; at != StackId::None && stacks_[raw(at)] == StackId::None; at = from_.stacks[at].caller)
        missing.push_back(at);
    for (; !missing.empty(); missing.pop_back()) {
        StackFrame frame = from_.stacks[missing.back()];
        translate(frame.function, frame.file, frame.image, frame.buildId);
        frame.caller = stacks_[raw(frame.caller)];
        stacks_[raw(missing.back())] = builder_.trace().stacks.intern(frame);
    }
    return stacks_[raw(id)];
}

SiteId IdMap::operator()(SiteId id) {
    SiteId& known = sites_[raw(id)];
    if (known != SiteId::None || id == SiteId::None) return known;
    return known = builder_.site(copyOf(from_.site(id)));
}

NoteId IdMap::operator()(NoteId id) {
    if (id == NoteId::None) return id;
    ZoneNote note = from_.note(id);
    translate(note.label, note.text, note.stack, note.thread);
    if (note.issued != TimeRange()) translate(note.issued);
    return builder_.note(note);
}

ArgsId IdMap::operator()(ArgsId id) {
    if (id == ArgsId::None) return id;
    std::vector<Arg> args = from_.args.list(id);
    for (Arg& arg : args) {
        translate(arg.key);
        if (arg.value.type == ArgType::Text)
            arg.value = ArgValue::ofText((*this)(static_cast<StringId>(arg.value.bits)));
    }
    return builder_.trace().args.add(args);
}

std::optional<std::int64_t> IdMap::translated(const ColumnSpec& column, std::int64_t value) {
    const auto as = [&]<class Id>(Id /*kind*/) { return (*this)(static_cast<Id>(value)); };
    const auto orNothing = [](auto id) {
        return raw(id) == UINT32_MAX ? std::nullopt : std::optional<std::int64_t>(raw(id));
    };
    switch (column.holds) {
        case Holds::Args: return raw(as(ArgsId()));
        case Holds::String: return raw(as(StringId()));
        case Holds::Site: return raw(as(SiteId()));
        case Holds::Stack: return raw(as(StackId()));
        case Holds::SampleSet: return raw(builder_.sampleSet(from_.sampleSets[value]));
        case Holds::Process: return orNothing(as(ProcessId()).value_or(ProcessId{UINT32_MAX}));
        case Holds::Track: return orNothing(as(TrackId()));
        case Holds::SystemThread: return orNothing(as(SystemThreadId()));
        default:
            assert(column.holds <= Holds::Real);  // frames and modules are copied with their stacks
            return column.isTime ? (*this)(value) : value;
    }
}

bool IdMap::translateRow(const Schema& schema, Cells& row) {
    // Owners come first, so that no text is copied for a row that is then left out.
    for (const bool owners : {true, false}) {
        for (std::size_t index = 0; index < schema.columns.size(); ++index) {
            const ColumnSpec& column = schema.columns[index];
            const std::optional<std::int64_t> value = column.valueOf(row[index]);
            if (!value || (column.holds >= Holds::Process) != owners) continue;
            const std::optional<std::int64_t> copy = translated(column, *value);
            if (!copy && !column.mayBeNone && !column.isOptional) return false;
            row[index] = column.bitsOf(copy);
        }
    }
    return true;
}

void IdMap::copyRows(const PackedTable& from, PackedTable& to, TimeRange range) {
    from.forEachIn(range, [&](Cells& row) {
        if (translateRow(from.schema(), row)) to.append(row);
    });
}

}  // namespace zs
