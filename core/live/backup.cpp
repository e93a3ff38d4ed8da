#include "core/live/backup.h"

#include <fmt/core.h>

#include "core/formats/save.h"

namespace zs::live {

Backup::Backup(std::filesystem::path target, OutputRules rules) : target_(std::move(target)), rules_(rules) {
    const OutputFile& file = file_.emplace(target_, std::stop_token(), nullptr, rules_);
    if (!file.isRegular())
        throw Error(fmt::format("cannot write {}: a capture needs a regular file", target_.string()));
    folder_ = file.folder();
}

void Backup::publish() {
    if (journal_) journal_->publish();
    if (!isPublished_) isPublished_ = rules_.replaces = true;
}

void Backup::add(std::string_view bytes, tracy::wire::Recording& recording) {
    if (!recording.hasForgotten()) return journal_.value().append(bytes);
    if (recording.since() == savedSince_ || (saving_ && !saving_->ended())) return;
    if (saving_) saving_->wait();
    journal_.reset();
    file_.reset();
    savedSince_ = recording.since();
    if (!isPublished_) return;
    saving_.emplace(Priority::Normal, [this, trace = std::make_shared<const Trace>(recording.snapshot())](
                                          const std::stop_token& stop) mutable {
        saveTrace(*std::exchange(trace, nullptr), target_, {.stop = stop, .heapBytes = kHeapBytes, .output = rules_});
    });
}

std::uint64_t Backup::finish(const Trace& trace, const Excerpt& part) {
    saving_.reset();
    return saveTrace(trace, target_,
                     {.part = [&](const Trace&) { return part; }, .heapBytes = kHeapBytes, .output = rules_})
        .zones;
}

}  // namespace zs::live
