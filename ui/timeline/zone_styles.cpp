#include "ui/timeline/zone_styles.h"

#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {

bool ZoneStyles::refresh(const TimelineOptions& options, unsigned revision) {
    constexpr std::size_t kMostLabels = 50'000;
    if (options.shorten != options_.shorten || Fonts::generation() != fontGeneration_ || labels_.size() > kMostLabels)
        labels_.clear();
    // In a live capture, a site gets its name and its colour late.
    // The theme follows the options a frame late.
    const std::pair theme(color::kCanvas, paletteColor(0));
    const bool changed = std::exchange(revision_, revision) != revision || options != options_ || theme != theme_;
    theme_ = theme;
    if (changed) siteColors_.clear();
    options_ = options;
    fontGeneration_ = Fonts::generation();
    return changed;
}

ImU32 ZoneStyles::color(const Trace& trace, TrackId track, SiteId site, NoteId note) {
    if (options_.colors == ZoneColors::Plain) return color::kPlainZone;
    if (options_.colors == ZoneColors::ByThread) return trackColor(track);
    if (note != NoteId::None && trace.note(note).color) return ownColor(trace.note(note).color);
    if (raw(site) >= siteColors_.size()) siteColors_.resize(trace.sites.size());
    ImU32& known = siteColors_[raw(site)];
    if (known == 0) known = nameColor(trace, site);
    return known;
}

std::string_view ZoneStyles::label(const Trace& trace, StringId name, float width) {
    std::vector<Label>& forms = labels_[name];
    if (forms.empty()) {
        for (std::string& form : labelsFor(trace.strings[name], options_.shorten)) {
            const float formWidth = textWidth(form, Face::Small);
            forms.push_back({std::move(form), formWidth});
        }
    }
    for (const Label& form : forms) {
        if (form.width <= width) return form.text;
    }
    return forms.back().text;
}

}  // namespace zs::ui
