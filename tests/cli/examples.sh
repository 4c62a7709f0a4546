#!/usr/bin/env bash
# Runs the examples in the manual and the READMEs, beside a copy of samples/.
#
# In a transcript (.EX in a manual, ```console in Markdown) each "$ " line is a command, which goes
# on in the next line if it ends in "|" or "\". The lines after it, if any, must equal its standard
# output followed by its standard error; with none, it must not fail as a mistake would.
# In samples/README.md each `doorpath ...` span is such a command too, run in that folder.
# With --no-editors, those that read Tiled or LDtk files are skipped.
set -u
no_editors=${1-}
PATH=${DOORPATH%/*}:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

transcripts() {
    local fence='```'
    case $1 in
    *.md) sed -n "/^${fence}console/,/^$fence\$/{ s/^$fence.*/.EE/; p; }" "$1" ;;
    *)
        sed -n '/^\.EX/,/^\.EE/{ s/^\.EX/.EE/; p; }' "$1" |
            sed -e 's/\\-/-/g; s/\\(ti/~/g; s/\\&//g' -e "s/\\\\(aq/'/g" -e 's/\\e/\\/g'
        ;;
    esac
    if [[ $1 == */samples/README.md ]]; then
        grep -o $'\x60doorpath [^\x60]*' "$1" | sed 's/^./$ /'
    fi
}

# Writes N.command and N.wanted for each example, and one script that runs them all in one shell.
split_into() {
    awk -v folder="$1" '
        function end_command() {
            printf "} >%s.out 2>%s.err </dev/null\n", name, name
            printf "status=$?; echo $status >%s.status; (exit $status)\n", name
        }
        /^\.EE$/ { name = ""; next }
        /^\$ / && !going_on {
            name = sprintf("%s/%03d", folder, ++count)
            $0 = substr($0, 3)
            going_on = 1
            print "{"
        }
        going_on {
            print
            print >(name ".command")
            going_on = /[|\\]$/
            if (!going_on)
                end_command()
            next
        }
        name { print >(name ".wanted") }' >"$1/script"
}

lacks_a_tool() {
    local tool
    [[ $no_editors ]] && grep -qE 'tmx|ldtk|levels|draft' "$1" && return
    for tool in jq parallel python3; do
        grep -qw "$tool" "$1" && ! command -v "$tool" >/dev/null && return
    done
    return 1
}

is_right() {
    if [[ -e $1.wanted ]]; then
        # GNU parallel runs lscpu, which grumbles where there is no /sys.
        cat "$1.out" "$1.err" | sed '/^lscpu: /d' | diff "$1.wanted" -
    elif [[ $(<"$1.status") != [0134] ]]; then
        cat "$1.err"
        return 1
    fi
}

passed=0 failed=0 skipped=0
for document in man/doorpath.1 man/doorpath-tutorial.7 README.md samples/README.md; do
    records=$(mktemp -d -p "$scratch")
    mkdir "$records/work"
    cp -R "$DOORPATH_SOURCE/samples" "$records/work"
    [[ -e $DOORPATH_SOURCE/$document ]] || failed=$((failed + 1))
    transcripts "$DOORPATH_SOURCE/$document" | split_into "$records"
    folder=$records/work
    [[ $document == samples/* ]] && folder+=/samples
    (cd "$folder" && HOME=$records bash "$records/script")
    for command in "$records"/*.command; do
        if [[ ! -e $command ]]; then
            continue
        elif lacks_a_tool "$command"; then
            echo "skipped, for lack of a tool: $(<"$command")"
            skipped=$((skipped + 1))
        elif is_right "${command%.command}"; then
            passed=$((passed + 1))
        else
            echo "$document: wrong: $(<"$command")"
            failed=$((failed + 1))
        fi
    done
done
echo "examples: $passed passed, $failed failed, $skipped skipped"
((passed > 0 && failed == 0)) || exit 1
((skipped == 0)) || exit 77
