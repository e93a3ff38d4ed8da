#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/io/allocation.h"
#include "core/io/task.h"

namespace zs::ui {

/// Runs what is slower than a frame, on the pool, so that the interface never waits.
class Workers {
public:
    /// `wake` is called from a job's thread when it ends.
    explicit Workers(std::function<void()> wake);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// What `work` throws is lost. The result expires once the job has ended and been collected.
    std::weak_ptr<Task> start(Task::Work work, Priority priority = Priority::Urgent);
    /// Forgets the jobs that have ended, and says whether there were any.
    bool collect();
    [[nodiscard]] bool busy() const { return !jobs_.empty(); }

private:
    std::function<void()> wake_;
    std::vector<std::shared_ptr<Task>> jobs_;
};

/// How far a trace that is being captured has grown.
struct Edition {
    unsigned layout = 0;  ///< Changes when ids come to mean something else.
    unsigned revision = 0;  ///< Changes when figures should be worked out again.
};

/// For work on the open trace.
struct TraceJobs {
    Workers& workers;
    Edition edition;

    /// For a value that is made from another, and so follows that one's changes.
    [[nodiscard]] TraceJobs unrefreshed() const { return {workers, {edition.layout}}; }
};

/// A value that is computed in the background, and again whenever its key changes.
template <class Key, class Value>
class Computed {
public:
    Computed() = default;
    explicit Computed(Priority priority) : priority_(priority) {}
    Computed(const Computed&) = delete;
    Computed& operator=(const Computed&) = delete;
    ~Computed() { abandon(); }

    /// Call every frame. `compute(key, stop)` runs on another thread, so it must own all that it reads.
    /// Returns the latest value, which is that of an earlier key until current(), and null before the first
    /// or after an error.
    template <class Compute>
    const std::shared_ptr<const Value>& get(Workers& workers, const Key& key, Compute compute) {
        if (const auto job = job_.lock(); running_ && (!job || job->ended())) {
            if (!running_->abandoned) {
                value_ = running_->value;
                error_ = running_->error;
                key_ = running_->key;
            }
            running_.reset();
        }
        // One job at a time: a key that changes every frame must not pile them up.
        if (running_ && running_->key != key) abandon();
        current_ = key_ == key;
        if (!running_ && !current_) start(workers, key, std::move(compute));
        return value_;
    }

    /// The same, and again as the trace grows. The value stays current meanwhile, unless its ids no longer hold.
    template <class Compute>
    const std::shared_ptr<const Value>& get(const TraceJobs& jobs, const Key& key, const Compute& compute) {
        if (std::exchange(edition_.layout, jobs.edition.layout) != jobs.edition.layout) {
            abandon();
            key_.reset();
            value_.reset();
        }
        const std::shared_ptr<Run> before = running_;
        get(jobs.workers, key, compute);
        if (!running_ && edition_.revision != jobs.edition.revision) start(jobs.workers, key, compute);
        if (running_ && running_ != before) edition_.revision = jobs.edition.revision;
        return value_;
    }

    [[nodiscard]] bool current() const { return current_; }
    [[nodiscard]] const std::string& error() const { return error_; }
    /// What to show while there is no value.
    [[nodiscard]] std::string_view errorOr(std::string_view waiting) const { return error_.empty() ? waiting : error_; }

private:
    struct Run {
        explicit Run(Key wanted) : key(std::move(wanted)) {}
        const Key key;
        std::shared_ptr<const Value> value;
        std::string error;
        bool abandoned = false;
    };

    void abandon() {
        if (running_) running_->abandoned = true;
        if (const auto job = job_.lock()) job->cancel();
    }

    template <class Compute>
    void start(Workers& workers, const Key& key, Compute compute) {
        const auto next = std::make_shared<Run>(key);
        auto work = [run = next, compute = std::move(compute)](const std::stop_token& stop) {
            try {
                run->value = std::make_shared<const Value>(compute(run->key, stop));
            } catch (const std::bad_alloc& error) {
                run->error = whyNoMemory(error);
            } catch (const std::exception& error) {
                run->error = error.what();
            }
        };
        job_ = workers.start(std::move(work), priority_);
        running_ = next;
    }

    std::shared_ptr<Run> running_;
    std::weak_ptr<Task> job_;
    Priority priority_ = Priority::Normal;
    std::optional<Key> key_;
    std::shared_ptr<const Value> value_;
    std::string error_;
    bool current_ = false;
    Edition edition_;
};

}  // namespace zs::ui
