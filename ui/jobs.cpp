#include "ui/jobs.h"

namespace zs::ui {

Workers::Workers(std::function<void()> wake) : wake_(std::move(wake)) { lowerPoolPriority(); }

Workers::~Workers() {
    for (const std::shared_ptr<Task>& job : jobs_) job->cancel();  // all at once, before each is waited for
}

std::weak_ptr<Task> Workers::start(Task::Work work, Priority priority) {
    return jobs_.emplace_back(std::make_shared<Task>(priority, std::move(work), wake_));
}

bool Workers::collect() {
    return std::erase_if(jobs_, [](const std::shared_ptr<Task>& job) { return job->ended(); }) > 0;
}

}  // namespace zs::ui
