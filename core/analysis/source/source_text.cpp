#include "core/analysis/source/source_text.h"

#include <absl/strings/str_replace.h>

#include "core/base/text.h"
#include "core/platform/file.h"
#include "core/platform/system.h"

namespace zs {
namespace {

std::string withSlashes(std::string_view path) { return absl::StrReplaceAll(std::string(path), {{"\\", "/"}}); }

std::vector<std::string> linesIn(std::string_view text) {
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    const char end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    std::vector<std::string> lines;
    while (!text.empty())
        repairUtf8(
            lines.emplace_back(absl::StrReplaceAll(std::string(takeUntil(text, end)), {{"\t", "    "}, {"\r", ""}})));
    return lines;
}

}  // namespace

std::vector<std::filesystem::path> candidatesFor(std::string_view path, const SourcePlaces& places) {
    const std::string plain = withSlashes(path);
    std::vector<std::filesystem::path> files;
    if (plain.empty() || plain.find('\0') != std::string::npos) return files;
    for (const auto& [from, to] : places.mappings) {
        if (!to.empty() && plain.starts_with(withSlashes(from)))
            files.push_back(absolutePath(to + "/" + plain.substr(from.size())).lexically_normal());
    }
    // Windows would send the user's credentials to the machine that such a path names.
    if (plain.starts_with("//") || plain.starts_with("/?")) return files;
    files.push_back(absolutePath(places.traceFile.parent_path() / plain).lexically_normal());
    return files;
}

bool isNewerThanTrace(const std::filesystem::path& file, const SourcePlaces& places) {
    const FileInfo trace = infoOf(places.traceFile);
    return trace.exists() && infoOf(file).modified > trace.modified;
}

SourceText findSource(const Trace& trace, std::string_view path, const SourcePlaces& places) {
    using enum SourceText::State;
    for (const auto& [name, text] : trace.info.sourceFiles) {
        if (trace.strings[name] == path) return {InTrace, linesIn(trace.strings[text])};
    }
    for (const std::filesystem::path& file : candidatesFor(path, places)) {
        const FileInfo info = infoOf(file);
        if (!info.isRegular()) continue;
        if (info.size > kMostSourceBytes) return {.state = TooLarge, .file = file};
        try {
            // No more than its stated size, which for the kernel's endless files is 0.
            std::string text(info.size, '\0');
            if (!text.empty()) text.resize(File::toRead(file).readAt(0, text));
            if (text.find('\0') != std::string::npos) return {.state = NotText, .file = file};
            return {OnDisk, linesIn(text), file, isNewerThanTrace(file, places)};
        } catch (const SystemError&) {
            continue;
        }
    }
    return {};
}

std::pair<std::string, std::string> mappingBetween(std::string_view path, const std::filesystem::path& file) {
    std::filesystem::path from = withSlashes(path);
    std::filesystem::path to = file;
    while (from.has_filename() && from.filename() == to.filename() && from.parent_path() != "/") {
        from = from.parent_path();
        to = to.parent_path();
    }
    return {from.generic_string(), to.generic_string()};
}

std::vector<std::string> editorCommand(std::string_view pattern, const std::filesystem::path& file,
                                       std::uint32_t line) {
    std::vector<std::string> words = wordsOfCommand(pattern);
    if (!words.empty() && pattern.find("{file}") == std::string_view::npos) words.emplace_back("{file}");
    for (std::size_t index = 1; index < words.size(); ++index)
        words[index] = absl::StrReplaceAll(
            words[index], {{"{file}", absolutePath(file).string()}, {"{line}", std::to_string(std::max(line, 1U))}});
    return words;
}

}  // namespace zs
