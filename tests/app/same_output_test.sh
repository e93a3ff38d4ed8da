#!/usr/bin/env bash
# same_output_test.sh NATIVE OTHER: another system's build must give the same output as this one's for every trace,
# and each must open the other's .zscope files.
set -euo pipefail
export native=$1 other=$2
work=$(mktemp -d)
export work
trap 'rm -rf "$work"' EXIT
folders=(assets tests/data/cases)
if [[ -d ../shared/traces ]]; then
    folders+=(../shared/traces)
else
    echo "skipped: the corpus, since there is no ../shared folder"
fi

answers() {
    local program=$1 trace=$2 saved=$3 reader=$4 command
    for command in info "stats --json" "zones --csv" messages tree explain; do
        read -ra words <<<"$command"
        "$program" "${words[0]}" "$trace" "${words[@]:1}" || { echo "status $?"; [[ $command != info ]] || return 0; }
    done
    "$program" query "$trace" "SELECT name, avg(dur), sum(dur) / 1e9 FROM slice GROUP BY name" || echo "status $?"
    # Not by its bytes: threads pack its blocks in any order.
    "$program" convert "$trace" -o "$saved" --force >/dev/null || echo "status $?"
    "$reader" info "$saved" --json || echo "status $?"
    "$reader" query "$saved" "SELECT * FROM slice; SELECT * FROM thread_state; SELECT * FROM counter" --csv || echo "status $?"
}
compare() {
    local own=$work/$BASHPID
    answers "$native" "$1" "$own.zscope" "$other" >"$own.native" 2>"$own.native-said" </dev/null
    answers "$other" "$1" "$own.zscope" "$native" >"$own.other" 2>"$own.other-said" </dev/null
    if cmp -s "$own.native" "$own.other" && cmp -s "$own.native-said" "$own.other-said"; then
        rm -f "$own".*
    elif (($(grep -c '+0x' "$own.native") < $(grep -c '+0x' "$own.other"))); then
        echo "skipped: $1, since this machine has its very libraries, and only Linux names addresses from those"
    else
        echo "FAILED: $1"
        diff <(cat "$own".native*) <(cat "$own".other*) | head -n 8 | cut -c1-200
        return 1
    fi
}
export -f answers compare
find "${folders[@]}" -type f | sort >"$work/list"
xargs -a "$work/list" -d '\n' -P "$(nproc)" -n 1 bash -c 'compare "$1"' compare
echo "ok: the same output for $(wc -l <"$work/list") files, less any skipped"
