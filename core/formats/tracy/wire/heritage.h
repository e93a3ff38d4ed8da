#pragma once

#include "core/formats/tracy/wire/threads.h"

namespace zs::tracy::wire {

/// Gives the ids that a new Decoder has for those of the one that it follows. Only what is asked for is copied, which
/// is how a long capture lets go of old text and stacks.
class Heritage {
public:
    Heritage(const Names& olderNames, const Threads& olderThreads, Names& names, Threads& threads);

    StringId operator()(StringId text);
    SiteId operator()(SiteId site);
    StackId operator()(StackId stack);
    TrackId operator()(TrackId thread);
    Site operator()(Site site);
    StackFrame operator()(StackFrame frame);

private:
    friend class Names;

    const Names& older_;
    const Trace& olderTrace_;
    const Threads& olderThreads_;
    Names& names_;
    Threads& threads_;
    Map<SiteId, SiteId> sites_;
    Map<StackId, const std::vector<std::uint64_t>*> frames_;
};

}  // namespace zs::tracy::wire
