#include "core/formats/tracy/wire/names.h"

#include <absl/strings/escaping.h>

namespace zs::tracy::wire {
namespace {

std::uint64_t frameIdOf(std::uint64_t address) { return address & (StackTree::kScriptFrame - 1); }

/// A compiler's own wrapper of one instruction, which Tracy leaves out where it is inlined.
bool isIntrinsic(std::string_view file) {
    return std::ranges::any_of(std::array{"intrin.h", "/arm_neon.h", "/bits/atomic_base.h", "/atomic"},
                               [&](std::string_view end) { return file.ends_with(end); });
}

}  // namespace

void Names::take(const Event& event) {
    const std::uint64_t key = event[Field::Address];
    const auto string = [&](Query query) {
        strings_[key] = intern(event.bytes);
        questions.answered(query, key);
    };
    const auto name = [&] { return nameOrEmpty(builder_.trace(), intern(event.bytes)); };
    switch (event.kind()) {
        case Kind::Text: text_ = event.bytes; return;
        case Kind::SecondText: secondText_ = event.bytes; return;
        case Kind::KeyedText: secondText_ = std::exchange(text_, event.bytes); return;
        case Kind::String: return string(Query::String);
        case Kind::PlotName: return string(Query::PlotName);
        case Kind::FrameName: return string(Query::FrameName);
        case Kind::FiberName: return string(Query::FiberName);
        case Kind::ThreadName: threadNames[key] = name(); return questions.answered(Query::ThreadName, key);
        case Kind::SystemThreadName: systemNames[key].thread = name(); return;
        case Kind::ProcessName: systemNames[key].process = name(); return questions.answered(Query::SystemName, key);
        case Kind::Location: return takeLocation(event);
        case Kind::LocationPayload: return takeLocationPayload(event.bytes);
        case Kind::ScriptStackPayload: return takeScriptFrames(event.bytes);
        case Kind::StackFrame: return takeStackFrame(event);
        case Kind::StackPayload:
            frames_.clear();
            for (Fields fields(event.bytes); !fields.rest().empty();) {
                const auto address = fields.read<std::uint64_t>();
                frames_.push_back(frameIdOf(address));
                if (!tree_.frames.contains(frames_.back())) questions.ask(Query::StackFrame, address);
            }
            return;
        case Kind::FrameCount: return beginFrames(key, event[Field::Size]);
        case Kind::Symbol: {
            const Symbol symbol{intern(takeText()), event.as<std::uint32_t>(Field::Line)};
            if (const auto function = functionsBySymbol_.find(key);
                function != functionsBySymbol_.end() && symbol.line != 0)
                builder_.trace().info.symbols.emplace(function->second, symbol);
            return questions.answered(Query::Symbol, key);
        }
        case Kind::SourceFile:
            if (const auto path = requests.answeredSource(key))
                builder_.trace().info.sourceFiles[intern(*path)] = intern(event.bytes);
            return;
        case Kind::NoSourceFile: requests.answeredSource(event[Field::Id]); return;
        case Kind::Code: return takeCode(event);
        case Kind::NoCode: return requests.answeredCode();
        default: return requests.acknowledged() ? void() : questions.declined();
    }
}

void Names::takeLocation(const Event& event) {
    const std::optional<std::uint64_t> address = questions.answeredLocation();
    if (!address) throw Garbled("it describes a source location that nobody asked for");
    const Location& location =
        locations_[*address] = {event[Field::Name], event[Field::Function], event[Field::File],
                                event.as<std::uint32_t>(Field::Line), event.as<std::uint32_t>(Field::Color)};
    for (const std::uint64_t text : {location.name, location.function, location.file})
        questions.ask(Query::String, text);
}

void Names::takeLocationPayload(std::string_view bytes) {
    Fields fields(bytes);
    location_ = {.color = colorOrNone(fields.read<std::uint32_t>())};
    location_.line = fields.read<std::uint32_t>();
    location_.function = intern(fields.terminated());
    location_.file = intern(fields.terminated());
    requests.askForSource(builder_.trace().strings[location_.file]);
    location_.name = intern(fields.rest());
}

void Names::takeScriptFrames(std::string_view bytes) {
    Fields fields(bytes);
    const bool isShort = protocol_.shortScriptFrames;
    const auto readText = [&] {
        return intern(fields.bytes(isShort ? fields.read<std::uint16_t>() : fields.read<std::uint32_t>()));
    };
    std::vector<std::uint64_t> ids;
    for (std::uint32_t left = isShort ? fields.read<std::uint8_t>() : fields.read<std::uint32_t>(); left > 0; --left) {
        StackFrame frame{.line = fields.read<std::uint32_t>()};
        frame.function = readText();
        frame.file = readText();
        std::uint64_t& id = ids.emplace_back();
        id = scriptFrames_
                 .try_emplace({frame.function, frame.file, frame.line}, StackTree::kScriptFrame | scriptFrames_.size())
                 .first->second;
        tree_.frames.try_emplace(id, 1, frame);
    }
    frames_.insert(frames_.begin(), ids.begin(), ids.end());
}

void Names::beginFrames(std::uint64_t address, std::uint64_t count) {
    frameId_ = frameIdOf(address);
    image_ = protocol_.namesImages ? intern(takeText()) : StringId::Empty;
    framesLeft_ = count;
    inlined_.clear();
    questions.answered(Query::StackFrame, address);
}

void Names::takeStackFrame(const Event& event) {
    if (!protocol_.countsFrames) beginFrames(event[Field::Id], 1);
    if (protocol_.keysTexts) std::swap(text_, secondText_);
    if (framesLeft_ == 0) throw Garbled("it describes more stack frames than it announced");
    const StackFrame frame{.function = intern(takeText()),
                           .file = intern(secondText_),
                           .image = image_,
                           .line = event.as<std::uint32_t>(Field::Line),
                           .inKernel = StackTree::isKernelFrame(frameId_)};
    if (--framesLeft_ > 0 && inlined_.empty() && isIntrinsic(secondText_)) return;
    inlined_.push_back(frame);
    functionsBySymbol_[event[Field::Address]] = frame.function;
    questions.ask(Query::Symbol, event[Field::Address]);
    if (frame.line != 0) requests.askForSource(builder_.trace().strings[frame.file]);
    if (framesLeft_ > 0) return;
    tree_.frames[frameId_] = inlined_;
    outerFunctions_[event[Field::Address]] = frame.function;
    requests.askForCode(event[Field::Address], event.as<std::uint32_t>(Field::Size));
}

void Names::takeCode(const Event& event) {
    requests.answeredCode();
    const auto function = outerFunctions_.find(event[Field::Address]);
    if (function == outerFunctions_.end()) return;
    builder_.trace().info.code.try_emplace(
        function->second,
        MachineCode{function->first, builder_.intern(absl::BytesToHexString(std::string(event.bytes))),
                    welcome_.architecture == Architecture::Arm64});
}

SiteId Names::addSite(std::uint64_t address, SiteKind kind) {
    questions.ask(Query::Location, address);
    return awaitedSites_
        .emplace_back(static_cast<SiteId>(builder_.trace().sites.push(namedSite(builder_, {}, kind))), address)
        .first;
}

StackId Names::stackOf(const std::vector<std::uint64_t>& frames) {
    if (frames.empty()) return StackId::None;
    const auto [entry, isNew] = stacks_.try_emplace(frames);
    if (isNew) {
        entry->second = builder_.trace().stacks.add({.function = unknown_});
        awaitedStacks_.emplace(entry->second, frames);
    }
    return entry->second;
}

bool Names::fillInSite(SiteId id, std::uint64_t address, bool isFinal) {
    const auto found = locations_.find(address);
    if (found == locations_.end()) return false;
    const Location& location = found->second;
    const std::optional<StringId> name = textAt(location.name, isFinal);
    const std::optional<StringId> function = textAt(location.function, isFinal);
    const std::optional<StringId> file = textAt(location.file, isFinal);
    if (!name || !function || !file) return false;
    Site& site = builder_.trace().sites[raw(id)];
    site = namedSite(builder_, {*name, *function, *file, location.line, colorOrNone(location.rgb)}, site.kind);
    filledSites_.push_back(id);
    requests.askForSource(builder_.trace().strings[*file]);
    return true;
}

std::optional<StringId> Names::textAt(std::uint64_t address, bool isFinal) const {
    if (address == 0) return StringId::Empty;
    if (const auto found = strings_.find(address); found != strings_.end()) return found->second;
    return isFinal ? std::optional(unknown_) : std::nullopt;
}

void Names::fillInSites(bool isFinal) {
    std::erase_if(awaitedSites_, [&](const auto& site) { return fillInSite(site.first, site.second, isFinal); });
}

std::vector<StackId> Names::fillInStacks(bool isFinal) {
    std::vector<StackId> filled;
    std::erase_if(awaitedStacks_, [&](const auto& stack) {
        const auto isKnown = [&](std::uint64_t id) { return id == 0 || tree_.frames.contains(id); };
        if (!isFinal && !std::ranges::all_of(stack.second, isKnown)) return false;
        tree_.define(builder_.trace().stacks, filled.emplace_back(stack.first), stack.second);
        return true;
    });
    return filled;
}

Map<SiteId, SiteId> Names::duplicateSites() const {
    Map<std::tuple<StringId, StringId, StringId, std::uint32_t, std::uint32_t, SiteKind>, SiteId> firsts;
    Map<SiteId, SiteId> duplicates;
    for (const SiteId id : filledSites_) {
        const Site& site = builder_.trace().site(id);
        const auto [first, isNew] =
            firsts.try_emplace({site.name, site.function, site.file, site.line, site.color.bits(), site.kind}, id);
        if (!isNew) duplicates[id] = first->second;
    }
    return duplicates;
}

}  // namespace zs::tracy::wire
