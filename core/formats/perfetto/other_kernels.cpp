#include "core/formats/perfetto/other_kernels.h"

namespace zs::perfetto {
namespace {

void addKernelEvent(Context& context, system::Event event) {
    const std::optional<Nanos> time = context.requiredTime();
    event.time = time.value_or(0);
    event.offset = context.offset;
    if (time) context.recording.add(event);
}

void readTaskState(Context& context, std::string_view message) {
    constexpr std::array<std::string_view, 9> kStates{"", "Created", "R", "Running", "S", "D", "T", "Z", "X"};
    const auto [none, cpu, name, tid, state, priority] = fieldsOf<5>(message);
    if (cpu.number >= system::kMaxCores || state.number == 0 || state.number >= kStates.size() || tid.integer() < 0)
        return context.report(problem::kBadValue, "a thread's state");
    addKernelEvent(context, {.cpu = static_cast<std::uint16_t>(cpu.number),
                             .kind = system::Event::Kind::State,
                             .subject = tid.integer(),
                             .value = priority.int32(),
                             .name = context.intern(name.bytes),
                             .detail = context.intern(kStates[state.number])});
}

void readTaskList(Context& context, std::string_view list) {
    system::Recording& recording = context.recording;
    const Nanos time = context.time.value_or(context.latestTime);
    forEachMessage(list, 1, [&](std::string_view message) {
        const auto [none, pid, parent, line] = fieldsOf<3>(message);
        recording.at(time, [id = recording.idOf(pid.integer()), above = recording.idOf(parent.integer()),
                            name = context.intern(line.bytes.substr(0, line.bytes.find(' '))),
                            all = context.intern(line.bytes)](system::Tasks& tasks) {
            tasks.describeProcess(id, above, name, all);
        });
    });
    forEachMessage(list, 2, [&](std::string_view message) {
        const auto [none, tid, pid, name, isMain] = fieldsOf<4>(message);
        recording.at(time, [own = recording.idOf(tid.integer()), owner = recording.idOf(pid.integer()),
                            text = context.intern(name.bytes), leads = isMain.number != 0](system::Tasks& tasks) {
            const SystemThreadId id = tasks.thread(own, owner, system::Source::Listing);
            tasks.name(id, text, system::Source::Listing);
            tasks.trackOf(id).isMain = leads;
        });
    });
}

}  // namespace

bool readOtherKernel(Context& context, const Field& data) {
    switch (data.id) {
        case pb::Packet::GenericKernelTaskState: readTaskState(context, data.bytes); break;
        case pb::Packet::GenericKernelProcessTree: readTaskList(context, data.bytes); break;
        case pb::Packet::GenericKernelCpuFrequency:
            addKernelEvent(context, {.kind = system::Event::Kind::Frequency,
                                     .subject = fieldOf<1>(data.bytes).int32(),
                                     .value = fieldOf<2>(data.bytes).integer() / 1000});
            break;
        case pb::Packet::GenericKernelTaskRename:
            addKernelEvent(context, {.kind = system::Event::Kind::Rename,
                                     .subject = fieldOf<1>(data.bytes).integer(),
                                     .name = context.intern(fieldOf<2>(data.bytes).bytes)});
            break;
        default: return false;
    }
    return true;
}

}  // namespace zs::perfetto
