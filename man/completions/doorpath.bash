# shellcheck shell=bash
# Completion of doorpath for bash.

_doorpath_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "$current")
}

_doorpath_offer_paths() {
    compopt -o filenames 2>/dev/null
    _doorpath_offer "$1"
}

_doorpath() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    # Bash breaks a word at its "=".
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    local word command=
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        case $word in solve | walk | check | chase | field) command=${command:-$word} ;; esac
    done

    local formats options='--to --moves --cut-corners --step-cost --keys --tile --legend --input
        --cell --threshold --tolerance --grey-cost --format --output --color --scale --jobs
        --quiet --stats --help --version'
    case ${command:-solve} in
    solve)
        formats='steps words coords ascii json tsv png'
        options+=' --from --directions --facing --fallback --search --out-dir --queries --via
            --clearance --smooth --show-search'
        ;;
    walk)
        formats='coords ascii json png text'
        options+=' --from --directions --facing'
        ;;
    check)
        formats='json png text'
        options+=' --from --directions --facing --out-dir --ignore'
        ;;
    chase)
        formats='ascii json png text'
        options+=' --from --directions --facing --fallback --search --target-moves --flee --replan
            --no-stagger --no-overlap --ticks --delay'
        ;;
    field) formats='ascii png csv' ;;
    esac

    COMPREPLY=()
    case $previous in
    -f | --format) _doorpath_offer -W "$formats" ;;
    --moves) _doorpath_offer -W '8 4' ;;
    --cut-corners) _doorpath_offer -W 'never one both' ;;
    --step-cost) _doorpath_offer -W 'enter mean' ;;
    --fallback) _doorpath_offer -W 'doors,closest doors closest none' ;;
    --search) _doorpath_offer -W 'auto astar' ;;
    --input) _doorpath_offer -W 'text walls table movingai png' ;;
    --directions) _doorpath_offer -W 'compass screen relative' ;;
    --facing) _doorpath_offer -W 'N NE E SE S SW W NW' ;;
    --color) _doorpath_offer -W 'auto always never' ;;
    --ignore)
        _doorpath_offer -W 'no-route locked-out lock-without-key key-out-of-reach lock-bypassed
            door-to-nowhere sealed-area soft-lock'
        ;;
    --legend)
        _doorpath_offer -W 'binary letters nethack pacman'
        _doorpath_offer_paths -f
        ;;
    --out-dir) _doorpath_offer_paths -d ;;
    -o | --output | --queries | --target-moves) _doorpath_offer_paths -f ;;
    --from | --to | --via | --keys | -t | --tile | --cell | --threshold | --tolerance) ;;
    --grey-cost | --clearance | --replan | --ticks | --delay | --scale | -j | --jobs) ;;
    *)
        if [[ $current == -* ]]; then
            _doorpath_offer -W "$options"
        else
            [[ $command ]] || _doorpath_offer -W 'solve walk check chase field'
            _doorpath_offer_paths -f
        fi
        ;;
    esac
}

complete -F _doorpath doorpath
