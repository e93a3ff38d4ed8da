#pragma once

#include "core/report/sections.h"
#include "ui/context.h"

namespace zs::ui {

/// The open trace's findings, worked out in the background, with the hitches of the chosen frames.
class FindingsJob {
public:
    explicit FindingsJob(std::size_t most) : most_(most) {}

    /// Nothing until they are there. The sections hold until the next call.
    std::optional<std::vector<report::Section>> sections(const Context& context);
    /// Once there are sections.
    [[nodiscard]] const Findings& findings() const { return held_->findings; }
    [[nodiscard]] std::string_view errorOr(std::string_view waiting) const { return job_.errorOr(waiting); }

private:
    struct Result {
        std::shared_ptr<const Conventions> conventions;
        Findings findings;
    };

    std::size_t most_;
    Computed<std::pair<std::shared_ptr<const Conventions>, std::string>, Result> job_;
    std::shared_ptr<const Result> held_;
};

/// Shows what a row is about, and with `asksWhy` has it explained.
void followLead(const Context& context, const report::Lead& lead, bool asksWhy);

/// `22 × Collect garbage` for a group of hitches, and for any other row its name.
std::string labelOf(const report::Section& section, std::size_t row);
std::string briefOf(const report::Section& section, std::size_t row);

}  // namespace zs::ui
