# Query lists that change the map, and give each query its keys and a label.

    # Runs a list of these lines on the map, and prints each answer's status and cost.
    ask() { doorpath m --queries q -q -f tsv --no-header "$@" | cut -f6,7 | xargs; }

# Keys belong to one query.
$ put m ..L..; put q '0 0 4 0 keys=plain' '0 0 4 0' '0,0,4,0,keys=rope,plain'; ask
| reached 4 locked 4 reached 4
[3]
$ put m ..L..; put q '0 0 4 0 keys=' '0 0 4 0'; ask --keys plain
| locked 4 reached 4
[3]
$ put m ..L..; put q '0 0 4 0 keys=plain' '0 0 4 0 keys=plain,plain'; ask -t 'L=locked needs 2'
| locked 4 reached 4
[3]
$ put m ....; put q '0 0 3 0' '0 0 3 0 keys=a b' '0 0 3 0 keys=a keys=b'; ask
| reached 3 error error
! q:2:16: 'b' is a field too many
[2]

    ids() { doorpath open.txt --queries q -q -f json | grep -o '"id":"[^"]*"' | cut -c6-; }

# An id comes back.
$ put q '0 0 1 0 id=a' '0 0 1 0 id="orc 7" keys=' '0,0,1,0,keys=a,id=3,4' '0 0 1 0 id='; ids
| "a"
| "orc 7"
| "3,4"
| ""
$ put q '0 0 9 0 id=far' '0 0 x id=bad' 'set 1,0 wall id=w' 'set 1 id=v' 'reset id=r'; ids
| "far"
| "bad"
| "w"
| "v"
| "r"
! q:1:\s
[2]

# A change holds for the lines after it.
$ put m ..... .....; put q '0 0 4 0' 'set 2,0 wall' '0 0 4 0' reset '0 0 4 0'; ask --moves 4
| reached 4 done reached 6 done reached 4
$ put m .....; put q 'SET 3, 0 1,0 5' '0 0 4 0' 'set 1,0 3,0 0.5,,' '0 0 4 0'; ask
| done reached 16 done reached 2.5
$ put m .....; put q 'edge 2,0 w locked red toll 2' '0 0 4 0' '4 0 0 0 keys=red' 'edge 1,0 E floor' '0 0 4 0'; ask
| done locked 6 reached 6 done reached 4
[3]
$ put m .....; put q '0 0 4 0' 'set 2,0 locked red' '0 0 4 0'; ask --keys red
| reached 4 done reached 4
$ put m K....; put q '1 0 2 0' 'set 4,0 key new' '1 0 2 0' reset '1 0 2 0'; ask --collect all
| reached 3 done reached 7 done reached 3
$ put m ........ ........; put q '0 0 7 0' 'edge 3,0 E wall' '0 0 7 0' 'set 3,1 wall' '0 0 7 0'; ask --moves 4 --clearance 1
| reached 7 done reached 9 done closest 2
[4]
$ put m ..... '.###.' .....; put q 'set 1,1 3,1 floor' 'set 0,0 4,0 wall' 'set 0,2 4,2 wall' '0 1 4 1' reset '0 1 4 1'; ask --moves 4 --inside
| done done done reached 4 done error
! outside the walls
[2]

# Links are made an end at a time.
$ put m ..#..; put q 'set 1,0 link a' '0 0 4 0' 'set 3,0 link a' '0 0 4 0' 'set 3,0 floor' '0 0 4 0'; ask
| done closest 1 done reached 3 done closest 1
[4]
$ put m .a#a.; put q 'set 0,0 link a' 'set 1,0 floor' 'set 0,0 link a' '0 0 4 0' reset '0 0 4 0'; ask -t 'a=link a'
| error done done reached 2 done reached 3
! q:1: the link 'a' would have 3 ends
[2]
$ put m ..#..; put q 'set 1,0 warp w' 'set 3,0 4,0 landing w' 'set 4,0 landing w' '0 0 4 0'; ask
| done error done reached 2
! 2 landings
[2]
$ echo set 1,0 link a | doorpath open.txt --queries -
|
! input:1: the link 'a' leads nowhere until its other end is set

# A bad change is refused whole.
$ put m ....; put q 'set 1,0 4,0 wall' '0 0 3 0'; ask
| error reached 3
! q:1: 4,0 is off the map
[2]
$ put m ....; put q 'set -1,0 2,0 wall' '0 0 3 0'; ask
| error reached 3
! q:1: -1,0 is off the map
[2]
$ put m ....; put q 'set' '0 0 3 0'; ask
| error reached 3
! q:1: the place is not
[2]
$ put m ....; put q 'set 1 0 wall' '0 0 3 0'; ask
| error reached 3
! q:1: the place is not
[2]
$ put m ....; put q 'set 1,0 2,0' '0 0 3 0'; ask
| error reached 3
! q:1: the meaning is
[2]
$ put m ....; put q 'set 1,0 lava' '0 0 3 0'; ask
| error reached 3
! q:1:\s
[2]
$ put m ....; put q 'set 1,0 goal' '0 0 3 0'; ask
| error reached 3
! q:1: a change cannot make
[2]
$ put m ....; put q 'set 1,0 ignore' '0 0 3 0'; ask
| error reached 3
! q:1: ignore and opens
[2]
$ put m ....; put q 'edge 1,0 NE wall' '0 0 3 0'; ask
| error reached 3
! q:1: the side
[2]
$ put m ....; put q 'edge 1,0 USE wall' '0 0 3 0'; ask
| error reached 3
! q:1: the side
[2]
$ put m ....; put q 'edge 1,0 E key' '0 0 3 0'; ask
| error reached 3
! q:1: an edge can be
[2]
$ put m ....; put q 'edge 1,0 E 5' '0 0 3 0'; ask
| error reached 3
! q:1: an edge can be
[2]
$ put m ....; put q 'reset all' '0 0 3 0'; ask
| error reached 3
! q:1: something follows
[2]

# Every format answers a change.
$ put q 'set 1,0 3' '0 0 2 0'; doorpath open.txt --queries q
|
| E E
! 1 reached, 1 done
$ echo reset | doorpath open.txt --queries - -f json
| {"map":"open.txt","status":"done"}
$ put q 'set 2,0 wall' '0 0 3 0'; doorpath -q open.txt --queries q -f ascii | grep -c '^S.#G'
| 1
[4]
$ put q 'set 2,0 key' '0 0 3 0'; doorpath -q open.txt --queries q -o p.png --scale 5; png_size p.png
| 20 5

# What is painted over is forgotten.
# Far more names and kinds than a map may have at once.
$ seq 9000 | awk '{ print "set 1,0 locked k" $1 " toll " $1
>     if ($1 % 50 == 0) print "0 0 3 0 keys=k" $1 }' >q
> doorpath -q open.txt --queries q -f tsv | awk '$6 == "reached" { sum += $7 } END { print sum }'
| 815040

# A co process hears of each change.
$ coproc doorpath -q -j 3 open.txt --queries - -f tsv --no-header
> exec 3<&${COPROC[0]} 4>&${COPROC[1]}
> for line in reset 'set 1,0 wall' '0 0 3 0' 'set x' nonsense reset '0 0 3 0'; do
> echo "$line" >&4; read -rt 30 <&3; cut -f6 <<<"$REPLY"; done | xargs; kill $COPROC_PID
| done done closest error error done reached
! 'nonsense' is not a number

# The sample game plays to its end.
$ python3 "$DOORPATH_SOURCE/samples/game.py" | sed -n '5p; 7p; 11p; $p'
| turn 4: set 4,3 wall
| turn 5: the guard is at 2,1 (locked)
| turn 8: the guard is at 5,1 (reached)
| turn 11: the guard has arrived
