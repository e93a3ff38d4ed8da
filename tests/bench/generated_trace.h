#pragma once

#include "core/builder/trace_builder.h"
#include "tests/bench/workload.h"

namespace zs::bench {

/// The workload as a trace. It draws each zone's name from 25 for its depth, so nearly every chain of calls is new;
/// fewer `namesPerDepth` fold those together.
inline Trace generatedTrace(std::int64_t zones, std::uint64_t seed, int namesPerDepth = 25) {
    struct Sink {
        void begin(const GeneratedZone& /*zone*/) {}
        void end(const GeneratedZone& zone) {
            const int name = zone.name / 25 * 25 + zone.name % 25 % names;
            SiteId& site = sites[name];
            if (site == SiteId::None) site = builder.site(builder.intern(zoneName(name)));
            builder.stage(builder.thread(builder.process({.number = 41}), {.number = zone.tid}),
                          {.time = zone.start, .duration = zone.end - zone.start, .facts = {.site = site}});
        }

        int names;
        TraceBuilder builder;
        std::array<SiteId, 200> sites{};
    } sink{namesPerDepth};
    Workload(sink, zones, seed).run();
    return sink.builder.finish({});
}

}  // namespace zs::bench
