#include "core/formats/perfetto/field_names.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

namespace zs::perfetto {
namespace {

// Each name has the number before it, or else that of the last name plus 1.
constexpr std::string_view kPacketFields =
    "ftrace_events process_tree 4 inode_file_map chrome_events clock_snapshot sys_stats 9 process_stats 11 "
    "track_event 33 trace_config ftrace_stats trace_stats synchronization_marker profile_packet battery android_log "
    "power_rails 43 process_descriptor thread_descriptor system_info trigger packages_list "
    "chrome_benchmark_metadata perfetto_metatrace compressed_packets chrome_metadata gpu_counter_event "
    "gpu_render_stage_event streaming_profile_packet 56 heap_graph graphics_frame_event 60 track_descriptor "
    "module_symbols "
    "vulkan_memory_event gpu_log deobfuscation_mapping vulkan_api_event perf_sample cpu_info smaps_packet "
    "service_event initial_display_state gpu_mem_total_event extension_descriptor memory_tracker_snapshot "
    "streaming_allocation streaming_free 77 android_energy_estimation_breakdown ui_state 82 translation_table "
    "android_game_intervention_list statsd_atom 86 android_system_property 88 network_packet trace_uuid "
    "track_event_range_of_interest entity_state_residency network_packet_bundle surfaceflinger_layers_snapshot "
    "surfaceflinger_transactions etw_events shell_transition shell_handler_mappings 99 v8_js_code "
    "v8_internal_code v8_wasm_code "
    "v8_reg_exp_code v8_code_move protolog_message protolog_viewer_config 107 remote_clock_sync 109 chrome_trigger "
    "pixel_modem_events "
    "pixel_modem_token_database winscope_extensions clone_snapshot_trigger 115 kernel_wakelock_data 117 "
    "generic_kernel_task_state_event generic_kernel_cpu_freq_event cpu_per_uid_data "
    "generic_kernel_task_rename_event 122 generic_kernel_process_tree user_list trace_provenance protovms "
    "trace_attributes android_aflags gpu_info generic_gpu_frequency_event interrupt_info art_process_metadata "
    "journald_event zstd_compressed_packets concurrent_session_event stack_sample 900 for_testing ";

constexpr std::string_view kTrackEventFields =
    "24 cc_scheduler_state chrome_user_event chrome_keyed_service chrome_legacy_ipc chrome_histogram_sample "
    "chrome_latency_info 32 chrome_frame_reporter 35 chrome_message_pump 38 chrome_mojo_event_info "
    "chrome_application_state_info chrome_renderer_scheduler_state chrome_window_handle_event_info 43 "
    "chrome_content_settings_event_info 49 chrome_active_processes screenshot 52 correlation_id correlation_id_str "
    "correlation_id_str_iid callstack callstack_iid callstack_weight ";

std::string nameIn(std::string_view list, std::uint32_t wanted) {
    for (std::uint32_t number = 1; !list.empty() && number <= wanted;) {
        const std::string_view word = takeUntil(list, ' ');
        if (const auto given = parseWhole<std::uint32_t>(word)) number = *given;
        else if (number++ == wanted) return std::string(word);
    }
    return "field " + std::to_string(wanted);
}

}  // namespace

std::string describeField(FieldOwner owner, std::uint32_t number) {
    return owner == FieldOwner::Packet ? "packet " + nameIn(kPacketFields, number)
                                       : "typed argument " + nameIn(kTrackEventFields, number);
}

}  // namespace zs::perfetto
