// clang's -ftime-trace names a zone by the kind of work, and says in `detail` what that was on.
#include "core/analysis/conventions/producers.h"
#include "core/analysis/find.h"

namespace zs::conventions {

void addClang(const Trace& trace, Conventions& out, const std::stop_token& stop) {
    using enum BuildStep::Kind;
    const std::optional<StringId> detail = findArgKey(trace, "detail");
    if (!detail) return;
    const std::map<std::string_view, BuildStep::Kind> kinds{{"Source", Header},
                                                            {"InstantiateClass", Template},
                                                            {"InstantiateFunction", Template},
                                                            {"CodeGen Function", Function},
                                                            {"OptFunction", Function}};
    for (const ZoneId zone : zonesNamed(trace, [&](std::string_view name) { return kinds.contains(name); }, stop)) {
        const std::optional<ArgValue> subject = trace.args.find(trace.zone(zone).facts.args, *detail);
        if (subject && subject->type == ArgType::Text)
            out.buildSteps.push_back({kinds.at(trace.nameOf(zone)), static_cast<StringId>(subject->bits), zone});
    }
}

}  // namespace zs::conventions
