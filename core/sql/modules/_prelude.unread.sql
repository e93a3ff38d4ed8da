-- The tables of data that is not read, and that common modules name. They are empty if the trace has no such data, and
-- are refused if it has.

CREATE VIEW heap_graph_class(id, name, deobfuscated_name) AS
SELECT NULL, NULL, NULL WHERE _refuse_if_skipped('packet heap_graph');

CREATE VIEW heap_graph_object(id, upid, graph_sample_ts, self_size, native_size, reachable, type_id) AS
SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL WHERE _refuse_if_skipped('packet heap_graph');

CREATE VIEW __intrinsic_jit_frame(frame_id, jit_code_id) AS
SELECT NULL, NULL WHERE _refuse_if_skipped('packet v8_');

CREATE VIEW __intrinsic_jit_code(id, function_name) AS
SELECT NULL, NULL WHERE _refuse_if_skipped('packet v8_');

CREATE VIEW __intrinsic_v8_js_function(id, name, v8_js_script_id, is_toplevel, kind, line, col) AS
SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL WHERE _refuse_if_skipped('packet v8_');

CREATE VIEW __intrinsic_v8_js_code(id, jit_code_id, v8_js_function_id, tier, bytecode_base64) AS
SELECT NULL, NULL, NULL, NULL, NULL WHERE _refuse_if_skipped('packet v8_');

CREATE VIEW __intrinsic_v8_internal_code(id, jit_code_id, v8_isolate_id, function_name, code_type) AS
SELECT NULL, NULL, NULL, NULL, NULL WHERE _refuse_if_skipped('packet v8_');

CREATE VIEW __intrinsic_v8_wasm_code(id, jit_code_id, v8_isolate_id, v8_wasm_script_id, function_name, tier,
  code_offset_in_module) AS
SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL WHERE _refuse_if_skipped('packet v8_');

CREATE VIEW __intrinsic_v8_regexp_code(id, jit_code_id, v8_isolate_id, pattern) AS
SELECT NULL, NULL, NULL, NULL WHERE _refuse_if_skipped('packet v8_');

CREATE VIEW __intrinsic_android_network_packets(id, iface, direction, packet_count, packet_length, packet_transport,
  packet_tcp_flags, packet_tcp_flags_str, socket_tag, socket_tag_str, socket_uid, local_port, remote_port,
  packet_icmp_type, packet_icmp_code) AS
SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL WHERE
  _refuse_if_skipped('packet network_packet');

CREATE VIEW __intrinsic_track_event_callstacks(slice_id, track_id, callsite_id, weight) AS
SELECT NULL, NULL, NULL, NULL WHERE _refuse_if_skipped('callstack');
