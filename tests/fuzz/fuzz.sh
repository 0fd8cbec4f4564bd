#!/usr/bin/env bash
# Usage: tests/fuzz/fuzz.sh BUILD_DIR SECONDS [TARGET...]
#
# Fuzzes each target for that long, and fails if any had a finding. Without targets it takes all,
# and skips those whose application is missing. BUILD_DIR was built with TENON_FUZZ=ON.
#
# BUILD_DIR/fuzz/TARGET gets the log, the findings, and a corpus from which the next call goes on.
# To repeat a finding: TENON_FUZZ_TARGET=TARGET BUILD_DIR/tests/bin/tenon-fuzz FILE
set -euo pipefail

build=$(realpath "$1")
seconds=$2
targets=("${@:3}")
program=$build/tests/bin/tenon-fuzz
skipped=77

fuzz() {
    local target=$1 folder=$2 longest=16384
    if [[ $target == *.outputs ]]; then
        longest=1048576
    fi

    mkdir -p "$folder/corpus"
    TENON_FUZZ_TARGET=$target TENON_FUZZ_FOLDER=$folder "$program" -print_final_stats=1 \
        -seed=1 -max_total_time="$seconds" -max_len="$longest" -timeout=60 -rss_limit_mb=3072 \
        -entropic_scale_per_exec_time=1 -print_funcs=0 -report_slow_units=5 \
        -dict="$folder/dictionary" -artifact_prefix="$folder/" \
        "$folder/corpus" "$folder/seeds" >"$folder/log" 2>&1
}

if ((${#targets[@]} == 0)); then
    mapfile -t targets < <("$program")
fi

failed=()
for target in "${targets[@]}"; do
    folder=$build/fuzz/$target
    status=0
    fuzz "$target" "$folder" || status=$?

    if ((status == 0)); then
        echo "$target: $(grep DONE "$folder/log")"
    elif ((status == skipped)); then
        echo "$target: SKIPPED, $(head --lines=1 "$folder/log")"
    else
        echo "$target: FAILED"
        grep --text --invert-match '^#[0-9]' "$folder/log" | tail --lines=80
        failed+=("$target")
    fi
done

if ((${#failed[@]} > 0)); then
    echo "Findings in: ${failed[*]}" >&2
    exit 1
fi
