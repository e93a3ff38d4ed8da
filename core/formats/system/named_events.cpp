#include "core/formats/system/named_events.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/formats/system/names.h"
#include "core/model/tables/system.h"

namespace zs::system {

using Does = Rule::Does;
using On = Rule::On;

NamedEvents::NamedEvents(TraceBuilder& builder, Tasks& tasks)
    : builder_(builder), trace_(builder.trace()), tasks_(tasks) {
    for (const Metadata fact : trace_.tables[kMetadata]) {
        if (trace_.strings[fact.name] == "system_machine") processors_[fact.machine] = trace_.strings[fact.text];
    }
}

const ArgValue* NamedEvents::field(std::string_view name) const {
    const auto found = std::ranges::find(fieldNames_, name);
    return found != fieldNames_.end() ? &fields_[found - fieldNames_.begin()].value : nullptr;
}

std::int64_t NamedEvents::number(std::string_view name) const {
    const ArgValue* const value = field(name);
    return value != nullptr && value->type <= ArgType::Unsigned ? static_cast<std::int64_t>(value->bits) : 0;
}

std::string NamedEvents::filled(std::string_view pattern) const {
    std::string text;
    while (text += takeUntil(pattern, '{'), !pattern.empty()) {
        std::string_view list = takeUntil(pattern, '}');
        const std::string_view name = takeUntil(list, ':');
        const ArgValue* const value = field(name);
        const std::int64_t whole = name == "cpu" ? core_ : number(name);
        if (list == "syscall" && processors_.contains(machine_)) list = processors_.at(machine_);
        if (value != nullptr && value->type == ArgType::Text) text += value->toString(trace_.strings);
        else if (list == "hex") text += fmt::format("{:#x}", static_cast<std::uint64_t>(whole));
        else if (list == "device")
            text += fmt::format("{}:{}", whole >> 8 & 0xFFF, (whole & 0xFF) | (whole >> 12 & 0xFFF00));
        else if (const std::string_view known = nameIn(list, whole); !known.empty()) text += known;
        else text += std::to_string(whole);
    }
    return text;
}

std::vector<Arg> NamedEvents::dimensionsOf(const Rule& rule) const {
    std::vector<Arg> args;
    for (std::string_view rest = rule.dimensions; !rest.empty();) {
        std::string_view source = takeUntil(rest, ' ');
        const std::string_view name = takeUntil(source, '=');
        const ArgValue* const value = field(source.empty() ? name : source);
        // Where no GPU is named, it is the first.
        if (value != nullptr || source == "gpu_id")
            args.push_back({builder_.intern(name), value != nullptr ? *value : ArgValue::ofInt(0)});
    }
    return args;
}

SystemThreadId NamedEvents::threadOf(const Rule& rule) {
    const std::int64_t own = number(rule.owner);
    const std::int64_t tid = rule.owner.empty()          ? event_.tid
                             : machine_ == 0 || own <= 0 ? own
                                                         : tasks_.alias(machine_, own);
    if (rule.on == On::ProcessById && tid > 0) return tasks_.thread(tid, tid, Source::Marker);
    // One process may change another's memory. Old kernels do not say whose it is.
    if (rule.on != On::MemoryOwner || field("mm_id") == nullptr)
        return tid > 0 ? tasks_.thread(tid) : SystemThreadId::None;
    const std::pair memory(machine_, number("mm_id"));
    if (number("curr") != 0 && tid > 0) return memoryOwners_[memory] = tasks_.thread(tid);
    const auto owner = memoryOwners_.find(memory);
    return owner == memoryOwners_.end() || tasks_.trackOf(owner->second).life.end ? SystemThreadId::None
                                                                                  : owner->second;
}

void NamedEvents::apply(const Event& event, std::uint8_t machine, std::uint16_t firstCore) {
    const auto args = static_cast<ArgsId>(event.value);
    if (event.kind == Event::Kind::Kernel)
        trace_.tables[kKernelEvents].push({event.time, event.name, event.cpu,
                                           event.tid > 0 ? tasks_[tasks_.thread(event.tid)].track : TrackId::None,
                                           args});
    const auto [found, isNew] = rules_.try_emplace(event.name);
    for (const Rule& rule : isNew ? rules() : std::span<const Rule>()) {
        if (rule.event == trace_.strings[event.name]) found->second.push_back(&rule);
    }
    if (found->second.empty()) return;
    std::tie(event_, fields_, machine_, firstCore_) = std::tuple(event, trace_.args.list(args), machine, firstCore);
    fieldNames_.clear();
    for (const Arg& arg : fields_) fieldNames_.push_back(trace_.strings[arg.key]);
    for (const Rule* rule : found->second) follow(*rule);
}

bool NamedEvents::applies(const Rule& rule) const {
    for (std::string_view rest = rule.when; !rest.empty();) {
        std::string_view wanted = takeUntil(rest, ' ');
        const std::string_view name = takeUntil(wanted, '=');
        const bool isNegated = name.ends_with('!');
        if ((filled(fmt::format("{{{}}}", name.substr(0, name.find('!')))) == wanted) == isNegated) return false;
    }
    return true;
}

void NamedEvents::follow(const Rule& rule) {
    if (!applies(rule)) return;
    const bool isCounter = rule.does >= Does::Set;
    if (isCounter && field(rule.value) == nullptr) return;
    core_ = rule.on == On::Core && !rule.owner.empty()
                ? static_cast<std::uint16_t>(firstCore_ + number(rule.owner) % kMaxCores)
                : event_.cpu;
    const bool needsThread = rule.on >= On::Thread && rule.on <= On::MemoryOwner;
    const SystemThreadId thread = needsThread ? threadOf(rule) : SystemThreadId::None;
    if (needsThread && thread == SystemThreadId::None) return;  // it stays in the table of events
    const std::string name = filled(rule.track);
    std::uint64_t key = hashText(
        name, hashText(rule.type,
                       hashNumbers({machine_, raw(thread), rule.on == On::Core ? core_ : 0U, isCounter ? 1U : 0U})));
    for (const Arg& arg : dimensionsOf(rule)) key = hashNumbers({key, arg.value.bits});
    Target& target = targets_[key];
    if (isCounter) return addPoint(rule, target, thread, name);
    if (rule.does == Does::Abandon && !target.started.contains(hashText(filled(rule.value)))) return;
    if (target.track == TrackId::None) makeTrack(rule, target, thread, name);
    addZone(rule, target);
}

void NamedEvents::addPoint(const Rule& rule, Target& target, SystemThreadId thread, const std::string& name) {
    const double given = field(rule.value)->number().value_or(NAN) * rule.scale;
    if (!std::isfinite(given))
        return trace_.problems.report(problem::kBadValue, event_.offset, "a counter value that is not a finite number");
    const std::optional<double> last =
        std::exchange(target.last, rule.does == Does::Sum ? target.last.value_or(0) + given : given);
    if (rule.does == Does::Change && !last) return;
    const SeriesPoint point{event_.time, target.last.value_or(0) - (rule.does == Does::Change ? last.value_or(0) : 0)};
    if (!target.counter && !target.processPoints) {
        const std::string unit = filled(rule.unit);
        Counter counter{.name = builder_.intern(name),
                        .unit = unit == "bytes" ? CounterUnit::Bytes
                                : unit == "ns"  ? CounterUnit::Nanoseconds
                                                : CounterUnit::Number,
                        .cpu = rule.on == On::Core ? std::optional(core_) : std::nullopt,
                        .unitName = unit == "bytes" || unit == "ns" ? "" : unit,
                        .system = {builder_.intern(rule.type), trace_.args.add(dimensionsOf(rule)), machine_}};
        if (thread == SystemThreadId::None) {
            counter.process = tasks_.noProcess();
            target.counter = builder_.addCounter(std::move(counter));
        } else {
            if (rule.on == On::Thread) counter.parent = tasks_[thread].track;
            target.processPoints = processPoints_.size();
            processPoints_.push_back({std::move(counter), thread});
        }
    }
    if (target.counter) builder_.addCounterPoint(*target.counter, point);
    else processPoints_[target.processPoints.value_or(0)].points.push_back(point);
}

void NamedEvents::makeTrack(const Rule& rule, Target& target, SystemThreadId thread, const std::string& name) {
    const ProcessId process = thread != SystemThreadId::None ? tasks_.trackOf(thread).process : tasks_.noProcess();
    if (rule.on == On::Thread) {
        target.track = tasks_[thread].track;
        if (rule.type == "syscall") systemCalls_[thread] = &target;
    } else {
        target.track = rule.does == Does::Start || rule.does == Does::Finish || rule.on == On::Process
                           ? builder_.asyncTrack(process, builder_.intern(name))
                           : builder_.addTrack(rule.does == Does::Whole ? TrackKind::Gpu : TrackKind::Custom, process,
                                               builder_.intern(name));
        Track& track = trace_.tracks[raw(target.track)];
        track.system = {builder_.intern(rule.type), trace_.args.add(dimensionsOf(rule)), machine_};
        if (rule.on == On::Core) track.cpu = core_;
    }
    if (rule.does <= Does::End || rule.does == Does::Whole)
        builder_.attach(target.strand = builder_.addStrand(), target.track);
}

void NamedEvents::stage(Target& target, StagedEvent::Kind kind, const ZoneFacts& facts, Nanos duration) {
    builder_.stage(target.strand,
                   {.kind = kind, .time = event_.time, .duration = duration, .facts = facts, .offset = event_.offset});
}

void NamedEvents::addZone(const Rule& rule, Target& target) {
    using enum StagedEvent::Kind;
    ZoneFacts facts{.category = builder_.intern(rule.category), .args = static_cast<ArgsId>(event_.value)};
    const StringId name = builder_.intern(filled(rule.name));
    if (rule.does == Does::Instant)
        return builder_.addMessage({.time = event_.time,
                                    .args = facts.args,
                                    .thread = target.track,
                                    .text = name,
                                    .kind = MessageKind::Instant});
    if (!rule.name.empty()) facts.site = builder_.site(name);
    if (rule.does == Does::Whole)
        return stage(target, Whole, facts,
                     std::clamp<Nanos>(number(rule.value), 0, kTimeLimit - std::max<Nanos>(event_.time, 0)));
    if (rule.does >= Does::Start && rule.does <= Does::Abandon) {
        const std::uint64_t key = hashText(filled(rule.value));
        if (rule.does == Does::Start) target.started.insert(key);
        else target.started.erase(key);
        return builder_.addAsyncEdge({.time = event_.time,
                                      .key = hashNumbers({key, raw(target.track)}),
                                      .offset = event_.offset,
                                      .facts = facts,
                                      .process = trace_.track(target.track).process,
                                      .trackName = trace_.track(target.track).name,
                                      .isBegin = rule.does == Does::Start});
    }
    const bool wasCut = std::exchange(target.wasCut, false);
    if (rule.does == Does::End) {
        if (target.repeats > 0) return void(--target.repeats);
        if (!wasCut) stage(target, End, facts);
        target.open -= target.open > 0 ? 1 : 0;
        return;
    }
    if (rule.does == Does::BeginOnce && target.open > 0) return void(++target.repeats);
    for (; rule.does == Does::Begin && target.open > 0; --target.open) stage(target, End);
    ++target.open;
    stage(target, Begin, facts);
}

void NamedEvents::beforeMarker(const Event& event) {
    const auto call = systemCalls_.empty() ? systemCalls_.end() : systemCalls_.find(tasks_.thread(event.tid));
    if (call == systemCalls_.end() || call->second->open == 0) return;
    event_ = event;
    stage(*call->second, StagedEvent::Kind::End);
    call->second->open = 0;
    call->second->wasCut = true;
}

void NamedEvents::finish() {
    for (auto& [counter, thread, points] : processPoints_) {
        counter.process = tasks_.trackOf(thread).process;
        if (!trace_.process(counter.process).isReal) counter.parent = tasks_[thread].track;
        CounterId id{};
        if (counter.parent != TrackId::None) {
            id = builder_.addCounter(std::move(counter));
        } else {
            // Its other threads, and what is read from /proc, add to the same counter.
            id = builder_.counter(counter.process, counter.name);
            trace_.counters[raw(id)] = std::move(counter);
        }
        for (const SeriesPoint point : std::exchange(points, {})) builder_.addCounterPoint(id, point);
    }
}

}  // namespace zs::system
