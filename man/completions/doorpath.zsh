#compdef doorpath
# Completion of doorpath for zsh.

local command=${words[(r)(solve|walk|check|chase|field|inspect)]:-solve}
local -a kinds=(no-route locked-out lock-without-key key-out-of-reach lock-bypassed
    door-to-nowhere sealed-area soft-lock no-start no-goal goal-out-of-reach unused-key
    not-required sequence-break too-short too-long
    broken-portal map-out-of-reach portal-out-of-reach no-way-back)
local -A formats=(
    solve 'steps words coords ascii json tsv png'
    walk 'coords ascii json png text'
    check 'json png text gnu github dot'
    chase 'ascii json png text'
    field 'ascii json png csv'
    inspect 'ascii json png text'
)

local -a specs=(
    {-f+,--format=}"[what to print]:format:($formats[$command])"
    '*--from=[a start]:X,Y: '
    '*--to=[a goal]:X,Y: '
    '*'{-t+,--tile=}'[what a symbol or colour means]:ENTRY: '
    '*--legend=[a legend file or preset]:legend:{compadd binary letters nethack pacman; _files}'
    '--input=[the kind of file, if it is guessed wrongly]:choice:(text walls table movingai png tiled ldtk)'
    '--level=[read only this level]:NAME: '
    '--cell=[one tile is N by N pixels]:N: '
    '--threshold=[greys darker than N are walls]:N: '
    '--tolerance=[match legend colours within N per channel]:N: '
    '--grey-cost=[greys cost from 1 (white) to N]:N: '
    {-o+,--output=}'[write to a file]:file:_files'
    '--color=[colour in ascii output]:choice:(auto always never)'
    '--scale=[pixels per tile in a picture]:N: '
    '--caption[always add a caption and rulers to a picture]'
    '--no-caption[never add a caption to a picture]'
    {-j+,--jobs=}'[use at most N threads]:N: '
    {-q,--quiet}'[print no notes, only errors]'
    '--stats[print counts and times to standard error]'
    {-h,--help}'[print help]'
    '--version[print the version]'
)
[[ $command == (field) ]] && specs+=(
    '--range=[leave out the tiles that cost more than N]:N: '
)
[[ $command == (solve|walk|check|chase|field) ]] && specs+=(
    '--inside[never go around the outside of a maze]'
    '--outside[allow a route around the outside of a maze]'
    '--moves=[with diagonal steps (the default) or without]:choice:(8 4)'
    '--cut-corners=[how many wall corners a diagonal step may touch]:choice:(never one both)'
    '--diagonal-cost=[the length of a diagonal step]:N: '
    '--size=[the walker covers W by H tiles]:WxH: '
    '--avoid-walls=[ground near walls costs more]:R: '
    '--step-cost=[pay for the tile entered, or the mean of both tiles]:choice:(enter mean)'
    '*--keys=[keys held from the start]:NAME,...: '
)
[[ $command == (solve|walk|check|field) ]] && specs+=(
    '--within=[arrive anywhere within R tiles of a goal]:R: '
)
[[ $command == (solve|walk|check|chase) ]] && specs+=(
    '--turn-cost=[pay N for each 90 degrees of turning]:N: '
    '--facing=[the direction faced at the start]:choice:(N NE E SE S SW W NW)'
    '--directions=[call a step N, up or forward]:choice:(compass screen relative)'
)
[[ $command == (solve|walk|check) ]] && specs+=(
    '*--collect=[pick up every key with these names on the way]:NAME,...: '
)
[[ $command == (solve|chase) ]] && specs+=(
    '--fallback=[what to try when the goal cannot be reached]:choice:(doors,closest doors closest none)'
    '--search=[the fastest search, or plain A*]:choice:(auto astar)'
)
[[ $command == (solve|walk|check|chase|inspect) ]] && specs+=(
    '--join[make one game of all the maps]'
    '*--include=[in folders, read the files that match]:GLOB: '
    '*--exclude=[in folders, skip the names that match]:GLOB: '
)
[[ $command == (solve|check) ]] && specs+=(
    '--clearance=[keep more than R tiles away from walls]:R: '
    '--out-dir=[write a picture of each map under DIR]:folder:_files -/'
)
[[ $command == solve ]] && specs+=(
    '--queries=[a list of routes to find]:file:_files'
    '*--via=[pass this tile]:X,Y: '
    '--smooth[join waypoints at any angle]'
    '--approximate[accept a longer route if there are too many keys]'
    {-H,--with-name}'[print the name even if there is only one]'
    '--no-header[leave out the header of tsv]'
    '--show-search[tint the tiles that were searched]'
)
[[ $command == check ]] && specs+=(
    '--strict[also report keys that open nothing]'
    '*--require=[winning must need these keys]:NAME,...: '
    '*--order=[these keys must come in this order]:NAME,NAME,...: '
    '--min-cost=[the cheapest win must cost at least N]:N: '
    '--max-cost=[the cheapest win must cost at most N]:N: '
    '*--ignore=[drop a kind of finding, or just the one at X,Y]:kinds:_sequence compadd - $kinds'
    '--fail-on=[with error, warnings alone exit 0]:choice:(warning error)'
    '--summary[print the cost and keys of each level]'
)
[[ $command == chase ]] && specs+=(
    '--target-moves=[read the moves of the target, one per tick]:file:_files'
    '--flee[the target runs from the pursuers]'
    '--replan=[ticks from one plan to the next]:N: '
    '--no-stagger[all pursuers plan in the same tick]'
    '--no-overlap[pursuers never share or swap tiles]'
    '--ticks=[give up after N ticks]:N: '
    '--delay=[milliseconds per frame on a terminal]:MS: '
)

_arguments -s -S $specs \
    '1:command or map:{compadd solve walk check chase field inspect help; _files}' \
    '*:map:_files'
