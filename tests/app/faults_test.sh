#!/usr/bin/env bash
# Runs the corpus's inputs with known answers. Exactly those listed here may be wrong, so one that is mended must
# leave the list.
set -euo pipefail
faults=../shared/faults
if [[ ! -d $faults ]]; then
    echo "skipped: there is no ../shared folder with the corpus"
    exit 77
fi

waiting=(
    # The answer there counts a recursive call twice, and `find` counts it once.
    formats/art/firefox-android-regular.trace.gz
)

report=$(python3 $faults/check.py "$1" $faults/{answers,perfetto,systrace,reports,why,formats} || true)
echo "$report"
diff <(printf '%s\n' "${waiting[@]}" | sort) <(sed -n 's/^\([a-z]*\/[^ ]*\): .*/\1/p' <<<"$report" | sort)
