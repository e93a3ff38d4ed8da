#include "core/formats/chrome/batch.h"

#include <fmt/core.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/formats/json/json_text.h"

namespace zs::chrome {

std::size_t Batch::TextHash::operator()(std::string_view text) const { return XXH3_64bits(text.data(), text.size()); }

void Batch::clear() {
    events.clear();
    args.clear();
    if (texts_.size() > 1) recent_.fill(TextId::Empty);
    texts_.assign(1, {});
    decoded_.clear();
    textIds_.clear();
    paths_.assign(1, {});
    pathIds_.clear();
    restartPaths();
}

TextId Batch::lookUpText(std::string_view written) {
    const auto [entry, isNew] = textIds_.try_emplace(written, static_cast<TextId>(texts_.size()));
    if (isNew) {
        Text text{.written = written, .value = written};
        if (!isPlain(written)) text.value = decoded_.emplace_back(decodeString(written, text.repairs));
        texts_.push_back(text);
    }
    return entry->second;
}

PathId Batch::lookUpPath(PathId parent, TextId key, std::uint32_t index) {
    const auto [entry, isNew] =
        pathIds_.try_emplace(std::tuple(parent, key, index), static_cast<PathId>(paths_.size()));
    if (isNew) paths_.push_back({.parent = parent, .key = key, .index = index});
    return paths_[raw(lastPath_)].usualNext = entry->second;
}

std::string Batch::pathText(PathId id) const {
    if (id == PathId::Args) return "args";
    const Path& step = path(id);
    if (step.index == Path::kMember) return fmt::format("{}.{}", pathText(step.parent), text(step.key).value);
    return fmt::format("{}[{}]", pathText(step.parent), step.index);
}

}  // namespace zs::chrome
