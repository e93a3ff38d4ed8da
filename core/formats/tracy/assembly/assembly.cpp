#include "core/formats/tracy/assembly/assembly.h"

namespace zs::tracy {

TrackId Assembly::knownThread(std::uint64_t tid) const {
    const auto found = threads_.find(tid);
    return found == threads_.end() ? TrackId::None : found->second;
}

TrackId Assembly::threadOf(std::uint64_t tid) {
    if (const TrackId known = knownThread(tid); known != TrackId::None) return known;
    const TrackId id = threads_[tid] = builder.thread(process, {.number = static_cast<std::int64_t>(tid)});
    StringId name = threadNames[tid];
    // A thread that the program never named has its number for a name, and the system may know better.
    if (name == StringId::Empty || trace.strings[name] == std::to_string(tid)) {
        name = systemNames[tid].thread;
        if (trace.strings[name] == "ntdll.dll") name = StringId::Empty;
    }
    trace.tracks[raw(id)].name = name;
    return id;
}

void Assembly::addProperty(std::string name, std::string value) {
    if (!value.empty()) trace.info.properties.push_back({std::move(name), std::move(value)});
}

StringId nameOrEmpty(const Trace& trace, StringId name) {
    return trace.strings[name] == "???" ? StringId::Empty : name;
}

Site namedSite(TraceBuilder& builder, Site site, SiteKind kind) {
    if (site.name == StringId::Empty)
        site.name = site.function != StringId::Empty ? site.function : builder.intern(kUnknown);
    site.kind = kind;
    return site;
}

}  // namespace zs::tracy
