#include "core/builder/function_names.h"

#include "core/base/error.h"
#include "core/platform/symbols.h"

namespace zs {
namespace {

void resolveAddresses(TraceBuilder& builder, const std::stop_token& stop) {
    Trace& trace = builder.trace();
    std::map<ModuleId, std::vector<FrameId>> bare;
    for (std::uint32_t id = 1; id < trace.stacks.frames().size(); ++id) {
        const StackFrame frame = trace.stacks.frame(FrameId{id});
        if (frame.buildId != StringId::Empty &&
            trace.strings[frame.function] == bareName(trace.strings[frame.image], frame.address))
            bare[trace.stacks.frames()[id].module].push_back(FrameId{id});
    }
    for (const auto& [id, frames] : bare) {
        throwIfStopped(stop);
        const Module module = trace.stacks.modules()[raw(id)];
        const std::unique_ptr<Binary> binary = Binary::open(trace.strings[module.path], trace.strings[module.buildId]);
        for (const FrameId frame : binary ? std::span(frames) : std::span<const FrameId>()) {
            if (const Binary::Function* function = binary->functionAt(
                    binary->addressOf(trace.stacks.frame(frame).address, countsFromModuleStart(trace))))
                trace.stacks.rename(frame, builder.internBytes(function->symbol, 0));
        }
    }
}

}  // namespace

void nameFunctions(TraceBuilder& builder, const std::stop_token& stop) {
    resolveAddresses(builder, stop);
    Trace& trace = builder.trace();
    BigMap<StringId, StringId> known;
    const auto plain = [&](StringId name) {
        if (!mayBeMangled(trace.strings[name])) return name;
        throwIfStopped(stop);
        const auto [entry, isNew] = known.try_emplace(name);
        return isNew ? entry->second = builder.internBytes(demangled(trace.strings[name]), 0) : entry->second;
    };
    for (std::uint32_t id = 1; id < trace.stacks.frames().size(); ++id)
        trace.stacks.rename(FrameId{id}, plain(trace.stacks.frames()[id].function));
    for (std::size_t id = 1; id < trace.sites.size(); ++id) {
        trace.sites[id].name = plain(trace.sites[id].name);
        trace.sites[id].function = plain(trace.sites[id].function);
    }
    const auto rekey = [&](auto& byName) {
        for (const auto& [name, value] : std::exchange(byName, {})) byName.try_emplace(plain(name), value);
    };
    rekey(trace.info.symbols);
    rekey(trace.info.code);
}

}  // namespace zs
