#!/bin/bash
# Runs test programs side by side, each with a scratch folder of its own, and sums them up.
# Usage: run.sh BUILD PROGRAM...
set -u

SLIPWAKE_BUILD=$(realpath "$1")
export SLIPWAKE_BUILD
shift
logs="$SLIPWAKE_BUILD/test-logs"
rm -rf "$logs"
mkdir -p "$logs"

# Only a hung program meets this limit.
limit_s=$([ -n "${SLIPWAKE_FULL_LENGTH:-}" ] && echo 3600 || echo 420)
# Most of a system test is waiting for a game that runs in real time.
at_once=$(($(nproc) + 1))

log_of() {
    echo "$logs/$(basename "$(dirname "$1")")-$(basename "$1").log"
}

run_one() {
    local log scratch status=0 began=$SECONDS
    log=$(log_of "$1")
    scratch=$(mktemp -d)
    # Mesa and SDL leak at exit, from libraries already unloaded, which no rule can name.
    [[ $1 != */tests/window/* ]] || export ASAN_OPTIONS=detect_leaks=0
    TMPDIR=$scratch timeout -k 5 "$limit_s" "$1" >"$log" 2>&1 </dev/null || status=$?
    rm -rf "$scratch"
    if [ $status -ne 0 ] && ! grep -q '^\[  FAILED  \]' "$log"; then
        echo "[  FAILED  ] $1 ended with status $status" >>"$log"
    fi
    echo "$([ $status -eq 0 ] && echo 'ok  ' || echo FAIL) $(basename "$log" .log)" \
        "($((SECONDS - began)) s)"
}

for program in "$@"; do
    while [ "$(jobs -pr | wc -l)" -ge "$at_once" ]; do
        wait -n
    done
    run_one "$program" &
done
wait

count() {
    grep -h "^\[ *$1 *\] [^0-9]" "$2" | sort -u | wc -l
}

sed -n 's/^figure: /  /p' "$logs"/*.log
passed=0
failed=0
skipped=0
for program in "$@"; do
    log=$(log_of "$program")
    failures=$(count FAILED "$log")
    passed=$((passed + $(count OK "$log")))
    skipped=$((skipped + $(count SKIPPED "$log")))
    failed=$((failed + failures))
    if [ "$failures" -gt 0 ]; then
        echo "--- $log"
        grep -vE '^(\[ +OK \]|figure: )' "$log" | tail -n 40
    fi
done
[ $skipped -eq 0 ] || echo "$skipped skipped"
echo "$passed passed, $failed failed"
[ $failed -eq 0 ] && [ $passed -gt 0 ]
