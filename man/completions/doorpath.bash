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
        case $word in solve | walk | check | chase | field | inspect) command=${command:-$word} ;; esac
    done

    local formats options='--to --tile --legend --input --level --cell --threshold
        --tolerance --grey-cost --format --output --color --scale --caption --no-caption
        --jobs --quiet --stats --help --version'
    [[ $command == inspect ]] || options+=' --diagonal-cost --size --avoid-walls'
    case ${command:-solve} in
    solve)
        formats='steps words coords ascii json tsv png'
        options+=' --from --within --inside --outside --queries --moves --cut-corners --step-cost
            --turn-cost --facing --keys --via --collect --clearance --smooth --fallback
            --approximate --search --join --include --exclude --out-dir --with-name --no-header
            --directions --show-search'
        ;;
    walk)
        formats='coords ascii json png text'
        options+=' --from --within --inside --outside --moves --cut-corners --step-cost --turn-cost
            --facing --keys --collect --join --include --exclude --directions'
        ;;
    check)
        formats='json png text gnu github dot'
        options+=' --from --within --inside --outside --moves --cut-corners --step-cost --turn-cost
            --facing --keys --collect --join --include --exclude --out-dir --directions --strict
            --clearance --require --order --min-cost --max-cost --ignore --fail-on --summary'
        ;;
    chase)
        formats='ascii json png text'
        options+=' --from --inside --outside --moves --cut-corners --step-cost --turn-cost --facing
            --keys --fallback --search --directions --target-moves --flee --replan
            --no-stagger --no-overlap --ticks --delay --join --include --exclude'
        ;;
    field)
        formats='ascii json png csv'
        options+=' --from --range --within --inside --outside --moves --cut-corners --step-cost
            --keys'
        ;;
    inspect)
        formats='ascii json png text'
        options+=' --from --join --include --exclude'
        ;;
    esac

    COMPREPLY=()
    case $previous in
    -f | --format) _doorpath_offer -W "$formats" ;;
    --moves) _doorpath_offer -W '8 4' ;;
    --cut-corners) _doorpath_offer -W 'never one both' ;;
    --step-cost) _doorpath_offer -W 'enter mean' ;;
    --facing) _doorpath_offer -W 'N NE E SE S SW W NW' ;;
    --fallback) _doorpath_offer -W 'doors,closest doors closest none' ;;
    --search) _doorpath_offer -W 'auto astar' ;;
    --input) _doorpath_offer -W 'text walls table movingai png tiled ldtk' ;;
    --directions) _doorpath_offer -W 'compass screen relative' ;;
    --color) _doorpath_offer -W 'auto always never' ;;
    --fail-on) _doorpath_offer -W 'warning error' ;;
    --ignore)
        _doorpath_offer -W 'no-route locked-out lock-without-key key-out-of-reach
            lock-bypassed door-to-nowhere sealed-area soft-lock no-start no-goal
            goal-out-of-reach unused-key not-required sequence-break too-short too-long
            broken-portal map-out-of-reach portal-out-of-reach no-way-back'
        ;;
    --legend)
        _doorpath_offer -W 'binary letters nethack pacman'
        _doorpath_offer_paths -f
        ;;
    --out-dir) _doorpath_offer_paths -d ;;
    -o | --output | --queries | --target-moves) _doorpath_offer_paths -f ;;
    --from | --to | --within | --turn-cost | --keys | --via | --collect | --clearance | -t) ;;
    --tile | --level | --cell | --threshold | --tolerance | --grey-cost | --include) ;;
    --exclude | --scale | -j | --jobs | --require | --order | --min-cost | --max-cost | --range) ;;
    --replan | --ticks | --delay | --diagonal-cost | --size | --avoid-walls) ;;
    *)
        if [[ $current == -* ]]; then
            _doorpath_offer -W "$options"
        else
            [[ $command ]] || _doorpath_offer -W 'solve walk check chase field inspect help'
            _doorpath_offer_paths -f
        fi
        ;;
    esac
}

complete -F _doorpath doorpath
