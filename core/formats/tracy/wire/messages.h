#pragma once

#include "core/formats/tracy/wire/threads.h"

namespace zs::tracy::wire {

class Messages {
public:
    Messages(Names& names, Threads& threads, Lookout& lookout) : names_(names), threads_(threads), lookout_(lookout) {}

    void take(const Event& event);
    std::size_t settle(Nanos horizon);
    void addTo(Snapshot& snapshot) const;

private:
    struct Awaited : Message {
        std::uint64_t address = 0;  ///< Of its text, if that was not sent with it.
    };
    /// The store for Reordered.
    struct Settled {
        [[nodiscard]] std::size_t size() const { return own.table_.size(); }
        Awaited operator[](std::size_t index) const { return {own.table_[index]}; }
        void push(const Awaited& message) const;
        void truncate(std::size_t size) const;

        Messages& own;
    };

    [[nodiscard]] Message withText(Awaited message) const;

    Names& names_;
    Threads& threads_;
    Lookout& lookout_;
    Reordered<Awaited, &Message::time> order_;
    Table<Message> table_;
    std::vector<Column<MessageIndex>> byTrack_;
};

}  // namespace zs::tracy::wire
