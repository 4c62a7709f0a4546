# Completion of doorpath for fish.

# Whether the command on the line is one of the arguments.
function __doorpath_runs
    for word in (commandline -opc)
        if contains -- $word solve walk check chase field inspect
            contains -- $word $argv
            return
        end
    end
    contains solve $argv
end

set -l first 'not __fish_seen_subcommand_from solve walk check chase field inspect'
complete -c doorpath -n $first -a solve -d 'find routes'
complete -c doorpath -n $first -a walk -d 'replay directions from standard input'
complete -c doorpath -n $first -a check -d 'find faults in levels'
complete -c doorpath -n $first -a chase -d 'send pursuers after a moving target'
complete -c doorpath -n $first -a field -d 'give the cost from every tile to the goal'
complete -c doorpath -n $first -a inspect -d 'show how a map is read'
complete -c doorpath -n $first -a help -d 'print help'

complete -c doorpath -n '__doorpath_runs solve' -s f -l format -xa 'steps words coords ascii json tsv png' -d 'what to print'
complete -c doorpath -n '__doorpath_runs walk' -s f -l format -xa 'coords ascii json png text' -d 'what to print'
complete -c doorpath -n '__doorpath_runs check' -s f -l format -xa 'json png text gnu github dot' -d 'what to print'
complete -c doorpath -n '__doorpath_runs chase' -s f -l format -xa 'ascii json png text' -d 'what to print'
complete -c doorpath -n '__doorpath_runs field' -s f -l format -xa 'ascii json png csv' -d 'what to print'
complete -c doorpath -n '__doorpath_runs inspect' -s f -l format -xa 'ascii json png text' -d 'what to print'

complete -c doorpath -l from -x -d 'a start'
complete -c doorpath -l to -x -d 'a goal'
complete -c doorpath -s t -l tile -x -d 'what a symbol or colour means'
complete -c doorpath -l legend -ra 'binary letters nethack pacman' -d 'a legend file or preset'
complete -c doorpath -l input -xa 'text walls table movingai png tiled ldtk' -d 'the kind of file, if it is guessed wrongly'
complete -c doorpath -l level -x -d 'read only this level'
complete -c doorpath -l cell -x -d 'one tile is N by N pixels'
complete -c doorpath -l threshold -x -d 'greys darker than N are walls'
complete -c doorpath -l tolerance -x -d 'match legend colours within N per channel'
complete -c doorpath -l grey-cost -x -d 'greys cost from 1 (white) to N'
complete -c doorpath -s o -l output -r -d 'write to a file'
complete -c doorpath -l color -xa 'auto always never' -d 'colour in ascii output'
complete -c doorpath -l scale -x -d 'pixels per tile in a picture'
complete -c doorpath -l caption -d 'always add a caption and rulers to a picture'
complete -c doorpath -l no-caption -d 'never add a caption to a picture'
complete -c doorpath -s j -l jobs -x -d 'use at most N threads'
complete -c doorpath -s q -l quiet -d 'print no notes, only errors'
complete -c doorpath -l stats -d 'print counts and times to standard error'
complete -c doorpath -s h -l help -d 'print help'
complete -c doorpath -l version -d 'print the version'

set -l when '__doorpath_runs field'
complete -c doorpath -n $when -l range -x -d 'leave out the tiles that cost more than N'

set -l when '__doorpath_runs solve walk check chase field'
complete -c doorpath -n $when -l inside -d 'never go around the outside of a maze'
complete -c doorpath -n $when -l outside -d 'allow a route around the outside of a maze'
complete -c doorpath -n $when -l moves -xa '8 4' -d 'with diagonal steps (the default) or without'
complete -c doorpath -n $when -l cut-corners -xa 'never one both' -d 'how many wall corners a diagonal step may touch'
complete -c doorpath -n $when -l diagonal-cost -x -d 'the length of a diagonal step'
complete -c doorpath -n $when -l size -x -d 'the walker covers W by H tiles'
complete -c doorpath -n $when -l avoid-walls -x -d 'ground near walls costs more'
complete -c doorpath -n $when -l step-cost -xa 'enter mean' -d 'pay for the tile entered, or the mean of both tiles'
complete -c doorpath -n $when -l keys -x -d 'keys held from the start'

set -l when '__doorpath_runs solve walk check field'
complete -c doorpath -n $when -l within -x -d 'arrive anywhere within R tiles of a goal'

set -l when '__doorpath_runs solve walk check chase'
complete -c doorpath -n $when -l turn-cost -x -d 'pay N for each 90 degrees of turning'
complete -c doorpath -n $when -l facing -xa 'N NE E SE S SW W NW' -d 'the direction faced at the start'
complete -c doorpath -n $when -l directions -xa 'compass screen relative' -d 'call a step N, up or forward'

set -l when '__doorpath_runs solve walk check'
complete -c doorpath -n $when -l collect -x -d 'pick up every key with these names on the way'

set -l when '__doorpath_runs solve chase'
complete -c doorpath -n $when -l fallback -xa 'doors,closest doors closest none' -d 'what to try when the goal cannot be reached'
complete -c doorpath -n $when -l search -xa 'auto astar' -d 'the fastest search, or plain A*'

set -l when '__doorpath_runs solve walk check chase inspect'
complete -c doorpath -n $when -l join -d 'make one game of all the maps'
complete -c doorpath -n $when -l include -x -d 'in folders, read the files that match'
complete -c doorpath -n $when -l exclude -x -d 'in folders, skip the names that match'

set -l when '__doorpath_runs solve check'
complete -c doorpath -n $when -l clearance -x -d 'keep more than R tiles away from walls'
complete -c doorpath -n $when -l out-dir -xa '(__fish_complete_directories)' -d 'write a picture of each map under DIR'

set -l when '__doorpath_runs solve'
complete -c doorpath -n $when -l queries -r -d 'a list of routes to find'
complete -c doorpath -n $when -l via -x -d 'pass this tile'
complete -c doorpath -n $when -l smooth -d 'join waypoints at any angle'
complete -c doorpath -n $when -l approximate -d 'accept a longer route if there are too many keys'
complete -c doorpath -n $when -s H -l with-name -d 'print the name even if there is only one'
complete -c doorpath -n $when -l no-header -d 'leave out the header of tsv'
complete -c doorpath -n $when -l show-search -d 'tint the tiles that were searched'

set -l when '__doorpath_runs check'
complete -c doorpath -n $when -l strict -d 'also report keys that open nothing'
complete -c doorpath -n $when -l require -x -d 'winning must need these keys'
complete -c doorpath -n $when -l order -x -d 'these keys must come in this order'
complete -c doorpath -n $when -l min-cost -x -d 'the cheapest win must cost at least N'
complete -c doorpath -n $when -l max-cost -x -d 'the cheapest win must cost at most N'
complete -c doorpath -n $when -l ignore -xa 'no-route locked-out lock-without-key key-out-of-reach lock-bypassed door-to-nowhere sealed-area soft-lock no-start no-goal goal-out-of-reach unused-key not-required sequence-break too-short too-long broken-portal map-out-of-reach portal-out-of-reach no-way-back' -d 'drop a kind of finding, or just the one at X,Y'
complete -c doorpath -n $when -l fail-on -xa 'warning error' -d 'with error, warnings alone exit 0'
complete -c doorpath -n $when -l summary -d 'print the cost and keys of each level'

set -l when '__doorpath_runs chase'
complete -c doorpath -n $when -l target-moves -r -d 'read the moves of the target, one per tick'
complete -c doorpath -n $when -l flee -d 'the target runs from the pursuers'
complete -c doorpath -n $when -l replan -x -d 'ticks from one plan to the next'
complete -c doorpath -n $when -l no-stagger -d 'all pursuers plan in the same tick'
complete -c doorpath -n $when -l no-overlap -d 'pursuers never share or swap tiles'
complete -c doorpath -n $when -l ticks -x -d 'give up after N ticks'
complete -c doorpath -n $when -l delay -x -d 'milliseconds per frame on a terminal'
