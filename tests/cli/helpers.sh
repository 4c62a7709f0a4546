# shellcheck shell=bash
# Functions for the scripts of the acceptance tests.

# put FILE ROW...: writes a file of these lines, and the folders that it lies in.
put() {
    mkdir -p -- "$(dirname -- "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# rubble SIDE SEED SYMBOLS: a square map of symbols picked at random, with a floor border.
rubble() {
    awk -v side="$1" -v seed="$2" -v symbols="$3" 'BEGIN {
        srand(seed)
        for (y = 0; y < side; y++) {
            row = ""
            for (x = 0; x < side; x++) {
                inside = x % (side - 1) && y % (side - 1)
                row = row (inside ? substr(symbols, 1 + int(rand() * length(symbols)), 1) : ".")
            }
            print row
        }
    }'
}

# queries SIDE COUNT: random queries for a map of that side.
queries() {
    awk -v side="$1" -v count="$2" 'function any() { return int(rand() * side) }
        BEGIN { srand(1); while (count-- > 0) print any(), any(), any(), any() }'
}

# changes SIDE COUNT: lines that build and remove random walls on a map of that side.
changes() {
    awk -v side="$1" -v count="$2" 'function any() { return int(rand() * side) }
        BEGIN { while (count-- > 0) print "set", any() "," any(), count % 2 ? "wall" : "floor" }'
}

# scenario LINE...: a Moving AI scenario, from lines with spaces for its tabs.
scenario() {
    echo 'version 1'
    printf '%s\n' "$@" | tr ' ' '\t'
}

# await COMMAND...: waits until the command succeeds.
await() {
    local tries=3000
    until "$@"; do
        ((tries-- > 0)) || return
        sleep 0.01
    done
}

# unprivileged COMMAND...: runs it without root's power to write anywhere.
unprivileged() {
    if ((EUID == 0)); then
        setpriv --bounding-set=-dac_override --inh-caps=-dac_override "$@"
    else
        "$@"
    fi
}

is_stopped() {
    [[ $(cut -d ' ' -f 3 "/proc/$1/stat") == T ]]
}

has_temporary() {
    compgen -G '.doorpath-*' >/dev/null
}

# Prints the last status and the file `old`, and fails if a draft was left behind.
left_alone() {
    echo $?
    cat old
    ! has_temporary
}

# png_size FILE: its width and height, if it is a PNG.
png_size() {
    [[ $(head -c 4 "$1" | tail -c 3) == PNG ]] &&
        od -An -j16 -N8 -tu4 --endian=big "$1" | xargs
}

# same_for_any_jobs ARGUMENT...: prints how many lines the run gives, if threads change nothing.
same_for_any_jobs() {
    local jobs
    for jobs in 1 2 7; do
        doorpath -j "$jobs" "$@" >".out$jobs" 2>".err$jobs"
        echo "exit $?" >>".err$jobs"
        cmp .out1 ".out$jobs" && diff .err1 ".err$jobs" >&2 || return
    done
    wc -l <.out1
}

# peak_kilobytes PID
peak_kilobytes() {
    awk '/VmHWM/ { print $2 }' "/proc/$1/status"
}

# Writes grey.png: one row of the greys 255, 255, 100 and 255.
grey_png() {
    base64 -d >grey.png <<<'iVBORw0KGgoAAAANSUhEUgAAAAQAAAABCAAAAADcV1ARAAAADUlEQVR4nGP4/z/lPwAIxQNiai9MewAAAABJRU5ErkJggg=='
}

# ldtk_levels NAME=ROW...: an LDtk project with a linear layout, from rows such as 2,0,3. The values
# are 1 for a wall, 2 for the start and 3 for the goal.
ldtk_levels() {
    jq -n --args '{
        jsonVersion: "1.5.3", worldLayout: "LinearHorizontal", defaultGridSize: 8,
        defs: {layers: [{uid: 1, identifier: "Grid", type: "IntGrid", gridSize: 8, intGridValues: [
            {value: 1, identifier: "wall"}, {value: 2, identifier: "start"},
            {value: 3, identifier: "goal"}]}]},
        levels: [$ARGS.positional[] | split("=") | (.[1] | split(",") | map(tonumber)) as $row | {
            identifier: .[0], worldX: -1, worldY: -1, pxWid: (8 * ($row | length)), pxHei: 8,
            layerInstances: [{__identifier: "Grid", __type: "IntGrid", __cWid: ($row | length),
                __cHei: 1, __gridSize: 8, layerDefUid: 1, intGridCsv: $row}]}]}' "$@"
}
