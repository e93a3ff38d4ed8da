// The text of `perf script`: a line for each sample, and under it a line for each frame, innermost first.
#include <absl/strings/str_split.h>

#include "core/base/hash.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/formats/common/events.h"

namespace zs::perf {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::string_view kBlanks = " \t";  // simpleperf's scripts write the same text with tabs

/// `name pid/tid [core] time: period event: rest`
struct Header {
    std::string_view name;
    std::optional<std::int64_t> pid;
    std::int64_t tid = 0;
    Nanos time = 0;
    std::optional<std::int64_t> period;
    std::string_view event;
    std::string_view rest;
    std::optional<std::uint16_t> cpu;
};

std::string_view takeLastWord(std::string_view& text) {
    const std::size_t start = text.find_last_of(kBlanks) + 1;
    const std::string_view word = text.substr(start);
    text = trimmed(text.substr(0, start));
    return word;
}

/// A thread's name may hold anything, so the fields are found from the time backwards.
std::optional<Header> headerWithTimeAt(std::string_view line, std::size_t colon) {
    std::string_view before = line.substr(0, colon);
    const std::string_view seconds = takeLastWord(before);
    const std::optional<Nanos> time = seconds.find('.') != kNone ? parseScaledDecimal(seconds, 9) : std::nullopt;
    std::string_view ids = takeLastWord(before);
    const std::string_view core = ids.starts_with('[') ? std::exchange(ids, takeLastWord(before)).substr(1) : "";
    const std::size_t slash = ids.find('/');
    const auto tid = parseWhole<std::int64_t>(ids.substr(slash + 1));
    if (!time || !tid) return std::nullopt;
    Header header{before, slash == kNone ? std::nullopt : parseWhole<std::int64_t>(ids.substr(0, slash)), *tid, *time};
    header.cpu = parseWhole<std::uint16_t>(core.substr(0, core.find(']')));
    header.rest = trimmed(line.substr(colon + 1));
    const auto word = [&] { return header.rest.substr(0, header.rest.find_first_of(kBlanks)); };
    const auto pass = [&] { header.rest = trimmed(header.rest.substr(word().size())); };
    const std::string_view whole = header.rest;
    header.period = parseWhole<std::int64_t>(word());
    if (header.period) pass();
    if (word().ends_with(':')) {
        header.event = word().substr(0, word().size() - 1);
        pass();
    } else if (!header.rest.empty() && !parseWhole<std::uint64_t>(word(), 16)) {
        header.period.reset();  // it was an address
        header.rest = whole;
    }
    return header;
}

std::optional<Header> parseHeader(std::string_view line) {
    constexpr std::size_t kLatest = 120;
    for (std::size_t colon = line.find(':'); colon < kLatest; colon = line.find(':', colon + 1)) {
        if (const std::optional<Header> header = headerWithTimeAt(line, colon)) return header;
    }
    return std::nullopt;
}

class Importer {
public:
    explicit Importer(TraceBuilder& builder) : builder_(builder), trace_(builder.trace()) {}

    void take(std::string_view line, std::uint64_t offset) {
        offset_ = offset;
        if (line.starts_with('\t') && sample_) return addFrame(line);
        if (trimmed(line).empty()) return endSample();
        if (const std::optional<Header> header = line.starts_with('#') ? std::nullopt : parseHeader(line))
            return begin(*header);
        if (line.starts_with('#')) return addProperty(line.substr(1));
        if (sample_ && line.starts_with(' ')) return addFrame(line);
        trace_.problems.report(problem::kMalformedRecord, offset, "a line that is no sample and no frame");
    }

    /// A last line with no end was cut if it lacks the module that all frames so far had. It costs its sample.
    void takeUnended(std::string_view line, std::uint64_t offset) {
        if (trimmed(line).empty() || trimmed(line).ends_with(')') || allEndInModules_ != true)
            return take(line, offset);
        trace_.problems.report(problem::kCutOff, offset);
        if (line.starts_with('\t')) sample_.reset();
    }

    void endSample() {
        if (!sample_) return;
        const Pending sample = *std::exchange(sample_, std::nullopt);
        if (frames_.empty() && !tracepointText_.empty())
            return addInstant(builder_, sample.thread, sample.time, builder_.internBytes(tracepointText_, offset_));
        StackId stack = StackId::None;
        for (; !frames_.empty(); frames_.pop_back()) stack = trace_.stacks.push(stack, frames_.back());
        const auto [set, isNew] = sets_.try_emplace(event_);
        if (isNew) set->second = builder_.sampleSet(setOfPerfEvent(event_));
        const bool isTime = trace_.sampleSet(set->second).unit == SampleUnit::Nanoseconds;
        // With no event named, the period may be of anything.
        addSample(builder_, sample.thread, set->second,
                  {sample.time, stack, event_.empty() ? 0 : sample.period.value_or(isTime ? 0 : 1), sample.cpu});
    }

private:
    struct Pending {
        TrackId thread{};
        Nanos time = 0;
        std::optional<std::int64_t> period;
        std::optional<std::uint16_t> cpu;
    };

    void begin(const Header& header) {
        endSample();
        if (header.rest.starts_with("PERF_RECORD_"))
            return trace_.problems.report(
                header.rest.starts_with("PERF_RECORD_LOST") ? problem::kLostEvents : problem::kUnsupported, offset_,
                "PERF_RECORD lines");
        const ProcessId process = builder_.process({header.pid.value_or(-1)});
        const TrackId thread = builder_.thread(process, {header.tid});
        const StringId name = trace_.tracks[raw(thread)].name = builder_.internBytes(header.name, offset_);
        Process& own = trace_.processes[raw(process)];
        own.isReal = header.pid.has_value();
        if (!header.pid) own.name = builder_.intern("Threads");
        else if (header.pid == header.tid || own.name == StringId::Empty) own.name = name;
        sample_ = {thread, header.time, header.period, header.cpu};
        event_ = header.event;
        tracepointText_.clear();
        const bool endsInFrame =
            parseWhole<std::uint64_t>(header.rest.substr(0, header.rest.find_first_of(kBlanks)), 16).has_value();
        if (endsInFrame) addFrame(header.rest);
        else if (!header.rest.empty()) tracepointText_ = fmt::format("{}: {}", header.event, header.rest);
        if (!tracepointText_.empty()) allEndInModules_ = false;
    }

    void addFrame(std::string_view line) {
        line = trimmed(line);
        allEndInModules_ = allEndInModules_.value_or(true) && line.ends_with(')');
        const std::uint64_t hash = hashText(line);
        if (const auto known = known_.find(hash); known != known_.end()) return frames_.push_back(known->second);
        const std::size_t space = line.find_first_of(kBlanks);
        if (const auto address = parseWhole<std::uint64_t>(line.substr(0, space), 16))
            return frames_.push_back(known_[hash] = trace_.stacks.frameOf(
                                         frameOf(*address, trimmed(line.substr(std::min(space, line.size()))))));
        if (frames_.empty())
            return trace_.problems.report(problem::kMalformedRecord, offset_, "a frame with no address");
        // `-F +srcline` puts `file:line` under each frame, or the module and the address if it knows none.
        const bool isInlined = line.ends_with(" (inlined)");
        line = line.substr(0, line.find(" ("));
        const std::size_t colon = line.rfind(':');
        StackFrame frame = trace_.stacks.frame(frames_.back());
        frame.line = colon == kNone ? 0 : parseWhole<std::uint32_t>(line.substr(colon + 1)).value_or(0);
        frame.file = frame.line == 0 ? StringId::Empty : builder_.internBytes(line.substr(0, colon), offset_);
        frame.isInlined = frame.isInlined || isInlined;
        frames_.back() = trace_.stacks.frameOf(frame);
    }

    /// `text` is `symbol+0x1f (module)`, and both may hold spaces and brackets.
    StackFrame frameOf(std::uint64_t address, std::string_view text) {
        std::size_t open = text.size();
        for (int depth = 0; text.ends_with(')') && open > 0 && (depth > 0 || open == text.size());) {
            --open;
            depth += text[open] == ')' ? 1 : text[open] == '(' ? -1 : 0;
        }
        const bool hasModule = open < text.size() && text[open] == '(' && (open == 0 || text[open - 1] == ' ');
        const std::string_view module = hasModule ? text.substr(open + 1, text.size() - open - 2) : "";
        std::string_view symbol = hasModule ? trimmed(text.substr(0, open)) : text;
        const std::size_t plus = symbol.rfind("+0x");
        const std::uint64_t inside =
            parseWhole<std::uint64_t>(plus == kNone ? "" : symbol.substr(plus + 3), 16).value_or(UINT64_MAX);
        if (inside != UINT64_MAX) symbol = symbol.substr(0, plus);

        StackFrame frame{
            .inKernel = address >= 0xFFFF'0000'0000'0000, .isInlined = module == "inlined", .address = address};
        if (!frame.isInlined && module != "[unknown]") frame.image = builder_.internBytes(module, offset_);
        const bool isNamed = !symbol.empty() && symbol != "[unknown]";
        frame.function =
            isNamed ? builder_.internBytes(symbol, offset_)
                    : builder_.intern(frame.image == StringId::Empty ? "[unknown]"
                                                                     : bareName(trace_.strings[frame.image], address));
        // Each process has a function at another address, so all are counted from where it was first seen.
        // A namesake starts at another place in its page.
        if (inside != UINT64_MAX && isNamed && !frame.isInlined) {
            const std::uint64_t start =
                trace_.info.code.try_emplace(frame.function, MachineCode{address - inside}).first->second.address;
            if ((start + inside - address) % 4096 == 0) frame.address = start + inside;
        }
        return frame;
    }

    void addProperty(std::string_view line) {
        const std::pair<std::string, std::string> parts = absl::StrSplit(std::string(line), absl::MaxSplits(':', 1));
        const std::string_view name = trimmed(parts.first);
        for (const char* wanted :
             {"captured on", "hostname", "os release", "perf version", "arch", "cpudesc", "cmdline"}) {
            if (name == wanted && trace_.info.properties.size() < 100)
                trace_.info.properties.push_back(
                    {wanted, std::string(trace_.strings[builder_.internBytes(trimmed(parts.second), offset_)])});
        }
    }

    TraceBuilder& builder_;
    Trace& trace_;
    std::uint64_t offset_ = 0;
    std::optional<Pending> sample_;
    std::optional<bool> allEndInModules_;
    std::string event_;
    std::string tracepointText_;
    std::vector<FrameId> frames_;
    BigMap<std::uint64_t, FrameId> known_;  // by a hash of the line
    std::map<std::string, SampleSetId> sets_;
};

}  // namespace

Confidence recognises(std::string_view head) {
    const std::vector<std::string_view> lines = linesOf(head);
    if (lines.size() > 1 && lines[0].starts_with("# ========") && lines[1].starts_with("# captured on"))
        return Confidence::Likely;
    // perf's own warnings may come first. ftrace's text is much alike, but joins the name and the id with a dash.
    int others = 0;
    for (const std::string_view line : lines) {
        if (line.starts_with('#')) continue;
        if (const std::optional<Header> header = parseHeader(line))
            return onlyIf(header->tid >= -1 && header->name.find('"') == kNone, Confidence::Likely);
        if (++others > 4) break;
    }
    return Confidence::None;
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    Importer importer(builder);
    forEachLine(source, options, [&](std::string_view line, std::uint64_t offset) {
        if (offset + line.size() == source.position()) importer.takeUnended(line, offset);
        else importer.take(line, offset);
    });
    importer.endSample();
    requireEvents(builder, "the text of perf script");
}

}  // namespace zs::perf
