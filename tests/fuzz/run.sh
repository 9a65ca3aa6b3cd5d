#!/bin/bash
# Runs fuzz targets, all unless some are named, and prints a line for each.
# Usage: run.sh BUILD SECONDS [TARGET...]   each for that much processor time, on a corpus that grows
#        run.sh BUILD short [TARGET...]     the seeds, the past findings, and the same few mutations
set -u

build=$1
length=$2
shift 2
fuzzer=$build/slipwake-fuzz
findings=$(dirname "$0")/findings
mkdir -p "$build/logs" "$build/found"
export LC_ALL=C
shopt -s nullglob

# Clang 14's sanitizers fail at random where the kernel spreads addresses widely.
steady=(setarch -R)
"${steady[@]}" true 2>/dev/null || steady=(env)

fuzz_one() {
    local target=$1 runs=$2 seeds=$build/seeds/$1 known flags
    rm -rf "$seeds"
    mkdir -p "$seeds" "$build/corpus/$target"
    "${steady[@]}" "$fuzzer" --target="$target" --seeds="$seeds" || return
    known=("$seeds"/* "$findings/$target"-*)
    if [ "$length" = short ]; then
        # Compared values hold addresses, and counts follow the order of a folder's files. Either
        # would steer the run another way on another machine.
        flags=(-seed=1 -runs=$((${#known[@]} + runs)) -use_cmp=0 -use_counters=0)
    else
        flags=(--cpu-s="$length" -entropic_scale_per_exec_time=1 "$build/corpus/$target")
    fi
    # The driver has a limit of its own on each input, in processor time.
    "${steady[@]}" "$fuzzer" --target="$target" -timeout=0 -report_slow_units=100000 -reload=0 \
        -mutate_depth=2 -print_funcs=0 -close_fd_mask=1 -artifact_prefix="$build/found/$target-" \
        -seed_inputs="$(IFS=, && echo "${known[*]}")" "${flags[@]}"
}

report_one() {
    local log=$build/logs/$1.log edges
    if ! fuzz_one "$@" >"$log" 2>&1 </dev/null; then
        echo "FAIL fuzz-$1: $log"
        grep -v '^#[0-9]' "$log" | tail -n 60 | cut -c 1-200
        return 1
    fi
    edges=$(sed -n 's/.* cov: \([0-9]*\) .*/\1/p' "$log" | tail -n 1)
    echo "ok   fuzz-$1: $(grep '^accepted' "$log" | tail -n 1), $edges edges"
}

listed=$("${steady[@]}" "$fuzzer") || exit 1
# shellcheck disable=SC2046 # a name has no spaces
[ $# -gt 0 ] || set -- $(cut -d ' ' -f 1 <<<"$listed")
failed=0
running=0
for target in "$@"; do
    if [ $running -ge "$(nproc)" ]; then
        wait -n || failed=1
        running=$((running - 1))
    fi
    report_one "$target" "$(sed -n "s/^$target //p" <<<"$listed")" &
    running=$((running + 1))
done
for ((; running > 0; running--)); do
    wait -n || failed=1
done
exit $failed
