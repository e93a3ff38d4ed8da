#pragma once

#include <cstdint>

// The numbers of the fields that are read. Messages and fields have the names of Perfetto's perfetto_trace.proto; where
// a message's is shortened, a comment gives it.
namespace zs::perfetto::pb {

// clang-format off
struct Packet { enum : std::uint8_t {  // TracePacket
    FtraceEvents = 1, ProcessTree = 2, ClockSnapshot = 6, Timestamp = 8, ProcessStats = 9,
    TrustedPacketSequenceId = 10, TrackEvent = 11, InternedData = 12, SequenceFlags = 13, TraceConfig = 33,
    FtraceStats = 34, TraceStats = 35, SynchronizationMarker = 36, ProfilePacket = 37, AndroidLog = 39, IncrementalStateCleared = 41,
    PreviousPacketDropped = 42, ProcessDescriptor = 43, ThreadDescriptor = 44, SystemInfo = 45,
    CompressedPackets = 50, ChromeMetadata = 51, StreamingProfilePacket = 54, TimestampClockId = 58, TracePacketDefaults = 59,
    TrackDescriptor = 60, PerfSample = 66, ServiceEvent = 69, ExtensionDescriptor = 72, FrameTimelineEvent = 76,
    UiState = 78, TrustedPid = 79, TraceUuid = 89, TrackEventRangeOfInterest = 90, MachineId = 98, RemoteClockSync = 107, TraceProvenance = 124,
    ZstdCompressedPackets = 133,
    SysStats = 7, Battery = 38, PowerRails = 40, Trigger = 46, PackagesList = 47, GpuCounterEvent = 52,
    GpuRenderStageEvent = 53, GpuLog = 63, CpuInfo = 67, InitialDisplayState = 70, GpuMemTotalEvent = 71,
    EnergyEstimationBreakdown = 77, AndroidSystemProperty = 86, EntityStateResidency = 91, CloneSnapshotTrigger = 113,
    GenericKernelTaskState = 117, GenericKernelCpuFrequency = 118, GenericKernelTaskRename = 120,
    GenericKernelProcessTree = 122, UserList = 123, TraceAttributes = 126, GpuInfo = 128,
    GenericGpuFrequencyEvent = 129, InterruptInfo = 130, StackSample = 135 }; };
struct PacketDefaults { enum : std::uint8_t {  // TracePacketDefaults
    TrackEventDefaults = 11, PerfSampleDefaults = 12, TimestampClockId = 58, StackSampleDefaults = 100 }; };
struct TrackEventDefaults { enum : std::uint8_t {
    TrackUuid = 11, ExtraCounterTrackUuids = 31, ExtraDoubleCounterTrackUuids = 45 }; };
struct ServiceEvent { enum : std::uint8_t { TracingStarted = 2 }; };  // TracingServiceEvent
struct Utsname { enum : std::uint8_t { Sysname = 1, Release = 3, Machine = 4 }; };
struct TreeProcess { enum : std::uint8_t { Pid = 1, Ppid = 2, Cmdline = 3, Uid = 5, Nspid = 6, StartFromBoot = 7, CmdlineIsComm = 9 }; };  // ProcessTree.Process
struct ProcessTree { enum : std::uint8_t { Processes = 1, Threads = 2 }; };
struct TreeThread { enum : std::uint8_t { Tid = 1, Name = 2, Tgid = 3, Nstid = 4 }; };  // ProcessTree.Thread
struct ProcessStats { enum : std::uint8_t { Processes = 1 }; };
struct StatsProcess { enum : std::uint8_t {  // ProcessStats.Process
    Pid = 1, OomScoreAdj = 10, Threads = 11, IsPeakRssResettable = 12 }; };
struct AndroidLog { enum : std::uint8_t { Events = 1 }; };  // AndroidLogPacket
struct LogEvent { enum : std::uint8_t {  // AndroidLogPacket.LogEvent
    Pid = 2, Tid = 3, Timestamp = 5, Tag = 6, Prio = 7, Message = 8, Args = 9 }; };
struct ProfilePacket { enum : std::uint8_t { Strings = 1, Frames = 2, Callstacks = 3, Mappings = 4, ProcessDumps = 5 }; };
struct HeapDump { enum : std::uint8_t {  // ProcessHeapSamples
    Pid = 1, Samples = 2, BufferOverran = 7, BufferCorrupted = 8, Timestamp = 9, HitGuardrail = 10, HeapName = 11 }; };
struct HeapSample { enum : std::uint8_t {
    CallstackId = 1, SelfAllocated = 2, SelfFreed = 3, AllocCount = 5, FreeCount = 6, SelfMax = 8, SelfMaxCount = 9 }; };
struct StreamingProfile { enum : std::uint8_t { CallstackIid = 1, TimestampDeltaUs = 2 }; };
struct PerfSampleDefaults { enum : std::uint8_t { Timebase = 1 }; };
struct Timebase { enum : std::uint8_t { Period = 1, Frequency = 2, Tracepoint = 3, Counter = 4, RawEvent = 5 }; };  // PerfEvents.Timebase
struct Tracepoint { enum : std::uint8_t { Name = 1 }; };  // PerfEvents.Tracepoint
struct Frame { enum : std::uint8_t {
    FunctionNameId = 2, MappingId = 3, RelPc = 4, SourcePathIid = 5, LineNumber = 6 }; };
struct Mapping { enum : std::uint8_t { BuildId = 2, PathStringIds = 7 }; };
struct Callstack { enum : std::uint8_t { FrameIds = 2 }; };
struct PerfSample { enum : std::uint8_t {
    Cpu = 1, Pid = 2, Tid = 3, CallstackIid = 4, TimebaseCount = 6, KernelRecordsLost = 17 }; };
struct StackSample { enum : std::uint8_t {
    TaskContext = 1, TaskContextIid = 2, ExecutionContext = 3, ExecutionContextIid = 4, Callstack = 5, CallstackIid = 6,
    PrimaryDescriptor = 9, PrimaryDescriptorIid = 10, PrimaryWeight = 11, FollowerDescriptors = 12,
    FollowerDescriptorIids = 13, FollowerWeights = 14 }; };
struct Annotation { enum : std::uint8_t {  // DebugAnnotation
    NameIid = 1, BoolValue = 2, UintValue = 3, IntValue = 4, DoubleValue = 5, StringValue = 6, PointerValue = 7,
    NestedValue = 8, LegacyJsonValue = 9, Name = 10, DictEntries = 11, ArrayValues = 12, ProtoValue = 14,
    StringValueIid = 17 }; };
struct NestedValue { enum : std::uint8_t {  // DebugAnnotation.NestedValue
    DictKeys = 2, DictValues = 3, ArrayValues = 4, IntValue = 5, DoubleValue = 6, BoolValue = 7, StringValue = 8 }; };
struct SourceLocation { enum : std::uint8_t { FileName = 2, FunctionName = 3, LineNumber = 4 }; };
struct TaskExecution { enum : std::uint8_t { PostedFromIid = 1 }; };
struct TrackEvent { enum : std::uint8_t {
    TimestampDeltaUs = 1, ThreadTimeDeltaUs = 2, CategoryIids = 3, DebugAnnotations = 4, TaskExecution = 5,
    LegacyEvent = 6, ThreadInstructionCountDelta = 8, ThreadInstructionCountAbsolute = 20,
    Type = 9, NameIid = 10, TrackUuid = 11, ExtraCounterValues = 12, TimestampAbsoluteUs = 16,
    ThreadTimeAbsoluteUs = 17, LogMessage = 21, Categories = 22, Name = 23, CounterValue = 30,
    ExtraCounterTrackUuids = 31, SourceLocation = 33, SourceLocationIid = 34, FlowIdsOld = 36,
    TerminatingFlowIdsOld = 42, DoubleCounterValue = 44, ExtraDoubleCounterTrackUuids = 45,
    ExtraDoubleCounterValues = 46, FlowIds = 47, TerminatingFlowIds = 48 }; };
struct LegacyEvent { enum : std::uint8_t {  // TrackEvent.LegacyEvent
    NameIid = 1, Phase = 2, DurationUs = 3, ThreadDurationUs = 4, UnscopedId = 6, IdScope = 7, BindId = 8,
    LocalId = 10, GlobalId = 11, BindToEnclosing = 12, FlowDirection = 13, InstantEventScope = 14,
    ThreadInstructionDelta = 15, PidOverride = 18, TidOverride = 19 }; };
struct ProcessDescriptor { enum : std::uint8_t {
    Pid = 1, Cmdline = 2, LegacySortIndex = 3, ProcessName = 6, ProcessLabels = 8 }; };
struct ThreadDescriptor { enum : std::uint8_t {
    Pid = 1, Tid = 2, LegacySortIndex = 3, ThreadName = 5, ReferenceTimestampUs = 6, ReferenceThreadTimeUs = 7,
    ReferenceThreadInstructionCount = 8 }; };
struct TrackDescriptor { enum : std::uint8_t {
    Uuid = 1, Name = 2, Process = 3, Thread = 4, ParentUuid = 5, ChromeThread = 7, Counter = 8, StaticName = 10, ChildOrdering = 11,
    SiblingOrderRank = 12, AtraceName = 13, SiblingMergeBehavior = 15, SiblingMergeKey = 16,
    SiblingMergeKeyInt = 17, Description = 14, State = 18, ProcessOrdering = 19, ThreadOrdering = 20 }; };
struct ChromeThread { enum : std::uint8_t { IsSandboxedTid = 3 }; };  // ChromeThreadDescriptor
struct SyncedClocks { enum : std::uint8_t { ClientClocks = 2, HostClocks = 3 }; };  // RemoteClockSync.SyncedClocks
struct ClockSnapshot { enum : std::uint8_t { Clocks = 1, PrimaryTraceClock = 2 }; };
struct ExtensionDescriptor { enum : std::uint8_t { ExtensionSet = 1 }; };
struct FileDescriptorProto { enum : std::uint8_t { MessageType = 4, Extension = 7 }; };
struct DescriptorProto { enum : std::uint8_t { Extension = 6 }; };
struct FtraceStats { enum : std::uint8_t { PreserveFtraceBuffer = 8 }; };
struct FtraceEvent { enum : std::uint16_t {
    Timestamp = 1, Pid = 2, Print = 3, SchedSwitch = 4, CpuFrequency = 11, CpuIdle = 13, SchedWakeup = 17,
    SchedBlockedReason = 18, SchedWaking = 20, BinderTransaction = 50, BinderTransactionReceived = 51,
    TracingMarkWrite = 80, SchedWakeupNew = 114, TaskNewtask = 235, TaskRename = 236, SchedProcessFree = 240,
    Generic = 327, Zero = 331, SdeTracingMarkWrite = 333, DpuTracingMarkWrite = 348, G2dTracingMarkWrite = 349,
    MaliTracingMarkWrite = 350, LwisTracingMarkWrite = 467, SamsungTracingMarkWrite = 484, BinderCommand = 485,
    BinderReturn = 486 }; };
struct Bundle { enum : std::uint8_t {  // FtraceEventBundle
    Cpu = 1, Event = 2, LostEvents = 3, CompactSched = 4, FtraceClock = 5, FtraceTimestamp = 6, BootTimestamp = 7,
    LastReadEvent = 9, PreviousBundleEnd = 10, GenericEventDescriptors = 11 }; };
struct Print { enum : std::uint8_t { Buf = 2 }; };  // PrintFtraceEvent
struct Switch { enum : std::uint8_t {  // SchedSwitchFtraceEvent
    PrevComm = 1, PrevPid = 2, PrevState = 4, NextComm = 5, NextPid = 6, NextPrio = 7 }; };
struct CpuFrequency { enum : std::uint8_t { State = 1, CpuId = 2 }; };  // CpuFrequencyFtraceEvent
struct CpuIdle { enum : std::uint8_t { State = 1, CpuId = 2 }; };  // CpuIdleFtraceEvent
struct Wakeup { enum : std::uint8_t { Comm = 1, Pid = 2 }; };  // SchedWakeupFtraceEvent
struct Blocked { enum : std::uint8_t { Pid = 1, Caller = 2, IoWait = 3 }; };  // SchedBlockedReasonFtraceEvent
struct Waking { enum : std::uint8_t { Comm = 1, Pid = 2 }; };  // SchedWakingFtraceEvent
struct Binder { enum : std::uint8_t {  // BinderTransactionFtraceEvent
    DebugId = 1, TargetNode = 2, ToProc = 3, Reply = 5, Code = 6, Flags = 7 }; };
struct BinderReceived { enum : std::uint8_t { DebugId = 1 }; };  // BinderTransactionReceivedFtraceEvent
struct BinderCode { enum : std::uint8_t { Cmd = 1 }; };  // BinderCommandFtraceEvent, BinderReturnFtraceEvent
struct NewTask { enum : std::uint8_t { Pid = 1, Comm = 2, CloneFlags = 3 }; };  // TaskNewtaskFtraceEvent
struct TaskRename { enum : std::uint8_t { Pid = 1, Newcomm = 3 }; };  // TaskRenameFtraceEvent
struct ProcessFree { enum : std::uint8_t { Pid = 2 }; };  // SchedProcessFreeFtraceEvent
struct Zero { enum : std::uint8_t { Flag = 1 }; };  // ZeroFtraceEvent
struct CompactSched { enum : std::uint8_t {  // FtraceEventBundle.CompactSched
    SwitchTimestamp = 1, SwitchPrevState = 2, SwitchNextPid = 3, SwitchNextPrio = 4, InternTable = 5,
    SwitchNextCommIndex = 6, WakingTimestamp = 7, WakingPid = 8, WakingCommIndex = 11,
    WakingCommonFlags = 12 }; };
struct FrameEvent { enum : std::uint8_t {  // FrameTimelineEvent
    ActualDisplayFrameStart = 2, ExpectedSurfaceFrameStart = 3, ActualSurfaceFrameStart = 4, FrameEnd = 5 }; };
struct FrameEnd { enum : std::uint8_t { Cookie = 1 }; };  // FrameTimelineEvent.FrameEnd
struct SurfaceFrame { enum : std::uint8_t {  // FrameTimelineEvent.ActualSurfaceFrameStart
    Cookie = 1, Token = 2, DisplayFrameToken = 3, Pid = 4, LayerName = 5, PresentType = 6, OnTimeFinish = 7,
    GpuComposition = 8, JankType = 9, PredictionType = 10, JankSeverityType = 12 }; };
struct DisplayFrame { enum : std::uint8_t {  // FrameTimelineEvent.ActualDisplayFrameStart
    Cookie = 1, Token = 2, Pid = 3, PresentType = 4, OnTimeFinish = 5, GpuComposition = 6, JankType = 7,
    PredictionType = 8, JankSeverityType = 9 }; };
// clang-format on

}  // namespace zs::perfetto::pb
