#include "ui/jobs.h"

#include "core/io/parallel.h"

namespace zs::ui {

std::stop_source Workers::start(std::function<void(const std::stop_token&)> work) {
    Job& job = jobs_.emplace_back();
    job.thread = std::jthread([this, &job, work = std::move(work)](const std::stop_token& stop) mutable {
        lowerPriority();
        work(stop);
        work = nullptr;  // what it holds may be large, and is freed here and not on the interface's thread
        job.ended = true;
        if (wake_) wake_();
    });
    return job.thread.get_stop_source();
}

bool Workers::collect() {
    return jobs_.remove_if([](const Job& job) { return job.ended.load(); }) > 0;
}

}  // namespace zs::ui
