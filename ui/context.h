#pragma once

#include <utility>

#include "ui/session.h"

namespace zs::ui {

class Panels;

/// What a panel can ask of the window around it.
class Shell {
public:
    virtual ~Shell() = default;
    /// Reads these files in the place of the open ones, and keeps the view.
    virtual void reload(FileSet files) = 0;
    /// Asks the user for another file to put on the timeline.
    virtual void addFile() = 0;
    /// Makes a frame set from the zones of a site.
    virtual void useAsFrames(SiteId site) = 0;
};

/// All that a panel or the timeline works with, for one frame.
struct Context {
    /// Computed::get() for `work(trace, key, stop)`, which runs again as a live capture grows.
    template <class Key, class Value, class Work>
    const auto& compute(Computed<Key, Value>& value, const std::type_identity_t<Key>& key, Work work) const {
        return value.get(jobs, key, onTrace<Key>(std::move(work)));
    }
    /// The same for a key that holds another computed value, and so changes by itself as a capture grows.
    template <class Key, class Value, class Work>
    const auto& derive(Computed<Key, Value>& value, const std::type_identity_t<Key>& key, Work work) const {
        return value.get(jobs.unrefreshed(), key, onTrace<Key>(std::move(work)));
    }

    /// The names that count as one; none if the user keeps them apart.
    [[nodiscard]] std::shared_ptr<const Families> families() const {
        static const auto none = std::make_shared<const Families>();
        return options.groupNumbered
                   ? std::shared_ptr<const Families>(session.conventions, &session.conventions->families)
                   : none;
    }

    Session& session;
    const Trace& trace;
    Settings& settings;
    TimelineOptions& options;
    Workers& workers;
    Panels& panels;
    Shell& shell;
    TraceJobs jobs{workers, session.edition};

private:
    template <class Key, class Work>
    [[nodiscard]] auto onTrace(Work&& work) const {
        return [job = std::forward<Work>(work), own = session.trace](const Key& key, const std::stop_token& stop) {
            return job(*own, key, stop);
        };
    }
};

}  // namespace zs::ui
