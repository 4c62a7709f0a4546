# A chase whose script places the target and changes the map.

    # Prints the places of the target and the pursuer in each tick.
    places() {
        doorpath chase m --target-moves s --replan 1 "$@" |
            sed -n 's/^tick.*target //; s/; pursuer /</p' | xargs
    }

# The target can be put anywhere.
$ put m S....G; put s '4,0 5, 0' 3,0; places
| 5,0<0,0 4,0<1,0 5,0<2,0 3,0<3,0
$ put m S...KLG.; put s 4,0 E E; places --ticks 3
| 6,0<0,0 4,0<1,0 5,0<2,0 6,0<3,0
[1]
$ put m S....G; put s 9,0; places
| 5,0<0,0
! s:1:1: the target 9,0 is off the map
[2]
$ put m S....G; put s 'wait 3' 0; places
| 5,0<0,0 5,0<1,0
! s:1:6: this is not a position
[2]

# Changes take no tick.
$ put m S..G; put s 'set 1,0 wall' wait 'reset wait'; places
| 3,0<0,0 3,0<0,0 (closest) 3,0<1,0 3,0<2,0 3,0<3,0
$ put m S..G; put s 'edge 1,0 E locked red'; places -q --keys red
| 3,0<0,0 3,0<1,0 3,0<2,0 3,0<3,0
$ put m S..G; put s 'set 0,0 wall' wait 'set 0,0 floor'; places --ticks 2
| 3,0<0,0 3,0<0,0 (none) 3,0<1,0
[1]
$ put m S..G; put s wait 'set 7,0 wall'; places
| 3,0<0,0 3,0<1,0
! s:2:1: 7,0 is off the map
[2]
$ echo set 1,0 wall | doorpath chase open.txt --target-moves - --ticks 1 -f ascii | grep -c 'S#'
| 1
[1]

# Each walker keeps what it has done.
# The target has paid for the door, so it can come back through it after a change.
# A door that is set again must be paid for again, and the key is gone.
$ put m 'S#GKL.'; put s E E E 'set 0,0 key new' W W; places -t 'L=locked spends 1' --ticks 5 --fallback none
| 2,0<0,0 (none) 3,0<0,0 (none) 4,0<0,0 (none) 5,0<0,0 (none) 4,0<0,0 (none) 3,0<0,0 (none)
[1]
$ put m 'S#GKL.'; put s E E E 'set 4,0 locked spends 1' W; places -t 'L=locked spends 1' --ticks 4 | grep -o '5,0' | wc -l
| 2
[1]
$ put m S...G1g.; put s E 'set 0,0 key new' E E; places -t '1=switch a' -t 'g=gate a' --ticks 3 | grep -c '7,0<'
| 1
[1]
$ put m 'Sa#aG'; put s wait; places -t 'a=link a'
| 4,0<0,0 4,0<1,0 4,0<3,0 4,0<4,0
$ put m 'S.a#aG'; put s W USE; places -t 'a=link a'
| 5,0<0,0 4,0<1,0 2,0<2,0

    awaiting() { doorpath chase m -f json "$@" | awk '/"tick"/ { printf "%d", /"awaiting":true/ }'; }

# Awaiting says when a move is read.
$ put m S......G3; echo E | awaiting --target-moves - --ticks 5
| 100110\c
[1]
$ put m S.G; awaiting --target-moves /dev/null
| 110\c
$ put m S.G; awaiting
| 000\c
