#!/bin/bash
# Runs test programs that were built with ThreadSanitizer, and fails on a report from any process.
# Usage: run.sh BUILD PROGRAM...
set -u

reports=$(realpath "$1")/races
rm -rf "$reports"
mkdir -p "$reports"

# Debian 12's runtime cannot start where the kernel spreads addresses widely.
steady=(setarch -R)
if ! "${steady[@]}" true 2>/dev/null; then
    steady=(env)
    for _ in $(seq 30); do
        said=$("$1/slipwake-server" --version 2>&1)
        if [ $? -eq $((128 + $(kill -l SEGV))) ] || [[ $said == *"unexpected memory mapping"* ]]; then
            echo "tsan: skipped, as it needs either setarch -R or vm.mmap_rnd_bits=28"
            exit 0
        fi
    done
fi

status=0
here=$(realpath "$(dirname "$0")")
export TSAN_OPTIONS="log_path='$reports/race' suppressions='$here/suppressions.txt'"
"${steady[@]}" "$here/../run.sh" "$@" || status=1
for report in "$reports"/race.*; do
    if [ -e "$report" ]; then
        echo "--- $report"
        head -n 80 "$report"
        status=1
    fi
done
exit $status
