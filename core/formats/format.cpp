#include "core/formats/format.h"

#include <algorithm>
#include <array>

#include "core/formats/chrome/reader.h"
#include "core/formats/perfetto/reader.h"
#include "core/formats/qprofile/reader.h"
#include "core/formats/systrace/reader.h"
#include "core/formats/tracy/journal.h"
#include "core/formats/tracy/reader.h"
#include "core/formats/zscope/reader.h"

namespace zs {

std::span<const Format> formats() {
    static constexpr std::array kFormats{
        Format{"chrome-json", "Chrome JSON", chrome::recognises, chrome::read},
        Format{"tracy", "Tracy", tracy::recognises, tracy::read},
        Format{"tracy-journal", "", tracy::recognisesJournal, nullptr, tracy::replayJournal},
        Format{"perfetto", "Perfetto", perfetto::recognises, perfetto::read},
        Format{"systrace", "systrace", systrace::recognises, systrace::read},
        Format{"ftrace-text", "", nullptr, systrace::readText},
        Format{"qprofile", "QProfile", qprofile::recognises, qprofile::read},
        Format{"zscope", ".zscope", zscope::recognises, nullptr, zscope::open, true},
    };
    return kFormats;
}

const Format* recogniseFormat(std::string_view head) {
    const Format* best = nullptr;
    Confidence most = Confidence::None;
    for (const Format& format : formats()) {
        const Confidence own =
            format.recognises != nullptr && most < Confidence::Certain ? format.recognises(head) : Confidence::None;
        if (own > most) best = &format;
        most = std::max(most, own);
    }
    return best;
}

void readEmbedded(std::string_view name, std::string_view bytes, TraceBuilder& builder, const LoadOptions& options) {
    MemorySource source(bytes);
    std::ranges::find(formats(), name, &Format::name)->read(source, builder, options);
}

}  // namespace zs
