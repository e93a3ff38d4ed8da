#include "core/model/call_stacks.h"

#include <fmt/core.h>

#include <set>
#include <tuple>

#include "core/base/text.h"

namespace zs {
namespace {

/// The id of `record` in `all`, to which it is added if `known` lacks its key.
template <class Map, class Record>
auto internIn(Map& known, const typename Map::key_type& key, Column<Record>& all, const Record& record) {
    const auto [entry, isNew] = known.try_emplace(key, static_cast<typename Map::mapped_type>(all.size()));
    if (isNew) all.push(record);
    return entry->second;
}

}  // namespace

struct CallStacks::Known {
    BigMap<std::pair<StringId, StringId>, ModuleId> modules{{{}, ModuleId::None}};
    BigMap<std::tuple<std::uint64_t, StringId, StringId, std::uint32_t, ModuleId, bool, bool>, FrameId> frames;
    BigMap<std::pair<FrameId, StackId>, StackId> links;
    std::size_t sharedLinks = 0;  ///< With the last snapshot, but for the chunks that were copied since.
    std::set<std::size_t> copiedChunks;
};

CallStacks::CallStacks() {
    modules_.push({});
    frames_.push({});
    links_.push({});
}
CallStacks::CallStacks(CallStacks&&) noexcept = default;
CallStacks& CallStacks::operator=(CallStacks&&) noexcept = default;
CallStacks::~CallStacks() = default;

CallStacks CallStacks::snapshot() {
    if (!known_) known_ = std::make_unique<Known>();
    known_->sharedLinks = links_.size();
    known_->copiedChunks.clear();
    CallStacks other;
    other.modules_ = modules_.fork();
    other.frames_ = frames_.fork();
    other.links_ = links_.fork();
    return other;
}

StackLink CallStacks::linkOf(const StackFrame& frame) {
    if (!known_) known_ = std::make_unique<Known>();
    const ModuleId module =
        internIn(known_->modules, {frame.image, frame.buildId}, modules_, {frame.image, frame.buildId});
    return {internIn(known_->frames,
                     {frame.address, frame.function, frame.file, frame.line, module, frame.isInlined, frame.inKernel},
                     frames_,
                     {frame.address, frame.function, frame.file, frame.line, module, frame.isInlined, frame.inKernel}),
            frame.caller};
}

void CallStacks::set(StackId id, const StackFrame& frame) {
    const StackLink link = linkOf(frame);
    if (raw(id) < known_->sharedLinks && known_->copiedChunks.insert(Column<StackLink>::chunkOf(raw(id))).second)
        links_.unshare(raw(id));
    links_[raw(id)] = link;
}

StackId CallStacks::intern(const StackFrame& frame) { return push(frame.caller, frameOf(frame)); }

StackId CallStacks::push(StackId caller, FrameId frame) {
    return internIn(known_->links, {frame, caller}, links_, {frame, caller});
}

std::string bareName(std::string_view module, std::uint64_t address) {
    return fmt::format("{}+{:#x}", fileName(module), address);
}

void CallStacks::finish() { known_.reset(); }

std::vector<StackFrame> CallStacks::unwind(StackId id) const {
    std::vector<StackFrame> frames;
    for (; id != StackId::None; id = frames.back().caller) frames.push_back((*this)[id]);
    return frames;
}

}  // namespace zs
