#pragma once

#include <map>

#include "core/formats/chrome/batch.h"
#include "core/formats/common/v8_profile.h"

namespace zs::chrome {

/// The CPU profiles in a trace from DevTools. A `Profile` event starts one on its thread, and its `ProfileChunk`s come
/// from another.
class Profiles {
public:
    explicit Profiles(TraceBuilder& builder) : builder_(builder) {}

    static bool takes(char phase, std::string_view name) {
        return phase == 'P' ? name == "Profile" || name == "ProfileChunk" : name == "CpuProfile";
    }
    void add(const Batch& batch, const Event& event, TrackId thread);
    void finish();

private:
    struct Profile {
        V8Profile data;
        TrackId thread = TrackId::None;
    };

    TraceBuilder& builder_;
    std::map<std::pair<ProcessId, std::string>, Profile> profiles_;
};

}  // namespace zs::chrome
