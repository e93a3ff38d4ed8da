#include "core/builder/id_map.h"

namespace zs {

IdMap::IdMap(const Trace& from, TraceBuilder& builder, Nanos shift)
    : from_(from),
      builder_(builder),
      shift_(shift),
      strings_(from.strings.size()),
      stacks_(from.stacks.size()),
      sites_(from.sites.size()),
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
        translate(frame.function, frame.file, frame.image);
        frame.caller = stacks_[raw(frame.caller)];
        stacks_[raw(missing.back())] = builder_.trace().stacks.add(frame);
    }
    return stacks_[raw(id)];
}

SiteId IdMap::operator()(SiteId id) {
    SiteId& known = sites_[raw(id)];
    if (known != SiteId::None || id == SiteId::None) return known;
    Site site = from_.site(id);
    translate(site.name, site.function, site.file);
    return known = builder_.site(site);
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

}  // namespace zs
