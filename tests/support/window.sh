# For scripts that drive the real window, and read what happened from its title and the clipboard.
work=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; wait; rm -rf "$work"' EXIT

# Repeats a command until it succeeds, because a window answers in its own time: under qemu, a frame takes a second.
eventually() {
    for ((deadline = SECONDS + 400; SECONDS < deadline; )); do
        "${@:2}" && { echo "ok: $1"; return; }
        sleep 0.2
    done
    echo "FAILED: $1"
    exit 1
}
titled() { window=$(xdotool search --name "^$1" 2>/dev/null); }
copies() {
    xdotool key ctrl+c
    [[ $(timeout 5 xclip -o -selection clipboard 2>/dev/null | head -1) == "$1" ]]
}
click_copies() {
    xdotool mousemove --window "$window" "$1" "$2" click 1 sleep 0.4
    copies "$3"
}
ended() { ! kill -0 "$1" 2>/dev/null; }
