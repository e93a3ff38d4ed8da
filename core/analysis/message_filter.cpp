#include "core/analysis/message_filter.h"

#include "core/analysis/text_match.h"
#include "core/base/error.h"
#include "core/model/labels.h"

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
        result.hasSeverities = result.hasSeverities || message.severity != Severity::Info;
        if (hidden[raw(message.thread)] || !filter.range.contains(message.time) || message.severity < filter.least)
            continue;
        Verdict& verdict = verdicts[raw(message.text)];
        if (verdict == Verdict::Unknown) verdict = words(trace.strings[message.text]) ? Verdict::Pass : Verdict::Fail;
        const bool withArgs = filter.searchesArgs && !words.empty() && message.args != ArgsId::None;
        if (withArgs ? !words(std::string(trace.strings[message.text]) + " " + argsText(trace, message.args))
                     : verdict == Verdict::Fail)
            continue;
        ++colorCount;
        if (filter.colors.empty() || filter.colors.contains(message.color)) result.rows.push_back(index);
    }
    return result;
}

}  // namespace zs
