#include "core/analysis/message_filter.h"

#include "core/analysis/text_match.h"
#include "core/base/error.h"

namespace zs {

FilteredMessages filterMessages(const Trace& trace, const MessageFilter& filter, const std::stop_token& stop) {
    enum class Verdict : std::uint8_t { Unknown, Pass, Fail };
    const WordFilter words(filter.text);
    std::vector<Verdict> verdicts(trace.strings.size(), words.empty() ? Verdict::Pass : Verdict::Unknown);
    std::vector<bool> hidden(trace.tracks.size());
    for (const TrackId thread : filter.hiddenThreads) hidden[raw(thread)] = true;

    FilteredMessages result;
    for (MessageIndex index = 0; index < trace.messages.size(); ++index) {
        throwIfStopped(stop);
        const Message& message = trace.messages[index];
        std::uint64_t& colorCount = result.colorCounts[message.color];
        if (hidden[raw(message.thread)] || !filter.range.contains(message.time)) continue;
        Verdict& verdict = verdicts[raw(message.text)];
        if (verdict == Verdict::Unknown) verdict = words(trace.strings[message.text]) ? Verdict::Pass : Verdict::Fail;
        if (verdict == Verdict::Fail) continue;
        ++colorCount;
        if (filter.colors.empty() || filter.colors.contains(message.color)) result.rows.push_back(index);
    }
    return result;
}

}  // namespace zs
