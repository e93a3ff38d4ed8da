// slice, ancestor_slice(id) and descendant_slice(id).
#include "core/base/search.h"
#include "core/sql/catalog.h"
#include "core/sql/tables/slice_search.h"

namespace zs::sql {
namespace {

enum SliceColumn : std::uint8_t {
    Id,
    Time,
    Duration,
    OnTrack,
    Category,
    Name,
    Depth,
    Parent,
    Args,
    ThreadDuration,
    SelfDuration,
    RunningDuration,
    Label,
    Text,
    SourceFile,
    SourceLine,
    IdAgain,
    CategoryAgain,
    ThreadStart,
    InstructionCount,
    InstructionDelta,
    Start
};

enum class Relation : std::uint8_t { All, Ancestors, Descendants };

class SliceReader final : public Reader {
public:
    SliceReader(const Catalog& catalog, SliceSearch& search, Relation relation)
        : catalog_(catalog), trace_(catalog.trace), ids_(catalog.slices), search_(search), relation_(relation) {}

    void narrow(std::span<const Limit> limits, std::vector<RowRange>& out) override {
        wanted_ = {.time = limits[Time],
                   .depth = limits[Depth],
                   .leastDuration = limits[Duration].min,
                   .track = limits[OnTrack].only()};
        if (relation_ != Relation::All) {
            start_ = limits[Start].only().value_or(-1);
            return relation_ == Relation::Ancestors ? search_.ancestors(start_, out)
                                                    : search_.descendants(start_, SIZE_MAX, out);
        }
        const RowRange rows = limits[Id].cut(limits[IdAgain].cut(limits[Args].cut({0, ids_.end()})));
        if (rows.first + 1 >= rows.last) return out.push_back(rows);
        if (const auto parent = limits[Parent].only()) return search_.descendants(*parent, 1, out);
        if (const auto& name = limits[Name].text) {
            wanted_.named = search_.named(*name);
            if (wanted_.named == nullptr) return;
            if (!wanted_.named->sites.empty()) name_ = trace_.site(wanted_.named->sites.front()).name;
        }
        search_.find(wanted_, out);
        for (RowRange& range : out) range = {std::max(range.first, rows.first), std::min(range.last, rows.last)};
    }

    void widen() override {
        wanted_ = {};
        name_.reset();
    }

    Row seek(RowRange rows) override {
        for (row_ = rows.first; row_ < std::min(rows.last, ids_.zoneCount()); ++row_) {
            if (!block_ || row_ - blockRow_ >= block_->size()) enterBlock();
            index_ = static_cast<ZoneIndex>(row_ - blockRow_);
            if (!longest_ || *longest_ < wanted_.leastDuration) row_ = blockRow_ + block_->size() - 1;
            else if (!name_ || nameOfZone() == name_) return row_;
        }
        if (row_ >= rows.last) return rows.last;
        return row_ = ids_.zoneCount() +
                      search_.nextInstant(wanted_, row_ - ids_.zoneCount(), rows.last - ids_.zoneCount());
    }

    Value cell(std::size_t column) override {
        if (column == Id || column == IdAgain) return whole(row_);
        if (column == Start) return start_;
        return row_ < ids_.zoneCount() ? zoneCell(column, block_.value())
                                       : instantCell(column, trace_.messages[row_ - ids_.zoneCount()]);
    }

private:
    void enterBlock() {
        const Row inLane = row_ - (blockRow_ - first_.index);
        first_ = lane_ != nullptr && inLane < lane_->size() ? ZoneId{first_.lane, static_cast<ZoneIndex>(inLane)}
                                                            : ids_.zone(row_);
        first_.index -= first_.index % kBlockZones;
        blockRow_ = ids_.of(first_);
        lane_ = &trace_.lane(first_.lane);
        block_.emplace(lane_->block(first_.index / kBlockZones));
        longest_ = search_.holdsSlices(*lane_) ? std::optional(lane_->blockSummary(first_.index / kBlockZones).longest)
                                               : std::nullopt;
    }

    [[nodiscard]] StringId nameOfZone() const {
        return trace_.site(search_.namingSite(*lane_, block_.value(), index_)).name;
    }

    /// Rows mostly come in order, so the search starts from the last answer.
    Value parentOfZone() {
        if (lane_->depth() == 0) return {};
        const ZoneId own{first_.lane, first_.index + index_};
        const auto above = static_cast<LaneId>(raw(own.lane) - 1);
        const Lane& parents = trace_.lane(above);
        const auto holdsEarlier = [&](ZoneIndex i) {
            if (parentBlock_ && parent_.lane == above && i / kBlockZones == parent_.index / kBlockZones)
                return parentBlock_->firstChild(i % kBlockZones) <= own.index;
            return parents.block(i / kBlockZones).firstChild(i % kBlockZones) <= own.index;
        };
        const ZoneIndex from = parent_.lane == above && holdsEarlier(parent_.index) ? parent_.index : 0;
        const ZoneId found{above, gallop(from + 1, parents.size(), holdsEarlier) - 1};
        if (!parentBlock_ || parent_.lane != above || parent_.index / kBlockZones != found.index / kBlockZones)
            parentBlock_.emplace(parents.blockAround(found.index));
        parent_ = found;
        return whole(ids_.of(parent_));
    }

    [[nodiscard]] std::optional<std::uint64_t> wholeArg(ArgsId args, std::string_view key) const {
        for (const Arg& arg : trace_.args.list(args)) {
            if (arg.value.type == ArgType::Int && trace_.strings[arg.key] == key) return arg.value.bits;
        }
        return std::nullopt;
    }

    Value zoneCell(std::size_t column, const ZoneBlock& zones) {
        const ZoneIndex i = index_;
        switch (column) {
            case Time: return zones.start(i);
            case Duration: return zones.unfinished(i) ? -1 : zones.duration(i);
            case OnTrack: return whole(raw(lane_->track()));
            case Category:
            case CategoryAgain: return catalog_.text(zones.category(i));
            case Name: return catalog_.text(nameOfZone());
            case Depth: return whole(lane_->depth());
            case Parent: return parentOfZone();
            case Args: return zones.args(i) == ArgsId::None ? Value() : whole(row_);
            case ThreadDuration:
                return zones.cpuTime(i) == kUnknownTime || !trace_.hasCpuTimes ? Value() : zones.cpuTime(i);
            case ThreadStart: {
                const zs::Table<ThreadTime>& times = trace_.track(lane_->track()).threadTimes;
                const IndexRange own = indexesIn({zones.start(i), zones.start(i)}, times.size(),
                                                 [&](std::size_t index) { return times[index].time; });
                return own.empty() ? Value() : times[own.first].ran;
            }
            case InstructionCount: return whole(wholeArg(zones.args(i), kInstructionsAtBegin));
            case InstructionDelta: {
                const auto begin = wholeArg(zones.args(i), kInstructionsAtBegin);
                const auto end = wholeArg(zones.args(i), kInstructionsAtEnd);
                return begin && end ? whole(*end - *begin) : whole(wholeArg(zones.args(i), kInstructionsInside));
            }
            case SelfDuration: return zones.unfinished(i) ? Value() : zones.duration(i) - zones.childTime(i);
            case RunningDuration: return whole(trace_.runningTime(first_.lane, zones, i));
            case Label: return catalog_.text(trace_.site(trace_.note(zones.note(i)).label).name);
            case Text: return catalog_.text(trace_.note(zones.note(i)).text);
            case SourceFile: return catalog_.text(trace_.site(zones.site(i)).file);
            default: return trace_.site(zones.site(i)).line == 0 ? Value() : whole(trace_.site(zones.site(i)).line);
        }
    }

    [[nodiscard]] Value instantCell(std::size_t column, const Message& instant) const {
        switch (column) {
            case Time: return instant.time;
            case Duration:
            case SelfDuration: return whole(0);
            case OnTrack: return whole(raw(instant.thread));
            case Category:
            case CategoryAgain: return catalog_.text(instant.category);
            case Name: return catalog_.text(instant.text);
            case Depth:
            case Parent: {
                const std::optional<ZoneId> parent =
                    trace_.zoneAround(FlowEnd::ofInstant(static_cast<MessageIndex>(row_ - ids_.zoneCount())));
                if (!parent) return column == Depth ? whole(0) : Value();
                return column == Depth ? whole(trace_.lane(parent->lane).depth() + 1) : whole(ids_.of(*parent));
            }
            case InstructionCount: return whole(wholeArg(instant.args, kInstructionsAtBegin));
            case Args: return instant.args == ArgsId::None ? Value() : whole(row_);
            default: return {};
        }
    }

    const Catalog& catalog_;
    const Trace& trace_;
    const SliceIds& ids_;
    SliceSearch& search_;
    Relation relation_;
    SliceSearch::Wanted wanted_;
    std::optional<StringId> name_;
    std::int64_t start_ = 0;

    Row row_ = 0;
    // The block that the row is in, if it is a zone's.
    std::optional<ZoneBlock> block_;
    std::optional<Nanos> longest_;  // nothing if it has no slices
    const Lane* lane_ = nullptr;
    ZoneId first_;
    Row blockRow_ = 0;
    ZoneIndex index_ = 0;
    ZoneId parent_;
    std::optional<ZoneBlock> parentBlock_;
};

class SliceTable final : public Table {
public:
    SliceTable(std::string_view tableName, const Catalog& catalog, std::shared_ptr<SliceSearch> search,
               Relation relation)
        : catalog_(catalog), search_(std::move(search)), relation_(relation) {
        using enum Type;
        name = tableName;
        expectedRows = static_cast<double>(catalog.slices.end());
        columns = {{"id", Integer, Access::Unique, "slice"},
                   {"ts", Integer, Access::Ordered},
                   {"dur"},
                   {"track_id", Integer, Access::Many},
                   {"category", Type::Text},
                   {"name", Type::Text, Access::Many},
                   {"depth", Integer, Access::Many},
                   {"parent_id", Integer, Access::Few, "slice"},
                   {"arg_set_id", Integer, Access::Unique},
                   {"thread_dur"},
                   {"self_dur"},
                   {"running_dur"},
                   {"label", Type::Text},
                   {"text", Type::Text},
                   {"src_file", Type::Text},
                   {"src_line"},
                   {"slice_id", Integer, Access::Unique, "slice"},
                   {"cat", Type::Text},
                   {"thread_ts"},
                   {"thread_instruction_count"},
                   {"thread_instruction_delta"}};
        if (relation == Relation::All) {
            sortedBy = {{Name}, {OnTrack, Time}};
            idsBelow = catalog.slices.end();
        } else {
            columns.push_back({"start_id", Integer, Access::Argument, "slice"});
        }
    }

    std::unique_ptr<Reader> open() override { return std::make_unique<SliceReader>(catalog_, *search_, relation_); }
    std::span<const Row> sorted(std::size_t order, const std::stop_token& stop) override {
        return order == 0 ? search_->inOrderOfName(stop) : search_->inOrderOfTrackAndTime(stop);
    }

private:
    const Catalog& catalog_;
    std::shared_ptr<SliceSearch> search_;
    Relation relation_;
};

}  // namespace

void addSliceTables(Catalog& catalog) {
    const auto search = std::make_shared<SliceSearch>(catalog.trace, catalog.slices);
    for (const auto& [name, relation] : {std::pair("slice", Relation::All),
                                         {"ancestor_slice", Relation::Ancestors},
                                         {"descendant_slice", Relation::Descendants}})
        catalog.tables.push_back(std::make_shared<SliceTable>(name, catalog, search, relation));
}

}  // namespace zs::sql
