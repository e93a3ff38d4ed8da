// core/formats/tracy names the fields. The counts and totals that it skips are filled in too, as Tracy does.
#include "tests/bench/demo/tracy_writer.h"

#include <fmt/core.h>

#include <bit>
#include <ranges>
#include <utility>

#include "tests/support/tracy_file.h"

namespace zs::demo {
namespace {

using test::TracyBytes;

/// Numbers things from 1 as they are first met, since 0 stands for none.
template <class Item>
class Numbering {
public:
    std::int64_t operator()(const Item& item) {
        const auto [entry, isNew] = numbers_.try_emplace(item, size() + 1);
        if (isNew) items_.push_back(item);
        return entry->second;
    }
    [[nodiscard]] const std::vector<Item>& items() const { return items_; }
    [[nodiscard]] std::int64_t size() const { return std::ssize(items_); }

private:
    std::map<Item, std::int64_t> numbers_;
    std::vector<Item> items_;
};

/// Gives each time of a series as the difference from the one before.
class Deltas {
public:
    Nanos operator()(Nanos time) { return time - std::exchange(last_, time); }

private:
    Nanos last_ = 0;
};

struct ZoneCounts {
    std::int64_t all = 0;
    std::int64_t parents = 0;
    std::map<std::int64_t, std::int64_t> bySite;

    void add(std::int64_t site, bool isParent) {
        ++all;
        parents += isParent ? 1 : 0;
        ++bySite[site];
    }
};

std::uint32_t bgrOf(std::uint32_t rgb) { return (rgb & 0xFF) << 16 | (rgb & 0xFF00) | rgb >> 16; }
std::int64_t bitsOf(double value) { return std::bit_cast<std::int64_t>(value); }
/// For the number of a string, a site or a function.
std::int64_t addressOf(std::int64_t number) { return 0x40'0000 + number * 0x100; }
/// In the file's tables of threads, which start with an empty entry.
std::int64_t entryOf(std::size_t thread) { return static_cast<std::int64_t>(thread) + 1; }

class Writer {
public:
    explicit Writer(const Recording& recording) : recording_(recording) {}

    /// Strings and sites come early in the file, but are known only once all that uses them is written.
    std::string body() {
        putLock();
        putMessages();
        putThreads();
        putGpu();
        putPlots();
        putMemory();
        putStacks();
        out_.put(1);
        putStringReference(recording_.about);
        out_.zeros(4 + 8);  // frame images
        putRuns();
        putCores();
        putSymbols();
        const std::string events = std::exchange(out_.text, {});
        putSites();
        const std::string sites = std::exchange(out_.text, {});
        putHeader();
        putStrings();
        return out_.text + sites + events;
    }

private:
    std::int64_t string(std::string_view text) { return text.empty() ? 0 : strings_(std::string(text)); }
    void putStringReference(std::string_view text) {
        constexpr int kPresent = 2;
        out_.put(addressOf(string(text))).put(kPresent, 1);
    }
    [[nodiscard]] std::vector<std::size_t> profiledThreads() const {
        std::vector<std::size_t> threads;
        for (std::size_t index = 0; index < recording_.threads.size(); ++index) {
            if (recording_.isProfiled(recording_.threads[index])) threads.push_back(index);
        }
        return threads;
    }

    void putHeader() {
        constexpr int kX64 = 2;
        const std::string name(recording_.program.name);
        out_.text = "tracy";
        out_.put(0, 1).put(14, 1).put(0, 1);
        out_.put(1).put(bitsOf(1)).put(recording_.end).put(0).put(recording_.program.pid).put(kSamplingPeriod);
        out_.put(kX64, 1).zeros(4 + 12 + 1).string(name + " @ simulation").string(name).zeros(16);
        out_.string(fmt::format("OS: Linux (simulated)\nCPU cores: {}\n", kCores));
        out_.put(1).put(0, 4).put(1).put(0, 4).put(kCores);  // one package of one die
        for (int core = 0; core < kCores; ++core) out_.put(core, 4).put(1).put(core, 4);
        out_.zeros(28);  // no crash

        // The first two frames are the profiler's own start, and the time until the first mark.
        std::vector<Nanos> starts{0, recording_.threads.front().runs.front().ready};
        starts.insert(starts.end(), recording_.frameMarks.begin(), recording_.frameMarks.end());
        out_.put(1).put(0).put(1, 1).put(std::ssize(starts));
        Deltas delta;
        for (const Nanos start : starts) out_.put(delta(start)).put(-1, 4);
        out_.zeros(16);  // sections
    }

    void putStrings() {
        const std::vector<Thread>& threads = recording_.threads;
        TracyBytes names;
        names.put(std::ssize(profiledThreads()));
        for (const std::size_t index : profiledThreads())
            names.put(threads[index].tid).put(string(threads[index].name));
        names.put(std::ssize(threads));
        for (const Thread& thread : threads)
            names.put(thread.tid).put(string(thread.process.name)).put(string(thread.name));

        out_.put(strings_.size());
        for (const std::string& text : strings_.items()) out_.put(string(text)).string(text);
        out_.put(strings_.size());
        for (std::int64_t number = 1; number <= strings_.size(); ++number) out_.put(addressOf(number)).put(number);
        out_.text += names.text;
        for (int table = 0; table < 2; ++table) {  // the program's threads, and the system's
            out_.put(std::ssize(threads) + 1).put(0);
            for (const Thread& thread : threads) out_.put(thread.tid);
        }
    }

    void putSites() {
        out_.put(sites_.size());
        for (const Place& place : sites_.items()) {
            out_.put(addressOf(sites_(place)));
            for (const std::string_view text : {place.name, place.function, place.file.path}) putStringReference(text);
            out_.put(place.line, 4).put(bgrOf(place.file.rgb), 4);
        }
        out_.put(sites_.size() + 1).put(0);
        for (std::int64_t number = 1; number <= sites_.size(); ++number) out_.put(addressOf(number));
        out_.put(0);  // none is made at run time
        for (const ZoneCounts* counts : {&cpuCounts_, &gpuCounts_}) {
            out_.put(std::ssize(counts->bySite));
            for (const auto& [site, count] : counts->bySite) out_.put(site, 2).put(count);
        }
    }

    void putLock() {
        Numbering<std::size_t> users;
        for (const LockEvent& event : recording_.lockEvents) users(event.thread);
        out_.put(1).put(0, 4).put(string(recording_.lock.name), 3).put(sites_(recording_.lock), 2);
        out_.put(0, 1).put(1, 1).put(0).put(recording_.end).put(users.size());
        for (const std::size_t thread : users.items()) out_.put(recording_.threads[thread].tid);
        out_.put(std::ssize(recording_.lockEvents));
        Deltas delta;
        for (const LockEvent& event : recording_.lockEvents)
            out_.put(delta(event.time)).put(0, 2).put(users(event.thread) - 1, 1).put(std::int64_t(event.action), 1);
    }

    /// A message's time is also the handle by which its thread lists it.
    void putMessages() {
        out_.put(std::ssize(recording_.messages));
        Deltas delta;
        for (const Message& message : recording_.messages) {
            out_.put(message.time).put(delta(message.time));
            putStringReference(message.text);
            out_.put(0xFF00'0000 | bgrOf(message.rgb.value_or(0xFFFFFF)), 4).zeros(3 + 1);
            out_.put(std::int64_t(message.severity), 1);
        }
    }

    void putZones(TracyBytes& out, const std::vector<Zone>& zones, Deltas& delta) {
        out.put(std::ssize(zones), 4);
        for (const Zone& zone : zones) {
            cpuCounts_.add(sites_(zone.place), !zone.children.empty());
            out.put(sites_(zone.place), 2).put(delta(zone.time.start));
            out.put(zone.text.empty() ? 0 : zoneTexts_(zone.text), 4);
            putZones(out, zone.children, delta);
            out.put(delta(zone.time.end));
        }
    }

    void putSamples(TracyBytes& out, auto&& samples) {
        out.put(std::ranges::distance(samples));
        Deltas delta;
        for (const Sample& sample : samples) out.put(delta(sample.time)).put(stacks_(sample.stack), 3);
    }

    void putThreads() {
        TracyBytes threads;
        for (const std::size_t index : profiledThreads()) {
            const Thread& thread = recording_.threads[index];
            const std::int64_t zonesBefore = cpuCounts_.all;
            TracyBytes zones;
            Deltas delta;
            putZones(zones, thread.zones, delta);
            threads.put(thread.tid).put(cpuCounts_.all - zonesBefore).zeros(8 + 1 + 4).text += zones.text;
            threads.put(std::ranges::count(recording_.messages, index, &Message::thread));
            for (const Message& message : recording_.messages) {
                if (message.thread == index) threads.put(message.time);
            }
            putSamples(threads, thread.samples | std::views::filter(&Sample::isWait));
            putSamples(threads, thread.samples);
        }
        out_.put(zoneTexts_.size() + 1).zeros(12);
        for (const std::string& text : zoneTexts_.items()) out_.zeros(3).put(string(text), 3).zeros(6);
        out_.put(cpuCounts_.all).put(cpuCounts_.parents).put(std::ssize(profiledThreads())).text += threads.text;
    }

    void putGpuZones(TracyBytes& out, const std::vector<GpuZone>& zones, Deltas& cpu, Deltas& gpu) {
        out.put(std::ssize(zones));
        for (const GpuZone& zone : zones) {
            gpuCounts_.add(sites_(zone.place), !zone.children.empty());
            out.put(cpu(zone.issued.start)).put(gpu(zone.ran.start)).put(sites_(zone.place), 2);
            out.zeros(3).put(entryOf(recording_.gpuThread), 2);
            putGpuZones(out, zone.children, cpu, gpu);
            out.put(cpu(zone.issued.end)).put(gpu(zone.ran.end)).zeros(2);
        }
    }

    void putGpu() {
        constexpr int kVulkan = 2;
        TracyBytes zones;
        Deltas cpu;
        Deltas gpu;
        putGpuZones(zones, recording_.gpuZones, cpu, gpu);
        out_.put(gpuCounts_.all).put(gpuCounts_.parents).put(1);
        out_.put(0).put(1, 1).put(gpuCounts_.all).put(std::bit_cast<std::int32_t>(1.0F), 4).put(kVulkan, 1);
        out_.put(string("Graphics queue"), 3).zeros(16).put(1).put(recording_.threads[recording_.gpuThread].tid);
        out_.text += zones.text;
        out_.put(0);  // notes
    }

    void putPlots() {
        out_.put(std::ssize(recording_.plots));
        for (const auto& [name, points] : recording_.plots) {
            const auto [least, most] = std::ranges::minmax(points, {}, &PlotPoint::value);
            double sum = 0;
            for (const PlotPoint& point : points) sum += point.value;
            out_.zeros(3).put(1, 1).put(0, 4).put(addressOf(string(name)));  // plain numbers, filled
            out_.put(bitsOf(least.value)).put(bitsOf(most.value)).put(bitsOf(sum)).put(std::ssize(points));
            Deltas delta;
            for (const PlotPoint& point : points) out_.put(delta(point.time)).put(bitsOf(point.value));
        }
    }

    void putMemory() {
        std::int64_t total = 0;
        for (const auto& pool : recording_.pools) total += std::ssize(pool.second);
        out_.put(std::ssize(recording_.pools)).put(total);
        std::int64_t address = 0x7F00'0000'0000;
        for (const auto& [name, allocations] : recording_.pools) {
            const std::int64_t handle = name.empty() ? 0 : addressOf(string(name));
            const std::int64_t live = std::ranges::count(allocations, std::optional<Nanos>(), &Allocation::freed);
            out_.put(handle).put(std::ssize(allocations)).put(live).put(std::ssize(allocations) - live);
            const std::int64_t lowest = address;
            std::int64_t inUse = 0;
            Deltas delta;
            for (const Allocation& block : allocations) {
                out_.put(address).put(block.bytes).put(stacks_(block.stack), 3).zeros(3).put(delta(block.time));
                out_.put(block.freed ? *block.freed - block.time : -1);
                out_.put(entryOf(block.thread), 2).put(block.freed ? entryOf(block.thread) : 0, 2);
                address += block.bytes;
                inUse += block.freed ? 0 : block.bytes;
            }
            out_.put(address).put(lowest).put(inUse).put(handle);
        }
    }

    void putStacks() {
        out_.put(stacks_.size());
        for (const Stack& stack : stacks_.items()) {
            out_.put(std::ssize(stack), 2);
            for (const Place& place : stack | std::views::reverse) out_.put(addressOf(functions_(place)));
        }
        out_.put(functions_.size());
        for (const Place& place : functions_.items()) {
            const std::int64_t address = addressOf(functions_(place));
            out_.put(address).put(1, 1).put(string(recording_.program.name), 3);
            out_.put(string(place.function), 3).put(string(place.file.path), 3).put(place.line, 4).put(address);
        }
    }

    void putRuns() {
        constexpr int kNoReason = 100;  // only Windows gives one
        out_.put(std::ssize(profiledThreads()));
        for (const std::size_t index : profiledThreads()) {
            const Thread& thread = recording_.threads[index];
            out_.put(thread.tid).put(std::ssize(thread.runs));
            Deltas delta;
            for (const Run& run : thread.runs) {
                out_.put(delta(run.ready)).put(delta(run.time.start)).put(delta(run.time.end));
                out_.put(run.core, 1).put(kNoReason, 1).put(std::int64_t(run.leaving), 1).put(0).put(run.wakerCore, 1);
            }
        }
    }

    void putCores() {
        constexpr std::size_t kCoreLists = 256;
        struct Slice {
            Nanos end = 0;
            std::size_t thread = 0;
        };
        const std::vector<Thread>& threads = recording_.threads;
        std::vector<std::map<Nanos, Slice>> cores(kCoreLists);
        std::int64_t slices = 0;
        TracyBytes totals;
        for (std::size_t index = 0; index < threads.size(); ++index) {
            const std::vector<Run>& runs = threads[index].runs;
            Nanos running = 0;
            int migrations = 0;
            int lastCore = runs.front().core;
            for (const Run& run : runs) {
                cores[run.core][run.time.start] = {run.time.end, index};
                running += run.time.length();
                migrations += std::exchange(lastCore, run.core) != run.core ? 1 : 0;
            }
            slices += std::ssize(runs);
            totals.put(threads[index].tid).put(running).put(std::ssize(runs), 4).put(migrations, 4);
        }
        out_.put(slices);
        for (const auto& core : cores) {
            out_.put(std::ssize(core));
            Deltas delta;
            for (const auto& [start, slice] : core)
                out_.put(delta(start)).put(delta(slice.end)).put(entryOf(slice.thread), 2);
        }
        out_.put(std::ssize(threads));
        for (const Thread& thread : threads) out_.put(thread.tid).put(thread.process.pid);
        out_.put(std::ssize(threads)).text += totals.text;
    }

    void putSymbols() {
        out_.put(functions_.size()).put(0).put(functions_.size());
        for (const Place& place : functions_.items()) {
            out_.put(addressOf(functions_(place))).put(string(place.function), 3).put(string(place.file.path), 3);
            out_.put(place.line, 4).put(string(recording_.program.name), 3).zeros(3 + 4 + 1);
            out_.put(addressOf(1) - addressOf(0), 3);
        }
        out_.zeros(32);  // machine code, its symbols, hardware samples and source files
    }

    const Recording& recording_;
    TracyBytes out_;
    Numbering<std::string> strings_;
    Numbering<std::string> zoneTexts_;
    Numbering<Place> sites_;
    Numbering<Place> functions_;
    Numbering<Stack> stacks_;
    ZoneCounts cpuCounts_;
    ZoneCounts gpuCounts_;
};

}  // namespace

std::string tracyFileOf(const Recording& recording) { return test::packTracy(Writer(recording).body(), 1); }

}  // namespace zs::demo
