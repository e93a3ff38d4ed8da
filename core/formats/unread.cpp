#include "core/formats/unread.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <array>
#include <functional>

namespace zs {
namespace {

struct Unread {
    const char* title;
    RE2 start;
    RE2 name;
    const char* command;
};

void refuseIf(const std::function<bool(const Unread&)>& matches) {
    constexpr const char* kNever = "[^\\x00-\\xFF]";
    const auto bytes = [](const char* pattern) { return RE2(pattern, RE2::Latin1); };
    static const std::array<Unread, 9> kAll{{
        {"perf's own recording", bytes("^(PERFILE2|2ELIFREP|PERFFILE)"), bytes(kNever),
         "perf script -i perf.data > out.txt`, or if it is from Android `simpleperf report-sample --protobuf "
         "--show-callchain -i perf.data -o out.trace"},
        {"a report of Nsight Systems", bytes("^NVIDIA Tegra Profiler Report"), bytes(R"(\.(nsys-rep|qdrep)$)"),
         "nsys export --type sqlite -o out.sqlite FILE"},
        {"a log of Event Tracing for Windows", bytes(R"((?s)^\x00..\x00.{68}\x02\x00[\x01\x02]\xC0)"),
         bytes(R"((?i)\.etl$)"), "samply import FILE --save-only -o out.json.gz"},
        {"a Java Flight Recording", bytes(R"(^FLR\x00)"), bytes(kNever), "jfrconv -o collapsed FILE out.folded"},
        {"an execution trace of Go", bytes(R"(^go 1\.\d+ trace\x00)"), bytes(kNever),
         "go tool trace -pprof=sched FILE > out.pprof"},
        {"trace-cmd's own recording", bytes(R"(^\x17\x08Dtracing)"), bytes(kNever),
         "trace-cmd report -i FILE > out.systrace"},
        {"a recording of Instruments", bytes(kNever), bytes(R"((^|[/\\])form\.template$)"),
         "xctrace export --input FILE --xpath '//table[@schema=\"time-profile\"]' | inferno-collapse-xctrace > "
         "out.folded"},
        {"a trace in the Common Trace Format",
         bytes(
             R"(^(/\* CTF 1|\x57\x1D\xD1\x75|\x75\xD1\x1D\x57|\xC1\x1F\xFC\xC1|\xC1\xFC\x1F\xC1|\x1E\s*\{[^}]*"preamble"))"),
         bytes(kNever), "ctf2ctf FOLDER > out.json"},
        {"packed with 7-Zip, RAR, xz or bzip2", bytes(R"(^(7z\xBC\xAF|Rar!\x1A|\xFD7zXZ|BZh[1-9]1AY&SY))"),
         bytes(kNever), "7z x FILE"},
    }};
    for (const Unread& format : kAll) {
        if (matches(format))
            throw UnreadFormat(fmt::format("it is {}, which Zonescope does not read; convert it with `{}`",
                                           format.title, format.command));
    }
}

}  // namespace

void refuseByContent(std::string_view head) {
    refuseIf([&](const Unread& format) {
        return RE2::PartialMatch(re2::StringPiece(head.data(), head.size()), format.start);
    });
}

void refuseByName(std::string_view name) {
    refuseIf([&](const Unread& format) { return RE2::PartialMatch(std::string(name), format.name); });
}

}  // namespace zs
