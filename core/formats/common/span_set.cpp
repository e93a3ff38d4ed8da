#include "core/formats/common/span_set.h"

#include <numeric>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/builder/ordered_track.h"
#include "core/builder/row_allocator.h"

namespace zs {
namespace {

constexpr ProblemKind kMissingSpan{"missing_span",
                                   translatable("Spans refer to a parent or a link that is not in the file")};

/// Some writers drop an id's leading zeros, and 0 stands for none.
std::uint64_t spanKey(std::string_view trace, std::string_view id, bool isShared = false) {
    const auto plain = [](std::string_view text) {
        return text.substr(std::min(text.find_first_not_of('0'), text.size()));
    };
    return plain(id).empty() ? 0 : hashText(plain(id), hashText(plain(trace), isShared ? 1 : 0));
}

}  // namespace

SpanSet::SpanSet(TraceBuilder& builder)
    : builder_(builder),
      traceKey_(builder.intern("args.trace_id")),
      spanKey_(builder.intern("args.span_id")),
      parentKey_(builder.intern("args.parent_span_id")),
      errorKey_(builder.intern("args.error")),
      unknownService_(builder.intern("unknown service")) {}

std::size_t SpanSet::addService() {
    services_.push_back(unknownService_);
    return services_.size() - 1;
}

void SpanSet::describe(std::size_t service, StringId name, std::span<const Arg> attributes) {
    if (name != StringId::Empty) services_[service] = name;
    if (attributes.empty() || !described_.insert(name).second) return;
    Trace& trace = builder_.trace();
    std::string text;
    for (const Arg& arg : attributes)
        appendItem(text, ", ",
                   fmt::format("{}={}", shortKey(trace.strings[arg.key]), arg.value.toString(trace.strings)));
    trace.info.properties.push_back({"Service", fmt::format("{}: {}", trace.strings[services_[service]], text)});
}

RawSpan& SpanSet::begin() {
    for (std::string* text : {&span_.trace, &span_.id, &span_.parent}) text->clear();
    span_.args.clear();
    span_.events.clear();
    span_.links.clear();
    span_.name = {};
    span_.time = {kBadTime, kBadTime};
    span_.isError = span_.isShared = false;
    return span_;
}

void SpanSet::add(std::size_t service) {
    RawSpan& span = span_;
    Trace& trace = builder_.trace();
    if (!checkTime(builder_, span.time.start) || !checkTime(builder_, span.time.end)) return;
    if (span.time.length() < 0) trace.problems.report(problem::kEndsBeforeStart, std::nullopt);
    limit::require(limit::kRowZones, spans_.size() + 1);
    const auto place = static_cast<std::uint32_t>(spans_.size());
    if (span.trace != lastTrace_) lastTraceId_ = builder_.intern(lastTrace_ = span.trace);
    if (!span.trace.empty()) span.args.push_back({traceKey_, ArgValue::ofText(lastTraceId_)});
    span.args.push_back({spanKey_, ArgValue::ofText(builder_.intern(span.id))});
    if (!span.parent.empty()) span.args.push_back({parentKey_, ArgValue::ofText(builder_.intern(span.parent))});
    if (span.isError && std::ranges::count(span.args, errorKey_, &Arg::key) == 0)
        span.args.push_back({errorKey_, ArgValue::ofBool(true)});
    spans_.push({.time = {span.time.start, std::max(span.time.start, span.time.end)},
                 .parentKeys = {span.isShared ? spanKey(span.trace, span.id) : 0,
                                spanKey(span.trace, span.parent, true), spanKey(span.trace, span.parent)},
                 .facts = {.site = builder_.site(span.name),
                           .note = span.isError ? builder_.note({.color = Color::fromRgb(0xE5484D)}) : NoteId::None,
                           .args = trace.args.add(span.args)},
                 .service = static_cast<std::uint32_t>(service)});
    places_.try_emplace(spanKey(span.trace, span.id, span.isShared), place);
    for (const RawSpan::Event& event : span.events)
        events_.push_back(
            {place, event.time, event.name, event.args.empty() ? ArgsId::None : trace.args.add(event.args)});
    for (const RawSpan::Reference& link : span.links)
        links_.emplace_back(place, spanKey(link.trace.empty() ? span.trace : link.trace, link.span));
}

void SpanSet::findParents() {
    places_.erase(0);
    // NOLINTNEXTLINE(modernize-loop-convert): its iterators cannot write
    for (std::size_t place = 0; place < spans_.size(); ++place) {
        Kept& span = spans_[place];
        for (const std::uint64_t key : span.parentKeys) {
            const auto found = key != 0 && span.parent == kNone ? places_.find(key) : places_.end();
            if (found != places_.end()) span.parent = found->second;
        }
        if (span.parent == kNone && span.parentKeys.back() != 0)
            builder_.trace().problems.report(kMissingSpan, std::nullopt);
    }
}

/// By start, and a parent before a child that has the same times.
BigVector<std::uint32_t> SpanSet::inOrder() const {
    BigVector<std::uint32_t> depths(spans_.size(), kNone);
    std::vector<std::uint32_t> chain;
    for (std::uint32_t first = 0; first < spans_.size(); ++first) {
        std::uint32_t above = first;
        for (; above != kNone && depths[above] == kNone; above = spans_[above].parent)
            depths[chain.emplace_back(above)] = 0;
        for (std::uint32_t depth = above == kNone ? 0 : depths[above]; !chain.empty(); chain.pop_back())
            depths[chain.back()] = ++depth;
    }
    BigVector<std::uint32_t> order(spans_.size());
    std::iota(order.begin(), order.end(), 0);
    stableSortBy(order, [&](std::uint32_t place) {
        return std::tuple(spans_[place].time.start, -spans_[place].time.end, depths[place]);
    });
    return order;
}

/// Returns those that start a tree, in order.
BigVector<std::uint32_t> SpanSet::nest() {
    BigVector<std::uint32_t> roots;
    std::vector<bool> isPlaced(spans_.size());
    for (const std::uint32_t place : inOrder()) {
        const Kept& span = spans_[place];
        Kept* const parent = span.parent != kNone && isPlaced[span.parent] ? &spans_[span.parent] : nullptr;
        isPlaced[place] = true;
        if (parent == nullptr || services_[parent->service] != services_[span.service] ||
            span.time.end > parent->time.end ||
            (parent->lastChild != kNone && spans_[parent->lastChild].time.end > span.time.start)) {
            roots.push_back(place);
            continue;
        }
        (parent->lastChild == kNone ? parent->firstChild : spans_[parent->lastChild].next) = place;
        parent->lastChild = place;
    }
    return roots;
}

void SpanSet::writeRow(TrackId track, std::span<const std::uint32_t> roots) {
    OrderedTrack zones(builder_, track, 0);
    std::vector<std::uint32_t> open;
    for (std::uint32_t next : roots) {
        while (next != kNone || !open.empty()) {
            if (next != kNone) {
                Kept& span = spans_[open.emplace_back(next)];
                span.track = track;
                zones.begin(span.time.start, span.facts);
                next = span.firstChild;
            } else {
                zones.end(spans_[open.back()].time.end);
                next = spans_[open.back()].next;
                open.pop_back();
            }
        }
    }
    zones.finish(0);
}

void SpanSet::addFlow(std::uint32_t from, std::uint32_t to, bool isLink) {
    const SiteId label =
        builder_.site(Site{.name = builder_.intern(isLink ? "link" : kChildSpan), .kind = SiteKind::Label});
    ++flows_;
    for (const auto& [place, role] : {std::pair(from, FlowPoint::Role::Start), {to, FlowPoint::Role::End}}) {
        const Kept& span = spans_[place];
        builder_.addFlowPoint({.key = flows_,
                               .time = span.time.start,
                               .track = span.track,
                               .site = span.facts.site,
                               .role = role,
                               .binding = FlowPoint::Binding::Own,
                               .isLink = isLink,
                               .label = label,
                               .args = span.facts.args});
    }
}

void SpanSet::finish(const std::stop_token& stop) {
    Trace& trace = builder_.trace();
    findParents();
    const BigVector<std::uint32_t> roots = nest();
    struct Service {
        StringId name;
        RowAllocator allocator;
        std::vector<std::vector<std::uint32_t>> rows;
    };
    std::deque<Service> services;  // in the order in which they first work
    std::map<StringId, Service*> byName;
    for (const std::uint32_t root : roots) {
        const StringId name = services_[spans_[root].service];
        Service*& service = byName[name];
        if (service == nullptr) service = &services.emplace_back(Service{name});
        const std::size_t row = service->allocator.place(spans_[root].time);
        service->rows.resize(std::max(service->rows.size(), row + 1));
        service->rows[row].push_back(root);
    }
    for (const Service& service : services) {
        const ProcessId process = builder_.addProcess({.pid = {std::ssize(trace.processes) + 1}, .name = service.name});
        for (std::size_t row = 0; row < service.rows.size(); ++row) {
            throwIfStopped(stop);
            const TrackId track = builder_.thread(process, {std::ssize(trace.tracks) + 1});
            trace.tracks[raw(track)].name = builder_.intern(fmt::format("{} {}", trace.strings[service.name], row + 1));
            trace.tracks[raw(track)].sortIndex = static_cast<std::int64_t>(row) + 1;
            writeRow(track, service.rows[row]);
        }
    }
    for (const auto& [place, key] : links_) {
        if (const auto found = places_.find(key); found != places_.end()) addFlow(found->second, place, true);
        else trace.problems.report(kMissingSpan, std::nullopt);
    }
    places_ = decltype(places_)();
    for (const std::uint32_t root : roots) {
        if (spans_[root].parent != kNone && spans_[root].parent != root) addFlow(spans_[root].parent, root, false);
    }
    for (const KeptEvent& event : events_)
        addInstant(builder_, spans_[event.span].track, event.time, event.name, event.args);
}

}  // namespace zs
