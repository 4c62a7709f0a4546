#compdef doorpath
# Completion of doorpath for zsh.

local command=${words[(r)(solve|walk|check|chase|field)]:-solve}
local -a kinds=(no-route locked-out lock-without-key key-out-of-reach lock-bypassed
    door-to-nowhere sealed-area soft-lock)
local -A formats=(
    solve 'steps words coords ascii json tsv png'
    walk 'coords ascii json png text'
    check 'json png text'
    chase 'ascii json png text'
    field 'ascii png csv'
)

local -a specs=(
    {-f+,--format=}"[what to print]:format:($formats[$command])"
    '*--to=[a goal]:X,Y: '
    '--moves=[with or without diagonal steps]:choice:(8 4)'
    '--cut-corners=[walls that a diagonal may brush]:choice:(never one both)'
    '--step-cost=[which tiles a step pays for]:choice:(enter mean)'
    '*--keys=[keys held from the start]:names: '
    '*'{-t+,--tile=}'[what a symbol or colour means]:entry: '
    '*--legend=[a legend file or preset]:legend:{compadd binary letters nethack pacman; _files}'
    '--input=[the kind of file]:choice:(text walls table movingai png)'
    '--cell=[pixels a side of a tile]:pixels: '
    '--threshold=[darker greys are walls]:grey: '
    '--tolerance=[how near a legend colour must be]:distance: '
    '--grey-cost=[read greys as terrain]:cost: '
    {-o+,--output=}'[write to a file]:file:_files'
    '--color=[colour in ascii output]:choice:(auto always never)'
    '--scale=[pixels a tile in png output]:pixels: '
    {-j+,--jobs=}'[how many threads]:threads: '
    {-q,--quiet}'[print no notes]'
    '--stats[print counts and times]'
    {-h,--help}'[print help]'
    '--version[print the version]'
)
[[ $command == (solve|walk|check|chase) ]] && specs+=(
    '*--from=[a start]:X,Y: '
    '--directions=[how steps are named]:choice:(compass screen relative)'
    '--facing=[which way is forward at first]:choice:(N NE E SE S SW W NW)'
)
[[ $command == (solve|chase) ]] && specs+=(
    '--fallback=[the stages after the first]:choice:(doors,closest doors closest none)'
    '--search=[the kind of search]:choice:(auto astar)'
)
[[ $command == (solve|check) ]] && specs+=(
    '--out-dir=[write one file a map]:folder:_files -/'
)
[[ $command == solve ]] && specs+=(
    '--queries=[a list of routes to find]:file:_files'
    '*--via=[a tile to pass]:X,Y: '
    '--clearance=[distance to keep from walls]:tiles: '
    '--smooth[join waypoints at any angle]'
    '--show-search[tint the tiles searched]'
)
[[ $command == check ]] && specs+=(
    '*--ignore=[kinds of finding to leave out]:kinds:_sequence compadd - $kinds'
)
[[ $command == chase ]] && specs+=(
    '--target-moves=[the moves of the target]:file:_files'
    '--flee[the target runs away]'
    '--replan=[ticks between plans]:ticks: '
    '--no-stagger[all plan in the same tick]'
    '--no-overlap[pursuers never share a tile]'
    '--ticks=[when to give up]:ticks: '
    '--delay=[time a frame]:milliseconds: '
)

_arguments -s -S $specs \
    '1:command or map:{compadd solve walk check chase field; _files}' \
    '*:map:_files'
