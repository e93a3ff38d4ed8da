// The method traces of Android's runtime: text that names threads and methods, and a record for each entry and exit.
// In a streamed one the names come between the records, and the text at the end.
#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/formats/common/events.h"

namespace zs::art {
namespace {

constexpr std::string_view kMagic = "SLOW";

class Importer {
public:
    Importer(BinaryReader& in, TraceBuilder& builder)
        : in_(in), builder_(builder), trace_(builder.trace()), process_(builder.addProcess({})) {}

    void readText() {
        while (const auto line = in_.input.line()) {
            if (*line == "*end") return;
            takeLine(*line);
        }
    }

    void readRecords(const std::stop_token& stop) {
        if (in_.bytes(kMagic.size()) != kMagic)
            throw Error("it is a method trace of Android's runtime whose records do not follow its text");
        const auto mark = in_.number<std::uint16_t>();
        const bool isStreamed = (mark & 0xF0) == 0xF0;
        const int version = mark & 0x0F;
        if (version < 1 || version > 3)
            throw Error(
                fmt::format("it is a method trace of Android's runtime of version {}, and Zonescope reads 1 to 3; "
                            "record it with --profiler-output-version 1",
                            version));
        const std::size_t headerSize = in_.number<std::uint16_t>();
        trace_.info.clockBase = std::min(timeFrom(1000 * static_cast<double>(in_.number<std::uint64_t>())), kTimeLimit);
        const std::size_t recordSize = version == 3 ? in_.number<std::uint16_t>() : version == 2 ? 10 : 9;
        in_.bytes(headerSize - std::min<std::size_t>(headerSize, version == 3 ? 18 : 16));
        while (in_.has(1)) {
            throwIfStopped(stop);
            const std::int64_t tid = version == 1 ? in_.number<std::uint8_t>() : in_.number<std::uint16_t>();
            if (tid == 0 && isStreamed) readNote();
            else readCall(tid, recordSize);
        }
    }

private:
    void takeLine(std::string_view line) {
        if (line.starts_with('*')) {
            section_ = line;
        } else if (section_ == "*threads") {
            const std::optional<std::int64_t> tid = parseWhole<std::int64_t>(takeUntil(line, '\t'));
            if (tid) nameThread(*tid, line);
        } else if (section_ == "*methods") {
            addMethod(line);
        } else if (const std::string_view key = takeUntil(line, '='); key == "pid") {
            trace_.processes[raw(process_)].pid.number = parseWhole<std::int64_t>(line).value_or(0);
        } else if (key == "data-file-overflow" && line == "true") {
            trace_.problems.report(problem::kLostEvents, std::nullopt, "the buffer was full, so the end is missing");
        } else if (key == "clock" && line == "thread-cpu") {
            trace_.problems.report(
                {"unknown_clock", translatable("Each thread's times are its own CPU time, so threads do not line up")},
                std::nullopt);
        }
    }

    void nameThread(std::int64_t tid, std::string_view name) {
        // The records hold only 16 bits of the id.
        Track& thread = trace_.tracks[raw(builder_.thread(process_, {tid & 0xFFFF}))];
        thread.name = builder_.internBytes(name, in_.input.offset());
        if (tid > 0xFFFF || thread.tid.number == 0) thread.tid.number = tid;
        thread.isMain = name == "main";
    }

    void addMethod(std::string_view line) {
        const std::string_view id = takeUntil(line, '\t');
        const std::string_view owner = takeUntil(line, '\t');
        const std::string name = fmt::format("{}.{}", owner, takeUntil(line, '\t'));
        const auto intern = [&](std::string_view text) { return builder_.internBytes(text, in_.input.offset()); };
        const StringId function = intern(name + std::string(takeUntil(line, '\t')));
        const StringId file = intern(takeUntil(line, '\t'));
        if (const auto number = parseWhole<std::uint32_t>(id.substr(id.starts_with("0x") ? 2 : 0), 16))
            methods_[*number] =
                builder_.site(Site{intern(name), function, file, parseWhole<std::uint32_t>(line).value_or(0)});
    }

    void readNote() {
        enum Kind : std::uint8_t { Method = 1, Thread, Summary };
        const auto kind = in_.number<std::uint8_t>();
        const std::int64_t tid = kind == Thread ? in_.number<std::uint16_t>() : 0;
        if (kind < Method || kind > Summary)
            return trace_.problems.report(problem::kMalformedRecord, in_.input.offset());
        std::string_view text = in_.bytes(kind == Summary ? in_.number<std::uint32_t>() : in_.number<std::uint16_t>());
        if (kind == Method) addMethod(takeUntil(text, '\n'));
        if (kind == Thread) nameThread(tid, text);
        while (kind == Summary && !text.empty()) takeLine(takeUntil(text, '\n'));
    }

    void readCall(std::int64_t tid, std::size_t recordSize) {
        constexpr std::size_t kWithBothClocks = 14;
        const std::uint64_t offset = in_.input.offset();
        const auto word = in_.number<std::uint32_t>();
        const Nanos first = Nanos{in_.number<std::uint32_t>()} * 1000;
        const bool hasBoth = recordSize >= kWithBothClocks;
        const Nanos time = hasBoth ? Nanos{in_.number<std::uint32_t>()} * 1000 : first;
        if (hasBoth) in_.bytes(recordSize - kWithBothClocks);
        const auto [method, isNew] = methods_.try_emplace(word & ~3U);
        if (isNew) method->second = builder_.site(builder_.intern(fmt::format("[method {:#x}]", word & ~3U)));
        if (hasBoth && (word & 3) == 0) builder_.addThreadTime(builder_.thread(process_, {tid}), {time, first});
        builder_.stage(builder_.thread(process_, {tid}),
                       {.kind = (word & 3) == 0 ? StagedEvent::Kind::Begin : StagedEvent::Kind::End,
                        .time = time,
                        .cpuTime = hasBoth ? first : kUnknownTime,
                        .facts = {.site = method->second},
                        .offset = offset});
    }

    BinaryReader& in_;
    TraceBuilder& builder_;
    Trace& trace_;
    ProcessId process_;
    std::string section_;
    BigMap<std::uint32_t, SiteId> methods_;
};

}  // namespace

Confidence recognises(std::string_view head) {
    return onlyIf(head.starts_with("*version\n") || (head.starts_with(kMagic) && head.size() > 5 && head[5] == '\0'),
                  Confidence::Certain);
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    const bool startsWithText = source.peek(1) == "*";
    BinaryReader in(source, options);
    Importer importer(in, builder);
    try {
        if (startsWithText) importer.readText();
        importer.readRecords(options.stop);
    } catch (const BinaryReader::CutOff&) {
        builder.trace().problems.report(problem::kCutOff, in.input.offset());
    }
    requireEvents(builder, "a method trace of Android's runtime");
}

}  // namespace zs::art
