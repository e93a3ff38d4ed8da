-- Perfetto's views of counters, cores, the machine and the recording, which every script has.

CREATE VIEW counters AS
SELECT c.id, c.ts, c.track_id, c.value, t.name, t.unit, c.arg_set_id
FROM counter c JOIN counter_track t ON t.id = c.track_id;

CREATE VIEW sched_slice AS SELECT * FROM sched;
CREATE VIEW raw AS SELECT * FROM ftrace_event;

CREATE VIEW cpu AS
SELECT id, id AS ucpu, id AS cpu, ifnull(cluster_id, 0) AS cluster_id, processor, n.machine_id, capacity
FROM (
  SELECT cpu AS id, max(machine_id) AS machine_id FROM (
    SELECT cpu, machine_id FROM _busy_core UNION ALL SELECT cpu, machine_id FROM _core
    UNION ALL SELECT cpu, machine_id FROM cpu_counter_track UNION ALL SELECT cpu, machine_id FROM cpu_track)
  GROUP BY cpu) n
LEFT JOIN (SELECT cpu, cluster_id, processor, capacity, min(machine_id) FROM _core GROUP BY cpu) ON cpu = id;

CREATE VIEW cpu_available_frequencies AS SELECT id, cpu, freq, cpu AS ucpu FROM _core_frequency;

CREATE VIEW metadata AS
SELECT id, name, iif(count() OVER (PARTITION BY name, machine_id) > 1, 'multi', 'single') AS key_type, int_value,
  str_value, machine_id, 0 AS trace_id
FROM _metadata ORDER BY id;

CREATE PERFETTO FUNCTION extract_metadata_for_machine(machine LONG, name STRING) RETURNS ANY AS
SELECT ifnull(int_value, str_value) FROM _metadata WHERE name = $name AND machine_id = $machine LIMIT 1;

CREATE PERFETTO FUNCTION extract_metadata(name STRING) RETURNS ANY AS
SELECT ifnull(int_value, str_value) FROM _metadata WHERE name = $name ORDER BY machine_id LIMIT 1;

CREATE VIEW machine AS
SELECT id, ifnull(extract_metadata_for_machine(id, 'machine_raw_id'), 0) AS raw_id,
  extract_metadata_for_machine(id, 'machine_name') AS name,
  extract_metadata_for_machine(id, 'system_name') AS sysname,
  extract_metadata_for_machine(id, 'system_release') AS release,
  extract_metadata_for_machine(id, 'system_version') AS version,
  extract_metadata_for_machine(id, 'system_machine') AS arch,
  extract_metadata_for_machine(id, 'num_cpus') AS num_cpus,
  extract_metadata_for_machine(id, 'android_build_fingerprint') AS android_build_fingerprint,
  extract_metadata_for_machine(id, 'android_device_manufacturer') AS android_device_manufacturer,
  extract_metadata_for_machine(id, 'android_sdk_version') AS android_sdk_version,
  extract_metadata_for_machine(id, 'system_ram_bytes') AS system_ram_bytes,
  extract_metadata_for_machine(id, 'system_ram_gb') AS system_ram_gb,
  id AS label_index
FROM (SELECT 0 AS id UNION SELECT machine_id FROM _metadata);

-- The recorder repeats its counts as they grow.
CREATE VIEW stats AS
SELECT name, idx, severity, source, value, description, NULL AS machine_id, 0 AS trace_id FROM _problem
UNION ALL
SELECT name, idx, 'info', 'trace', max(value), '', machine_id, 0 FROM _recorder_count GROUP BY name, idx, machine_id;

CREATE PERFETTO FUNCTION _to_clock(clock STRING, ts LONG) RETURNS LONG AS
SELECT $ts - ts + clock_value FROM clock_snapshot WHERE clock_name = $clock AND machine_id = 0
ORDER BY ts > $ts, abs($ts - ts) LIMIT 1;

CREATE PERFETTO FUNCTION to_monotonic(ts LONG) RETURNS LONG AS SELECT _to_clock('MONOTONIC', $ts);
CREATE PERFETTO FUNCTION to_realtime(ts LONG) RETURNS LONG AS SELECT _to_clock('REALTIME', $ts);

CREATE PERFETTO FUNCTION abs_time_str(ts LONG) RETURNS STRING AS
SELECT strftime('%Y-%m-%dT%H:%M:%S', t / 1000000000, 'unixepoch') || printf('.%09d', t % 1000000000)
FROM (SELECT to_realtime($ts) AS t);

CREATE PERFETTO FUNCTION to_timecode(ts LONG) RETURNS STRING AS
SELECT printf('%02d:%02d:%02d %03d %03d %03d', $ts / 3600000000000, $ts / 60000000000 % 60, $ts / 1000000000 % 60,
  $ts / 1000000 % 1000, $ts / 1000 % 1000, $ts % 1000)
WHERE $ts IS NOT NULL;

CREATE VIEW gpu AS
SELECT row_number() OVER (ORDER BY machine_id, gpu) - 1 AS id, gpu AS ugpu, gpu, name, vendor, model, architecture, uuid,
  pci_bdf, arg_set_id, machine_id
FROM (
  SELECT gpu, machine_id FROM _gpu UNION SELECT gpu_id, machine_id FROM gpu_counter_track WHERE gpu_id IS NOT NULL)
LEFT JOIN _gpu USING(gpu, machine_id);

CREATE VIEW _linux_interrupt_mapping AS
SELECT min(id) AS id, number AS irq_id, name, machine_id FROM _interrupt GROUP BY machine_id, number;

CREATE VIEW __intrinsic_android_user_list AS SELECT DISTINCT number AS android_user_id, name AS type FROM _android_user;

CREATE VIEW __intrinsic_trace_diagnostics AS
SELECT id, substr(name, 8) AS key, str_value AS remediation FROM _metadata WHERE name GLOB 'advice.*';

-- Android's own uids, as in android_filesystem_config.h.
CREATE PERFETTO FUNCTION _system_user(app LONG) RETURNS STRING AS
SELECT CASE
  WHEN $app BETWEEN 1000 AND 1999 THEN 'AID_' || str_split(
    'SYSTEM_USER RADIO BLUETOOTH GRAPHICS INPUT AUDIO CAMERA LOG COMPASS MOUNT WIFI ADB INSTALL MEDIA ' ||
    'DHCP SDCARD_RW VPN KEYSTORE USB DRM MDNSR GPS UNUSED1 MEDIA_RW MTP UNUSED2 DRMRPC NFC SDCARD_R CLAT ' ||
    'LOOP_RADIO MEDIA_DRM PACKAGE_INFO SDCARD_PICS SDCARD_AV SDCARD_ALL LOGD SHARED_RELRO DBUS TLSDATE ' ||
    'MEDIA_EX AUDIOSERVER METRICS_COLL METRICSD WEBSERV DEBUGGERD MEDIA_CODEC CAMERASERVER FIREWALL ' ||
    'TRUNKS NVRAM DNS DNS_TETHER WEBVIEW_ZYGOTE VEHICLE_NETWORK MEDIA_AUDIO MEDIA_VIDEO MEDIA_IMAGE ' ||
    'TOMBSTONED MEDIA_OBB ESE OTA_UPDATE AUTOMOTIVE_EVS LOWPAN HSM RESERVED_DISK STATSD INCIDENTD ' ||
    'SECURE_ELEMENT LMKD LLKD IORAPD GPU_SERVICE NETWORK_STACK GSID FSVERITY_CERT CREDSTORE ' ||
    'EXTERNAL_STORAGE EXT_DATA_RW EXT_OBB_RW CONTEXT_HUB VIRTMANAGER ARTD UWB THREAD_NETWORK DICED DMESGD ' ||
    'JC_WEAVER JC_STRONGBOX JC_IDENTITYCRED SDK_SANDBOX SECURITY_LOG_WRITER PRNG_SEEDER UPROBESTATS',
    ' ', $app - 1000)
  WHEN $app = 0 THEN 'AID_ROOT'
  WHEN $app = 2000 THEN 'AID_SHELL'
  WHEN $app = 2001 THEN 'AID_CACHE'
  WHEN $app = 2002 THEN 'AID_DIAG'
  WHEN $app = 9999 THEN 'AID_NOBODY'
  WHEN $app BETWEEN 50000 AND 59999 THEN 'SHARED_GID'
  WHEN $app >= 90000 THEN 'ISOLATED_UID'
END;

-- Several packages may share a uid. The one that users know is chosen.
CREATE PERFETTO FUNCTION _intrinsic_package_lookup(uid LONG) RETURNS STRING AS
SELECT coalesce(
  (SELECT package_name FROM package_list WHERE uid = $uid % 100000 AND uid >= 10000
   ORDER BY package_name != 'com.google.android.gms', package_name GLOB 'com.android.providers.*', id),
  _system_user($uid % 100000), 'uid=' || $uid);
