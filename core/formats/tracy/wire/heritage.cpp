#include "core/formats/tracy/wire/heritage.h"

namespace zs::tracy::wire {

Heritage::Heritage(const Names& olderNames, const Threads& olderThreads, Names& names, Threads& threads)
    : older_(olderNames),
      olderTrace_(olderNames.builder_.trace()),
      olderThreads_(olderThreads),
      names_(names),
      threads_(threads) {
    for (const auto& [frames, stack] : older_.stacks_) frames_[stack] = &frames;
}

StringId Heritage::operator()(StringId text) { return names_.builder_.intern(olderTrace_.strings[text]); }

Site Heritage::operator()(Site site) {
    for (StringId* const text : {&site.name, &site.function, &site.file}) *text = (*this)(*text);
    return site;
}

SiteId Heritage::operator()(SiteId site) {
    if (site == SiteId::None) return site;
    const auto known = sites_.find(site);
    return known != sites_.end() ? known->second : names_.builder_.site((*this)(olderTrace_.site(site)));
}

StackId Heritage::operator()(StackId stack) {
    return stack == StackId::None ? stack : names_.stackOf(*frames_.at(stack));
}

TrackId Heritage::operator()(TrackId thread) {
    return thread == TrackId::None ? thread : threads_.trackOf(olderThreads_.tidOf(thread));
}

StackFrame Heritage::operator()(StackFrame frame) {
    for (StringId* const text : {&frame.function, &frame.file, &frame.image}) *text = (*this)(*text);
    return frame;
}

void Names::inherit(Heritage& heritage) {
    const Names& older = heritage.older_;
    questions = older.questions;
    requests = older.requests;
    locations_ = older.locations_;
    for (const auto member :
         {&Names::threadNames, &Names::strings_, &Names::functionsBySymbol_, &Names::outerFunctions_}) {
        for (const auto& [key, text] : older.*member) (this->*member)[key] = heritage(text);
    }
    for (const auto& [tid, name] : older.systemNames)
        systemNames[tid] = {heritage(name.process), heritage(name.thread)};
    for (std::size_t kind = 0; kind < sites_.size(); ++kind) {
        // In the order that they had, which lists go by.
        std::map<SiteId, std::uint64_t> addresses;
        for (const auto& [address, site] : older.sites_[kind]) addresses[site] = address;
        for (const auto& [site, address] : addresses)
            heritage.sites_[site] = sites_[kind][address] = addSite(address, heritage.olderTrace_.site(site).kind);
    }
    fillInSites(false);
    for (const auto& [id, frames] : older.tree_.frames) {
        for (StackFrame& frame : tree_.frames[id] = frames) frame = heritage(frame);
    }
    for (const auto& [key, id] : older.scriptFrames_)
        scriptFrames_[{heritage(std::get<0>(key)), heritage(std::get<1>(key)), std::get<2>(key)}] = id;

    const CaptureInfo& known = heritage.olderTrace_.info;
    CaptureInfo& info = builder_.trace().info;
    for (const auto& [name, symbol] : known.symbols)
        info.symbols[heritage(name)] = {heritage(symbol.file), symbol.line};
    for (const auto& [path, text] : known.sourceFiles) info.sourceFiles[heritage(path)] = heritage(text);
    for (const auto& [name, code] : known.code)
        info.code[heritage(name)] = {code.address, heritage(code.bytes), code.isArm};

    // What was sent for an event that is still to come.
    text_ = older.text_;
    secondText_ = older.secondText_;
    location_ = heritage(older.location_);
    frames_ = older.frames_;
    frameId_ = older.frameId_;
    image_ = heritage(older.image_);
    framesLeft_ = older.framesLeft_;
    for (const StackFrame& frame : older.inlined_) inlined_.push_back(heritage(frame));
}

}  // namespace zs::tracy::wire
