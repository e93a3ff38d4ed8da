#include "core/formats/tracy/wire/messages.h"

namespace zs::tracy::wire {

void Messages::take(const Event& event) {
    constexpr std::uint32_t kWhite = 0xFFFFFF;  // which Tracy cannot tell from no colour
    Awaited message{{.time = event.time, .thread = threads_.currentTrack()}, event[Field::Name]};
    if (event.has(Field::Name)) names_.questions.ask(Query::String, event[Field::Name]);
    else message.text = names_.intern(names_.takeText());
    if (event.has(Field::Color) && event[Field::Color] != kWhite)
        message.color = Color::fromRgb(event.as<std::uint32_t>(Field::Color));
    if (event.has(Field::Meta)) {
        message.fromProfiler = (event[Field::Meta] & 0xF) != 0;
        message.severity = std::min(static_cast<Severity>(event[Field::Meta] >> 4), Severity::Fatal);
    }
    lookout_.noteMessage(message, message.address);
    threads_.takeStack(event, [this, message](StackId stack) {
        Awaited whole = message;
        whole.stack = stack;
        order_.push(whole);
    });
}

Message Messages::withText(Awaited message) const {
    if (message.address != 0) message.text = names_.textAt(message.address, true).value();
    return message;
}

void Messages::Settled::push(const Awaited& message) const {
    if (raw(message.thread) >= own.byTrack_.size()) own.byTrack_.resize(raw(message.thread) + 1);
    own.byTrack_[raw(message.thread)].push(static_cast<MessageIndex>(size()));
    own.table_.push(own.withText(message));
}

void Messages::Settled::truncate(std::size_t size) const {
    own.table_.truncate(size);
    for (Column<MessageIndex>& listed : own.byTrack_)
        listed.truncate(partitionPoint<std::size_t>(0, listed.size(), [&](std::size_t i) { return listed[i] < size; }));
}

std::size_t Messages::settle(Nanos horizon) {
    return order_.settle(Settled{*this}, [&](const Awaited& message) {
        return message.time < horizon && names_.textAt(message.address, false);
    });
}

void Messages::addTo(Snapshot& snapshot) const {
    snapshot.trace.messages.fork(table_);
    if (!table_.empty()) snapshot.builder.cover(table_[0].time, table_.back().time);
    for (std::size_t track = 0; track < byTrack_.size(); ++track)
        snapshot.trace.tracks[track].messages = byTrack_[track].fork();
    for (const Awaited& message : order_.waiting()) snapshot.builder.addMessage(withText(message));
}

}  // namespace zs::tracy::wire
