# Completion of doorpath for fish.

# Whether the command on the line is one of the arguments.
function __doorpath_runs
    for word in (commandline -opc)
        if contains -- $word solve walk check chase field
            contains -- $word $argv
            return
        end
    end
    contains solve $argv
end

set -l first 'not __fish_seen_subcommand_from solve walk check chase field'
complete -c doorpath -n $first -a solve -d 'find routes'
complete -c doorpath -n $first -a walk -d 'replay directions'
complete -c doorpath -n $first -a check -d 'audit levels'
complete -c doorpath -n $first -a chase -d 'send pursuers after a target'
complete -c doorpath -n $first -a field -d 'cost from every tile to the goal'

complete -c doorpath -n '__doorpath_runs solve' -s f -l format -xa 'steps words coords ascii json tsv png' -d 'what to print'
complete -c doorpath -n '__doorpath_runs walk' -s f -l format -xa 'coords ascii json png text' -d 'what to print'
complete -c doorpath -n '__doorpath_runs check' -s f -l format -xa 'json png text' -d 'what to print'
complete -c doorpath -n '__doorpath_runs chase' -s f -l format -xa 'ascii json png text' -d 'what to print'
complete -c doorpath -n '__doorpath_runs field' -s f -l format -xa 'ascii png csv' -d 'what to print'

complete -c doorpath -l to -x -d 'a goal'
complete -c doorpath -l moves -xa '8 4' -d 'with or without diagonal steps'
complete -c doorpath -l cut-corners -xa 'never one both' -d 'walls that a diagonal may brush'
complete -c doorpath -l step-cost -xa 'enter mean' -d 'which tiles a step pays for'
complete -c doorpath -l keys -x -d 'keys held from the start'
complete -c doorpath -s t -l tile -x -d 'what a symbol or colour means'
complete -c doorpath -l legend -ra 'binary letters nethack pacman' -d 'a legend file or preset'
complete -c doorpath -l input -xa 'text walls table movingai png' -d 'the kind of file'
complete -c doorpath -l cell -x -d 'pixels a side of a tile'
complete -c doorpath -l threshold -x -d 'darker greys are walls'
complete -c doorpath -l tolerance -x -d 'how near a legend colour must be'
complete -c doorpath -l grey-cost -x -d 'read greys as terrain'
complete -c doorpath -s o -l output -r -d 'write to a file'
complete -c doorpath -l color -xa 'auto always never' -d 'colour in ascii output'
complete -c doorpath -l scale -x -d 'pixels a tile in png output'
complete -c doorpath -s j -l jobs -x -d 'how many threads'
complete -c doorpath -s q -l quiet -d 'print no notes'
complete -c doorpath -l stats -d 'print counts and times'
complete -c doorpath -s h -l help -d 'print help'
complete -c doorpath -l version -d 'print the version'

set -l when '__doorpath_runs solve walk check chase'
complete -c doorpath -n $when -l from -x -d 'a start'
complete -c doorpath -n $when -l directions -xa 'compass screen relative' -d 'how steps are named'
complete -c doorpath -n $when -l facing -xa 'N NE E SE S SW W NW' -d 'which way is forward at first'

set -l when '__doorpath_runs solve chase'
complete -c doorpath -n $when -l fallback -xa 'doors,closest doors closest none' -d 'the stages after the first'
complete -c doorpath -n $when -l search -xa 'auto astar' -d 'the kind of search'

set -l when '__doorpath_runs solve check'
complete -c doorpath -n $when -l out-dir -xa '(__fish_complete_directories)' -d 'write one file a map'

set -l when '__doorpath_runs solve'
complete -c doorpath -n $when -l queries -r -d 'a list of routes to find'
complete -c doorpath -n $when -l via -x -d 'a tile to pass'
complete -c doorpath -n $when -l clearance -x -d 'distance to keep from walls'
complete -c doorpath -n $when -l smooth -d 'join waypoints at any angle'
complete -c doorpath -n $when -l show-search -d 'tint the tiles searched'

set -l when '__doorpath_runs check'
complete -c doorpath -n $when -l ignore -xa 'no-route locked-out lock-without-key key-out-of-reach lock-bypassed door-to-nowhere sealed-area soft-lock' -d 'kinds of finding to leave out'

set -l when '__doorpath_runs chase'
complete -c doorpath -n $when -l target-moves -r -d 'the moves of the target'
complete -c doorpath -n $when -l flee -d 'the target runs away'
complete -c doorpath -n $when -l replan -x -d 'ticks between plans'
complete -c doorpath -n $when -l no-stagger -d 'all plan in the same tick'
complete -c doorpath -n $when -l no-overlap -d 'pursuers never share a tile'
complete -c doorpath -n $when -l ticks -x -d 'when to give up'
complete -c doorpath -n $when -l delay -x -d 'time a frame'
