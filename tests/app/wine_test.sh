#!/usr/bin/env bash
# Unpacks the Windows zip and drives its window under Wine, on the display that `scripts/test --windows` has started.
set -euo pipefail
build=$1
. tests/support/window.sh

home="$work/性能 分析"
cpack --config "$build/CPackConfig.cmake" -B "$work" >/dev/null
unzip -q "$work"/zonescope-*.zip -d "$home"
mv "$home"/zonescope-*/* "$home"
windows_path() { echo "Z:${1//\//\\}"; }
console=(wine "$home/zonescope.exe")
rm -rf "${WINEPREFIX:?}"/drive_c/users/*/AppData/Roaming/Zonescope  # or the views of the last run would come back

only_system_libraries() {
    ! x86_64-w64-mingw32-objdump -p "$home"/*.exe | sed -n 's/.*DLL Name: //p' |
        grep -viE '^(advapi32|bcrypt|dwrite|gdi32|imm32|kernel32|msvcrt|ole32|opengl32|shell32|user32|ws2_32)\.dll$'
}
eventually "it needs only Windows' own libraries" only_system_libraries
eventually "the licences come with it" test -s "$home/licences/freetype.txt" -a -s "$home/LICENSE.txt"

echo '[{"name":"左","ph":"X","ts":0,"dur":10},{"name":"右","ph":"X","ts":10,"dur":90}]' >"$home/第一 帧.json"
echo '[{"name":"needle","ph":"X","ts":0,"dur":1},{"name":"haystack","ph":"X","ts":500,"dur":500}]' >"$home/second.json"
wine "$home/zonescope-window.exe" "$(windows_path "$home/第一 帧.json")" &
viewer=$!
started+=("$viewer")
eventually "a trace opens from a Chinese path" titled "第一 帧.json"
xdotool windowfocus "$window"
main=$window

lane=127  # the first lane, under the toolbar, the overview, the ruler and two headings
eventually "a click selects a zone" click_copies 600 $lane 右
xdotool mousemove --window "$window" 40 $lane click --repeat 9 --delay 20 4
eventually "the wheel zooms at the pointer" click_copies 600 $lane 左
pans() {
    xdotool mousemove --window "$window" 750 400 sleep 0.2 mousedown 1 sleep 0.1 mousemove --window "$window" 50 400 sleep 0.2 mouseup 1
    click_copies 600 $lane 右
}
eventually "a drag pans" pans

xdotool key ctrl+o
eventually "the system's dialog asks for a file" titled "Open a trace"
xdotool windowfocus "$window" sleep 0.5 type --delay 20 second.json
xdotool key Return
eventually "and that file opens" titled second.json
xdotool windowfocus "$main" sleep 0.5 key ctrl+shift+f sleep 0.5 type --delay 20 needle
xdotool key Return
eventually "a search goes to its zone" copies needle

has_zones() { [[ $("${console[@]}" query "$1" "SELECT count(*) FROM slice" --csv 2>/dev/null | tail -n 1) == "$2"$'\r' ]]; }
xdotool key Escape sleep 0.3 key ctrl+s sleep 0.7 key Return
eventually "it is saved beside the trace" has_zones "$home/second.zscope" 2

wine "$build/replay.exe" tests/data/tracy/ondemand-0.14.0.client.bin >"$work/port" &
started+=($!)
eventually "a client listens" test -s "$work/port"
xdotool key ctrl+k sleep 0.7 type --delay 20 "127.0.0.1:$(tr -d '\r' <"$work/port")"
xdotool key Return
eventually "it captures from the client" titled toygame
saves_capture() {
    rm -f "$work/live.zscope"  # an earlier try may have come before the capture ended
    xdotool key ctrl+s sleep 0.7 type --delay 10 "$(windows_path "$work/live.zscope")"
    xdotool key Return sleep 4
    has_zones "$work/live.zscope" 5445  # with the GPU's, and the sections
}
eventually "the capture is saved" saves_capture

xdotool key ctrl+q
eventually "Ctrl+Q quits" ended "$viewer"
wait "$viewer"
eventually "the file is remembered" grep -q '性能 分析\\\\second.json' "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/Zonescope/settings.json
