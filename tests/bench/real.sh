# The `real` part of scripts/bench, which sources this file: real traces, alone and repeated to 500 MB.

# NAME COMMAND...: as `measure`, but to a microsecond, since a real trace takes few milliseconds.
measure_finely() {
    local start=$EPOCHREALTIME
    /usr/bin/time -o "$work/peak" -f %M "${@:2}" >"$work/$1.output" 2>/dev/null
    awk -v start="$start" -v end="$EPOCHREALTIME" '{ print end - start, $1 }' "$work/peak" >>"$work/$1"
}

# TITLE FILE TURNS TIMES_AS_FAST [SQL]. With no SQL, the file is only loaded.
# The serial share is Amdahl's, from the time on one core and on all.
real_row() {
    local ours=(build/zonescope info --json "$2")
    [[ -z ${5:-} ]] || ours=(build/zonescope query --csv "$2" "$5")
    rm -f "$work/peer" "$work/ours" "$work/alone"
    touch "$work/peer"
    for ((turn = 0; turn < $3; ++turn)); do
        # On large files it takes a minute, so it has one turn.
        if [[ $shell ]] && ((turn == 0 || $3 > 3)); then measure_finely peer "$shell" -Q "${5:-SELECT 1}" "$2"; fi
        measure_finely ours "${ours[@]}"
        measure_finely alone taskset -c 0 "${ours[@]}"
    done
    if [[ $shell && ${5:-} ]]; then cmp <(tail -1 "$work/peer.output") <(tail -1 "$work/ours.output" | tr -d '\r'); fi
    awk -v title="$1" -v least="$4" -v cores="$(nproc)" -v peer="$(median peer)" -v ours="$(median ours)" \
        -v alone="$(median alone)" '
        $2 > peak[FILENAME] { peak[FILENAME] = $2 }
        END {
            serial = cores > 1 ? 100 * (cores * ours / alone - 1) / (cores - 1) : 100
            printf "%-26s %7.3f s %5.0f MB %5.0f%%", title, ours, peak[ARGV[2]] * 1024 / 1e6, (serial > 100 ? 100 : serial)
            met = peer == "" || peer >= least * ours
            if (peer != "") printf " %8.3f s %5.0f MB %5.1f  %s (%s)", peer, peak[ARGV[1]] * 1024 / 1e6, peer / ours,
                met ? "met" : "MISSED", least
            print ""
            exit !met
        }' "$work/peer" "$work/ours" || status=1
}

# [TRACE_PROCESSOR_SHELL]
real() {
    local shell=${1:-} traces=../shared/traces file=$work/trace
    [[ -d $traces ]] || { echo "This part needs the real traces in $traces." >&2 && exit 1; }
    echo "                           zonescope     peak serial   perfetto     peak times as fast (target)"
    for entry in "Chromium protobuf:perfetto/chromium-156-startup.pftrace" \
        "Pixel 6a:perfetto/android-13-pixel6a-startup.pftrace" "Chromium JSON:chrome/chromium-156-startup.json"; do
        gzip -dc "$traces/${entry#*:}.gz" >"$work/real"
        real_row "${entry%:*}" "$work/real" 9 10
        build/make_repeated 500 <"$work/real" >"$file"
        real_row "  500 MB" "$file" 3 10
        [[ $entry == *JSON* ]] || continue
        gzip -1 <"$file" >"$file.gz"
        real_row "  500 MB, as gzip" "$file.gz" 3 10
    done
    build/make_trace sched 5000000 >"$file" 2>/dev/null
    real_row "5 million context switches" "$file" 3 12
    build/make_trace trackevent 5000000 >"$file" 2>/dev/null
    real_row "5 million track events" "$file" 3 15
    real_row "  and each with its parent" "$file" 3 8 \
        'SELECT count(*), sum(p.dur - s.dur) FROM slice s JOIN slice p ON p.id = s.parent_id'
    real_row "  and lag() on each track" "$file" 3 4 \
        'SELECT count(gap), sum(gap) FROM (SELECT ts - lag(ts) OVER (PARTITION BY track_id ORDER BY ts) AS gap FROM slice)'
}
