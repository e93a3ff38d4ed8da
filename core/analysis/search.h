#pragma once

#include <array>
#include <stop_token>
#include <variant>

#include "core/model/trace.h"
#include "core/model/zone_set.h"

namespace zs {

struct SearchHits {
    struct Hit {
        Nanos time = 0;
        std::variant<ZoneId, MessageIndex> what;
    };

    std::vector<Hit> hits;  ///< In time order.
    ZoneSet zones;  ///< The zones among them.
};

/// The zones whose name, label, text or arguments hold `text`, in any case, and the same for messages. A number also
/// finds arguments of that value.
SearchHits searchTrace(const Trace& trace, const std::string& text, const std::stop_token& stop = {});

}  // namespace zs
