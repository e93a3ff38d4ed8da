#include "core/analysis/source/code_costs.h"

#include <absl/strings/escaping.h>

#include <ranges>

#include "core/analysis/calls/stack_weights.h"
#include "core/analysis/source/disassembly.h"
#include "core/analysis/statistics.h"
#include "core/base/error.h"
#include "core/builder/function_names.h"
#include "core/platform/symbols.h"

namespace zs {
namespace {

using Line = std::pair<std::size_t, std::uint32_t>;

std::size_t numberOf(CodeCosts& costs, std::string_view path) {
    const auto number =
        static_cast<std::size_t>(std::ranges::find(costs.files, path, &CodeCosts::File::path) - costs.files.begin());
    if (number == costs.files.size()) costs.files.push_back({std::string(path)});
    return number;
}

/// A function's machine code, wherever it is to be had.
struct Body {
    Body(const Trace& trace, const StackFrame& frame, const SourcePlaces& places) {
        const auto known = trace.info.code.find(frame.function);
        if (known != trace.info.code.end()) {
            start = known->second.address;
            bytes = absl::HexStringToBytes(std::string(trace.strings[known->second.bytes]));
            isArm = known->second.isArm;
        }
        const std::string_view buildId = trace.strings[frame.buildId];
        for (const std::filesystem::path& file : candidatesFor(trace.strings[frame.image], places)) {
            if (!binary) binary = Binary::open(path = file, buildId);
        }
        if (!binary) return;
        const auto isNamedSo = [&](const Binary::Function& each) {
            return demangled(each.symbol, false) == trace.strings[frame.function] ||
                   demangled(each.symbol) == trace.strings[frame.function];
        };
        const std::uint64_t address = binary->addressOf(frame.address, countsFromModuleStart(trace));
        const Binary::Function* function = known == trace.info.code.end() ? binary->functionAt(address) : nullptr;
        if (function != nullptr) start = function->address - (address - frame.address);
        if (function != nullptr && buildId.empty() && !isNamedSo(*function)) function = nullptr;
        // Wherever a module is loaded, a function keeps its place in its page.
        for (const Binary::Function& each : binary->functions) {
            if (known != trace.info.code.end() && (each.address - start) % 4096 == 0 && isNamedSo(each))
                function = &each;
        }
        const std::string own = function != nullptr ? binary->bytesOf(*function) : "";
        if (function == nullptr || (!bytes.empty() && own != bytes)) {
            binary.reset();
            return;
        }
        inBinary = function->address;
        size = function->size;
        if (binary->machine != Binary::Machine::Other) bytes = own;
        isArm = binary->machine == Binary::Machine::Arm64;
    }

    std::uint64_t start = 0;  // as the frames count
    std::string bytes;
    bool isArm = false;
    std::filesystem::path path;
    std::unique_ptr<Binary> binary;  // null unless it has this very function
    std::uint64_t inBinary = 0;
    std::uint64_t size = 0;
};

class CodeTally {
public:
    CodeTally(const Trace& trace, const CodePlace& place, CodeCosts& costs)
        : trace_(trace), place_(place), costs_(costs) {}

    void add(const StackWeights& stacks, const SourcePlaces& places, const std::stop_token& stop) {
        if (const std::optional<StackFrame> host = hostOf(stacks, stop)) {
            costs_.host = host->function;
            costs_.module = host->image;
            body_.emplace(trace_, *host, places);
            costs_.isBinaryNewer =
                body_->binary && host->buildId == StringId::Empty && isNewerThanTrace(body_->path, places);
            listInstructions();
        }
        for (const auto& [stack, sum] : std::map<StackId, StackWeight>(stacks.begin(), stacks.end())) {
            throwIfStopped(stop);
            addStack(trace_.stacks.unwind(stack), sum.weight);
        }
        std::map<std::size_t, std::pair<CodeCosts::Cost, std::uint32_t>> hottest;
        for (const Line& line : ownLines_) {
            const CodeCosts::Cost cost = costs_.files[line.first].lines[line.second];
            auto& best = hottest[line.first];
            if (cost.total > best.first.total) best = {cost, line.second};
        }
        for (const auto& [file, best] : hottest) costs_.files[file].hottest = best.second;
    }

private:
    /// The frame with code of its own in which the function was seen most. It also finds the function's file.
    std::optional<StackFrame> hostOf(const StackWeights& stacks, const std::stop_token& stop) {
        std::map<StringId, std::pair<std::int64_t, StackFrame>> hosts;
        for (const auto& [stack, sum] : stacks) {
            throwIfStopped(stop);
            bool isInside = false;
            for (const StackFrame& frame : trace_.stacks.unwind(stack)) {
                isInside = isInside || frame.function == place_.function;
                if (frame.function == place_.function && place_.file == StringId::Empty) place_.file = frame.file;
                if (!isInside || frame.isInlined) continue;
                hosts[frame.function] = {addDurations(hosts[frame.function].first, sum.weight), frame};
                costs_.whole = addDurations(costs_.whole, sum.weight);
                break;
            }
        }
        if (place_.file != StringId::Empty) numberOf(costs_, trace_.strings[place_.file]);
        if (hosts.empty()) return std::nullopt;
        return std::ranges::max_element(hosts, {}, [](const auto& entry) { return entry.second.first; })->second.second;
    }

    /// Innermost first.
    const std::vector<Line>& linesAt(std::uint64_t offset) {
        const auto [entry, isNew] = lines_.try_emplace(offset);
        if (!isNew || !body_->binary || offset >= body_->size) return entry->second;
        const std::vector<Binary::Place> found = body_->binary->placesAt(body_->inBinary + offset);
        // The outermost file gets its number first.
        for (const auto& each : std::views::reverse(found))
            entry->second.insert(entry->second.begin(), {numberOf(costs_, each.file), each.line});
        return entry->second;
    }

    void listInstructions() {
        for (Decoded& decoded : disassemble(body_->bytes, 0, body_->isArm)) {
            const bool isElsewhere = decoded.target >= body_->bytes.size() && body_->binary;
            if (const Binary::Function* callee =
                    isElsewhere ? body_->binary->functionAt(body_->inBinary + decoded.target) : nullptr)
                decoded.text = decoded.text.substr(0, decoded.text.rfind(' ') + 1) + demangled(callee->symbol, false);
            costs_.instructions.push_back({decoded.address, std::move(decoded.text), linesAt(decoded.address)});
        }
    }

    void addStack(const std::vector<StackFrame>& frames, std::int64_t weight) {
        std::set<const CodeCosts::Cost*> charged;
        const auto charge = [&](CodeCosts::Cost& cost, bool isSelf) {
            if (isSelf) cost.self = addDurations(cost.self, weight);
            if (charged.insert(&cost).second) cost.total = addDurations(cost.total, weight);
        };
        const auto chargeLine = [&](const Line& line, bool isSelf, bool isOwn) {
            charge(costs_.files[line.first].lines[line.second], isSelf);
            if (isOwn) ownLines_.insert(line);
        };
        // A frame with code of its own, and those before it that were inlined into it.
        for (std::size_t first = 0, last = 0; first < frames.size(); first = ++last) {
            while (last + 1 < frames.size() && frames[last].isInlined) ++last;
            const std::span group(&frames[first], last + 1 - first);
            const bool hasFunction = std::ranges::count(group, place_.function, &StackFrame::function) > 0;
            std::vector<Line> stated;
            for (const StackFrame& frame : group) {
                if (frame.line == 0 || frame.file == StringId::Empty || !(hasFunction || frame.file == place_.file))
                    continue;
                chargeLine(stated.emplace_back(numberOf(costs_, trace_.strings[frame.file]), frame.line),
                           &frame == frames.data(), hasFunction);
            }
            if (!hasFunction || !body_ || frames[last].function != costs_.host) continue;
            // A caller's address is where the call returns to.
            const std::uint64_t offset = frames[last].address - body_->start - (first > 0 ? 1 : 0);
            for (const Line& line : stated.empty() ? linesAt(offset) : std::vector<Line>())
                chargeLine(line, first == 0 && line == linesAt(offset).front(), true);
            if (offset >= body_->bytes.size() || costs_.instructions.empty()) continue;
            CodeCosts::Instruction& instruction =
                std::ranges::upper_bound(costs_.instructions, offset, {}, &CodeCosts::Instruction::offset)[-1];
            charge(instruction.cost, first == 0);
            if (!stated.empty()) instruction.places = stated;
        }
    }

    const Trace& trace_;
    CodePlace place_;
    CodeCosts& costs_;
    std::optional<Body> body_;
    std::map<std::uint64_t, std::vector<Line>> lines_;
    std::set<Line> ownLines_;
};

void addZoneCosts(const Trace& trace, const CallTreeQuery& query, CodePlace place, CodeCosts& costs,
                  const std::stop_token& stop) {
    const Statistics statistics = computeStatistics(trace, query.range, SiteKind::Cpu, stop, query.hidden);
    const auto isSubject = [&](const Site& site) {
        return site.name == place.function || site.function == place.function;
    };
    for (const SiteFigures& row : statistics.sites) {
        if (const Site& site = trace.site(row.site); place.file == StringId::Empty && isSubject(site))
            place = {place.function, site.file, site.line};
    }
    if (place.file == StringId::Empty) return;
    CodeCosts::File& file = costs.files.emplace_back(
        CodeCosts::File{.path = std::string(trace.strings[place.file]), .hottest = place.line});
    for (const SiteFigures& row : statistics.sites) {
        const Site& site = trace.site(row.site);
        if (site.file != place.file || site.line == 0) continue;
        CodeCosts::Cost& cost = file.lines[site.line];
        cost = {addDurations(cost.self, row.self), addDurations(cost.total, row.total)};
        costs.whole = std::max(costs.whole, cost.total);
    }
}

}  // namespace

CallTreeQuery usualQueryFor(const Trace& trace, StringId function) {
    const std::optional<SampleSetId> set = trace.mainSamples();
    const bool isSampled = set && std::ranges::count(trace.stacks.frames(), function, &CodeFrame::function) > 0;
    return isSampled ? CallTreeQuery{.source = CallSource::Samples, .set = *set} : CallTreeQuery();
}

CodeCosts codeCosts(const Trace& trace, const CallTreeQuery& query, const CodePlace& place, const SourcePlaces& places,
                    const std::stop_token& stop) {
    CodeCosts costs;
    if (query.isOfStacks()) {
        costs.unit = measureOf(trace, query).unit;
        StackWeights all;
        forEachThreadsStacks(trace, query, stop, [&](TrackId, const StackWeights& weights) {
            for (const auto& [stack, sum] : weights) all[stack].weight = addDurations(all[stack].weight, sum.weight);
        });
        CodeTally(trace, place, costs).add(all, places, stop);
    } else {
        addZoneCosts(trace, query, place, costs, stop);
    }
    if (const auto symbol = trace.info.symbols.find(place.function);
        symbol != trace.info.symbols.end() && costs.files.empty())
        costs.files.push_back(
            {.path = std::string(trace.strings[symbol->second.file]), .hottest = symbol->second.line});
    return costs;
}

}  // namespace zs
