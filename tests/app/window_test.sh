#!/usr/bin/env bash
# Drives the real window under Xvfb.
set -euo pipefail
program=$1
. tests/support/window.sh

# Without -noreset it restarts whenever its last client leaves, and refuses a program that connects just then.
Xvfb -noreset -displayfd 3 -screen 0 1400x900x24 -nolisten tcp 3>"$work/display" 2>/dev/null &
started+=($!)
eventually "the display starts" test -s "$work/display"
DISPLAY=:$(<"$work/display")
# GL drivers keep memory until they are unloaded, which a sanitizer would take for a leak.
export DISPLAY XDG_CONFIG_HOME=$work ASAN_OPTIONS=detect_leaks=0

cat >"$work/second.json" <<'JSON'
[{"name":"needle","ph":"X","ts":0,"dur":1},{"name":"haystack","ph":"X","ts":500,"dur":500}]
JSON
echo '[{"name":"left","ph":"X","ts":0,"dur":10},{"name":"right","ph":"X","ts":10,"dur":90}]' | gzip | "$program" - &
viewer=$!
started=("$viewer" "${started[@]}")
eventually "a trace opens from standard input" titled "standard input"
xdotool windowfocus "$window"

lane=127  # the first lane, under the toolbar, the overview, the ruler and two headings
eventually "a click selects a zone" click_copies 600 $lane right
xdotool mousemove --window "$window" 40 $lane click --repeat 15 --delay 20 4
eventually "the wheel zooms at the pointer" click_copies 600 $lane left
xdotool key Home
eventually "Home fits the trace" click_copies 600 $lane right

eventually "the window has the class of its desktop entry" xdotool search --classname '^zonescope$'
setxkbmap fr
xdotool mousemove --window "$window" 40 $lane sleep 0.3 key --delay 60 w w w w w w w w w w w w
eventually "W zooms on AZERTY" click_copies 600 $lane left
setxkbmap us

xdotool key ctrl+o sleep 0.5 type --delay 20 "$work/second.json"
xdotool key Return
eventually "the file browser opens a path" titled second.json
xdotool key ctrl+shift+f sleep 0.5 type --delay 20 needle
xdotool key Return
eventually "a search goes to its zone" copies needle

without_opengl() { ! MESA_GL_VERSION_OVERRIDE=2.1 "$program" "$work/second.json" 2>"$work/said" && grep -q "needs OpenGL 3.3" "$work/said"; }
eventually "an old OpenGL is a message" without_opengl

xdotool key ctrl+q
eventually "Ctrl+Q quits" ended "$viewer"
wait "$viewer"
eventually "the file is remembered" grep -q second.json "$work/zonescope/settings.json"
