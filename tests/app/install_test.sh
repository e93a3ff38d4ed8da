#!/usr/bin/env bash
# Builds the package from a clone, deletes the clone, and uses what the package and `cmake --install` give.
set -euo pipefail
project=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
check() {
    "${@:2}" >"$work/output" 2>&1 || { echo "FAILED: $1"; cat "$work/output"; exit 1; }
    echo "ok: $1"
}
refuses() { ! "${@:2}" 2>"$work/said" && cat "$work/said" && grep -q "$1" "$work/said"; }

# The files as they are now, committed or not, behind a git URL.
git init -q "$work/origin"
snapshot=(git --git-dir "$work/origin/.git" --work-tree "$project" -c user.name=test -c user.email=test@invalid)
"${snapshot[@]}" add -A
"${snapshot[@]}" commit -qm snapshot
git clone -q "file://$work/origin" "$work/clone"
check "a clone builds" "$work/clone/scripts/run" --version
check "cmake --install works" cmake --install "$work/clone/build" --prefix "$work/prefix"
check "cpack makes a package" cpack --config "$work/clone/build/CPackConfig.cmake" -B "$work/package"
rm -rf "$work/clone" "$work/origin"

cd "$work"
package=$(echo package/zonescope_*.deb)
dpkg-deb -x "$package" root
for needed in libglfw3 libsqlite3-0 libzstd1 libegl1 fonts-fork-awesome; do
    check "it depends on $needed" grep -q "$needed" <(dpkg-deb -f "$package" Depends)
done
for prefix in root/usr prefix; do
    program=$prefix/bin/zonescope
    share=$prefix/share
    demo=$share/zonescope/assets/demo.tracy
    check "$prefix has every file" ls $share/{icons/hicolor/scalable/apps/zonescope.svg,doc/zonescope/copyright} \
        $share/zonescope/{docs/README.md,README.md,third_party/NOTICES.md}
    check "the desktop entry is valid" desktop-file-validate $share/applications/zonescope.desktop
    check "the file types are valid" update-mime-database $share/mime
    check ".zscope is a type" grep -q 'x-zscope:\*.zscope' $share/mime/globs2
    check "the demo opens" grep -q 'Collect garbage' <($program stats $demo)
    check "it draws" $program render $demo -o demo.png
done
lacks() { ! grep -rl "$@"; }
check "nothing refers to the clone" lacks "$work/clone" root
for command in $($program --help | awk '/^ *(Subcommands|SUBCOMMANDS)/ { on = 1 } on && /^  [a-z]/ { print $1 }'); do
    check "the man page has $command" grep -q "^.BI $command " $share/man/man1/zonescope.1
done

export XDG_CONFIG_HOME=$work
unset DISPLAY WAYLAND_DISPLAY
check "with no display it says what to do" refuses "need no display" $program $demo
under() { (ulimit "$1" "$2" && "${@:3}"); }
check "with too little address space, render says so" refuses "ulimit -v" under -v 400000 $program render $demo -o demo.png
check "and so does the window" refuses "ulimit -v" under -v 400000 $program $demo
check "with no room for a thread, it says so" refuses "cannot start a thread" under -s 4000000 under -v 2000000 $program info $demo
check "a limit on a file's size is a message" refuses "File too large" under -f 20 $program convert $demo -o demo.zscope
export __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent
check "with no OpenGL, render says what to install" refuses "install libegl1" $program render $demo -o demo.png
check "and the other commands work" $program convert $demo -o demo.zscope
for command in info zones stats messages tree explain "find demo.zscope Physics" "diff demo.zscope $demo" \
    "query demo.zscope VALUES(1)"; do
    [[ $command == *" "* ]] || command+=" demo.zscope"
    read -ra words <<<"$command"
    check "${words[0]} works" $program "${words[@]}"
done
