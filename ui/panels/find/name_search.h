#pragma once

#include <set>

#include "core/analysis/find.h"
#include "ui/context.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/list_table.h"

namespace zs::ui {

/// The names that match a search, and the user's choice among them.
struct ChosenNames {
    std::shared_ptr<const std::vector<SiteId>> matching;
    std::set<SiteId> only;  ///< Empty for all.

    [[nodiscard]] std::vector<SiteId> sites() const;
    bool operator==(const ChosenNames& other) const {
        return only == other.only &&
               (matching == other.matching || (matching && other.matching && *matching == *other.matching));
    }
};

/// The top of Find zone: the search box and the matching names.
class NameSearch {
public:
    /// Returns nothing while no name matches.
    std::optional<ChosenNames> draw(Context& context);
    /// Whether Enter was pressed in the search box since the last call, once the matches are up to date.
    bool takeEnter() { return names_.current() && std::exchange(entered_, false); }

    /// With a `site`, that is the one match that counts.
    void set(const std::string& text, std::optional<SiteId> site);
    void takeOver(const NameSearch& earlier) { query_ = earlier.query_; }
    void focus() { focus_ = Focus::SelectAll; }

private:
    struct Found {
        struct Row {
            std::string name;
            std::vector<SiteId> sites;  ///< Several, for numbered names that count as one.
            std::uint64_t count = 0;
            Nanos total = 0;
        };
        std::vector<Row> rows;
        std::vector<SiteId> usual;  ///< Those that count until the user chooses, in order of id.
    };
    using Asked = std::pair<TextQuery, std::shared_ptr<const Families>>;
    static Found find(const Trace& trace, const Asked& asked, const std::stop_token& stop);
    void drawField();
    void drawNames(const Trace& trace, const Found& found);

    TextQuery query_;
    std::set<SiteId> only_;
    Computed<Asked, Found> names_;
    ListTable table_;
    Focus focus_ = Focus::Keep;
    bool entered_ = false;
    bool revealChoice_ = false;
};

}  // namespace zs::ui
