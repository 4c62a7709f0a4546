# doorpath check on levels with too many states to list.

    small_keys=(-t 'k=key small' -t 'l=locked small spends 1' -t '>=oneway E' -t 'v=oneway S')
    r() { printf "$1%.0s" $(seq $2); }

    # Writes m: a row of rooms, each with a closet and with the keys to it and to the next room.
    rooms() { put m "S$(r kk.l $1)G" "#$(r '##l#' $1)#" "#$(r '##.#' $1)#"; }

    # Writes m: such rooms, a nook with this tile, and a ledge down to one more key and door.
    ledge() { put m "S$(r kk.l 30).>klG" "#$(r '##l#' 30)$1####" "#$(r '##.#' 30)#####"; }

    # Writes m: a hall of levers, each for a closet, and a ledge down to this tile and the goal.
    symbol() { printf "\\x$1\\x$(printf %x $((128 + $2 / 64)))\\x$(printf %x $((128 + $2 % 64)))"; }
    each() { for i in $(seq 100); do printf "$2" "$(symbol $1 $i)" $i; done; }
    levers() { { each e5 '%s = switch s%d\n'; each e6 '%s = gate s%d\n'; echo '> = oneway E'; echo ---; echo "$(r '.#' 100)###"; echo "$(each e6 '%s#%.0s')###"; echo "S$(r .. 99).>$1G"; echo "$(each e5 '%s.%.0s')###"; } >m; }

# Forty doors that spend keys are safe with forty keys. With one less, each closet can lose.
$ rooms 20; doorpath check m "${small_keys[@]}"
$ rooms 20; sed -i.old '1s/kk.lG/k..lG/' m; doorpath check m "${small_keys[@]}" | grep -c soft-lock
| 20
[1]

# Keys may be left before a ledge. That is safe with a key for each door beyond it, and not without.
$ ledge .; doorpath check m "${small_keys[@]}"
$ ledge k; sed -i.old '1s/klG/.lG/' m; doorpath check m "${small_keys[@]}" | grep -c 'steps east onto this tile'
| 1
[1]

# Levers that nobody needs are no trouble, and one that is needed is named.
$ levers .; doorpath check m
$ levers "$(symbol e6 7)"; doorpath check m | grep -o 'without flipping the s7 switch'
| without flipping the s7 switch
[1]

# Every trap is reported, and the first hundred with the way there.
$ put m "S$(r .. 300)G" "#$(r 'v#' 300)#" "#$(r '.#' 300)#"; doorpath check m "${small_keys[@]}" >out; grep -c soft-lock out; grep -c 'the way there' out
| 300
| 100
! only the first 100

# A grid in which every door is locked has too many ways round to follow them all at once.
$ put m "SklklG$(r l. 10)" $(for y in $(seq 12); do echo "#l#$(r 'l#' 11)l" "#.l$(r .l 11)."; done); doorpath check m "${small_keys[@]}" --ignore door-to-nowhere | cut -d: -f2,3
| 1,1: soft-lock
| 3,1: soft-lock
[1]

# A ledge with a way round it needs no search, however many coins lie on that way.
$ put m "Scc>$(r c 21)" $(for y in $(seq 12); do echo "$(r 'c#' 12)c" "$(r c 25)"; done); doorpath check m -t 'c=key coin' -t '>=oneway E' --collect coin

# A chest is no doorway, and one that takes the only key is a soft-lock.
$ put m '......##' 'Sk.C..lG' '......##'; doorpath check m "${small_keys[@]}" -t 'C=key gem, locked small spends 1' | cut -d: -f2,3
| 3,1: soft-lock
[1]
