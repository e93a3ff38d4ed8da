#include "ui/shell/search_box.h"

#include <fmt/core.h>

#include "core/analysis/text_match.h"
#include "core/base/units.h"
#include "ui/input.h"
#include "ui/panels/links.h"
#include "ui/widgets/icons.h"

namespace zs::ui {

void SearchBox::draw(Context& context) {
    const float width = std::clamp(ImGui::GetContentRegionAvail().x - px(240), px(90), px(240));
    if (textField(withKeyNames(tr("Search (Ctrl+F)")).c_str(), text_, width, std::exchange(focus_, Focus::Keep))) {
        step(!ImGui::GetIO().KeyShift);
        focus_ = Focus::AtEnd;
    }
    update(context);
    if (!text_.empty()) {
        ImGui::SameLine(0, px(2));
        if (button(icon::kPrevious, "", tr("Previous hit (Shift+F3)"), Look::Flat)) step(false);
        ImGui::SameLine(0, 0);
        if (button(icon::kNext, "", tr("Next hit (Enter, F3)"), Look::Flat)) step(true);
        ImGui::SameLine(0, px(4));
        drawCount();
    }
    if (step_ && (text_.empty() || computed_.current())) goToHit(context, *std::exchange(step_, std::nullopt));
    ImGui::SameLine();
}

void SearchBox::update(const Context& context) {
    Session& session = context.session;
    // Clearing the highlight ends the search that made it.
    if (found_ && !found_->events.zones.empty() && session.highlight.reason.empty()) text_.clear();
    std::shared_ptr<const Found> found;
    if (!text_.empty()) {
        if (std::exchange(revision_, session.edition.revision) != session.edition.revision || !titles_) {
            std::vector<std::string> titles;
            for (const OutlineNode& node : session.outline.nodes()) titles.push_back(node.title);
            titles_ = std::make_shared<const std::vector<std::string>>(std::move(titles));
        }
        found = computed_.get(
            context.jobs, text_,
            [trace = session.trace, titles = titles_](const std::string& text, const std::stop_token& stop) {
                Found all{.events = searchTrace(*trace, text, stop)};
                const TextMatcher matches({.text = text});
                for (std::uint32_t node = 0; node < titles->size(); ++node) {
                    if (matches((*titles)[node])) all.nodes.push_back(node);
                }
                return all;
            });
        if (!computed_.current()) return;
    }
    if (found == found_) return;
    const bool isLit =
        foundText_ != text_ || session.highlight.reason.empty() || session.highlight.reason == kSearchReason;
    if (session.highlight.reason == kSearchReason) session.highlight = {};
    found_ = found;
    // In a trace that grows, the same search keeps its place.
    if (std::exchange(foundText_, text_) != text_ || !found || at_ >= found->size()) at_.reset();
    session.searchHits = found ? std::shared_ptr<const SearchHits>(found, &found->events) : nullptr;
    if (isLit && found && !found->events.zones.empty())
        session.highlight = {.zones = {found, &found->events.zones}, .reason = std::string(kSearchReason)};
}

void SearchBox::drawCount() const {
    if (!computed_.current() || !found_) {
        text(!computed_.current() ? "…" : tr("Too many"), color::kMuted);
        return hint(computed_.error());
    }
    const std::size_t count = found_->size();
    text(count == 0 ? tr("No hits")
         : at_      ? tr("{} of {}", formatCount(*at_ + 1), formatCount(count))
                    : tr.counted(count, "hit"),
         count == 0 ? color::kMuted : color::kHighlight);
    const std::size_t zones = found_->events.zones.size();
    hint(tr("{}, {} and {}", tr.counted(found_->nodes.size(), "track"), tr.counted(zones, "zone"),
            tr.counted(found_->events.hits.size() - zones, "message")));
}

void SearchBox::goToHit(Context& context, bool forward) {
    Session& session = context.session;
    if (!found_ || found_->size() == 0) return;
    const std::vector<SearchHits::Hit>& hits = found_->events.hits;
    const std::size_t count = found_->size();
    // The first step goes to the tracks, or else to what is in view or next after it.
    const std::size_t first =
        !found_->nodes.empty() ? 0
                               : static_cast<std::size_t>(std::ranges::lower_bound(hits, session.camera.target().start,
                                                                                   {}, &SearchHits::Hit::time) -
                                                          hits.begin());
    const std::size_t at = at_.emplace((forward ? (at_ ? *at_ + 1 : first) : at_.value_or(first) + count - 1) % count);
    if (at < found_->nodes.size()) {
        session.scrollTarget = {.heading = found_->nodes[at]};
    } else if (const auto* zone = std::get_if<ZoneId>(&hits[at - found_->nodes.size()].what)) {
        session.follow(FlowEnd(*zone));
    } else {
        session.selection.zone.reset();
        session.goTo(std::get<MessageIndex>(hits[at - found_->nodes.size()].what));
        revealMessage(context);
    }
}

}  // namespace zs::ui
