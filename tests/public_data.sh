#!/usr/bin/env bash
# Checks answers that others have published, if their maps are in a folder beside the checkout.
set -uo pipefail
data=$DOORPATH_SOURCE/../shared/data
if [[ ! -d $data ]]; then
    echo "skipped: there are no public maps in $data"
    exit 77
fi

passed=0 failed=0
expect() {
    if [[ $2 == "$3" ]]; then
        ((++passed))
    else
        echo "$1: $2, not $3"
        ((++failed))
    fi
}

# Lengths are published to as few as 2 decimals or 6 digits.
for scenario in "$data"/movingai/*.scen; do
    wrong=$(paste <("$DOORPATH" -q -f tsv "$scenario" | tail -n +2 | cut -f 7) \
        <(awk 'NR > 1 && NF > 1 { print $9 + 0 }' CONVFMT=%.12g OFMT=%.12g "$scenario") |
        awk 'NF < 2 || ($1 - $2) ^ 2 > (0.0051 + 1e-5 * $2) ^ 2 { wrong++ } END { print wrong + 0 }')
    expect "wrong lengths in ${scenario##*/}" "$wrong" 0
done

declare -A steps=([tiny]=15 [normal]=308 [braid200]=596 [perfect2k]=24668 [combo6k]=19194)
for maze in "${!steps[@]}"; do
    expect "steps through $maze" "$("$DOORPATH" --moves 4 "$data/mazes/$maze.png" | wc -w)" "${steps[$maze]}"
done

echo "public-data: $passed passed, $failed failed"
((failed == 0))
