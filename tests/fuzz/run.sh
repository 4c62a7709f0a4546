#!/bin/sh
# Runs every fuzz target side by side, each for SECONDS. The build folder comes from:
#
#     CC=clang meson setup BUILD_DIR -Dfuzz=true
#
# What a target learns, and any input that breaks it, is kept in BUILD_DIR/tests/fuzz.
set -eu

if [ $# -ne 2 ]; then
    echo "usage: $0 BUILD_DIR SECONDS" >&2
    exit 2
fi
seeds=$(dirname "$0")/seeds
work=$1/tests/fuzz
ninja -C "$1" fuzzers

jobs=
for folder in "$seeds"/*; do
    name=${folder##*/}
    mkdir -p "$work/corpus-$name"
    "$work/fuzz-$name" -max_total_time="$2" -max_len=2048 -timeout=60 \
        -artifact_prefix="$work/$name-" "$work/corpus-$name" "$folder" >"$work/$name.log" 2>&1 &
    jobs="$jobs $name:$!"
done

status=0
for job in $jobs; do
    name=${job%:*}
    if wait "${job#*:}"; then
        echo "$name: $(tail -n 1 "$work/$name.log")"
    else
        grep -v "^#[0-9]" "$work/$name.log"
        echo "$name: FAILED" >&2
        status=1
    fi
done
exit $status
