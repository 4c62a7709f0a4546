# Walkers with a size.
$ printf 'S..#..G\n.......\n...#...\n' | doorpath - -q --size 2 -f tsv | cut -f 6,9,10
| status\tstop_x\tstop_y
| closest\t1\t0
[4]
$ printf 'S..#..G\n.......\n...#...\n' | doorpath - --size 2x1 --moves 4 -f json | jq -c '[.cost, .end, .to]'
| [7,[5,0],[6,0]]
$ printf 'S.....\n..9..G\n' | doorpath - --size 2 -f json | jq .cost
| 20
$ printf '....\n...S\nG...\n' | doorpath - --size 2 -f json | jq -c .from
| [2,0]
$ printf 'S#.\n..G\n' | doorpath - --size 2
! a walker of 2 by 2 tiles does not fit on the start at 0,0; move that, or give a smaller --size
[2]
$ doorpath open.txt --size 2x
! --size takes W or WxH, such as 2 or 3x2, each a whole number from 1 to 1024, not '2x'
[2]
$ printf 'S...\n....\n' > yard.txt
> printf '%s\n' '0 0 3 1' 'set 2,1 wall' '0 0 3 1' 'reset' '0 0 3 1' |
>     doorpath -q yard.txt --size 2 --queries - -f json | jq -r .status
| reached
| done
| closest
| done
| reached
[4]

# The cost of a diagonal, and of being near a wall.
$ printf 'S....\n.....\n....G\n' | doorpath - --diagonal-cost 1.5 -f json | jq .cost
| 5
$ doorpath open.txt --diagonal-cost 0.5
! --diagonal-cost takes a number from 1 to 2
[2]
$ printf '#######\nS.....G\n.......\n' | doorpath - --avoid-walls 1 --moves 4
| S E E E E E E N

# A clearance lets a walker leave a corner and reach a door, and check heeds it.
$ printf '######\n#S....\n#.....\n#.....\n#....G\n' | doorpath - --clearance 2 -f json | jq -r .status
| reached
$ printf '....#....\n....#....\nS...+...G\n....#....\n....#....\n' | doorpath - --clearance 1.5
| E E E E E E E E
$ printf '...#...\nS.....G\n...#...\n' | doorpath check - --clearance 1 -f json | jq -r '.findings[].kind'
| no-route
[1]

# The fallback chain runs on the whole route.
$ echo S.L...G | doorpath - -q --via 4,0 -f json | jq -c '[.status, .to, .end, .stop]'
| ["locked",[6,0],[6,0],[1,0]]
[3]
$ echo '..S..#G' | doorpath - -q --via 0,0
| W W E E E E
[4]
$ echo '.#..S.G' | doorpath - -q --via 5,0 --via 0,0 -f json | jq -c '[.status, .to, .end, .steps]'
| ["closest",[0,0],[2,0],4]
[4]
$ echo 'S.>..G' | doorpath - -q -t '> = oneway E' --via 4,0 --via 1,0 -f json | jq -c '[.to, .end]'
| [[1,0],[3,0]]
[4]

# A clearance takes the wide gap, and a key that it closes still counts.
$ put m.txt S...#...G ......... ....#.... ....#.... ......... ......... .........
> doorpath m.txt --clearance 1 --moves 4 -f json | jq .cost
| 18
$ put m.txt .....#..L... .....K..L... ..K.....L... S.......L..G
> for more in '-t L=locked' '-t L=locked\ needs\ all' '--collect all'; do
>     eval doorpath -q m.txt --clearance 1 -f json "$more" | jq -r .status
> done; :
| reached
| locked
| none

# A large walker takes the stairs that it covers, and passes a door once.
$ put m.txt S...#.... ...%#...% ....#G...
> doorpath m.txt --size 2 --moves 4 -t '% = link up' -f coords | xargs
| 0,0 1,0 2,0 7,0 7,1 6,1 5,1
$ put m.txt S..+... ...+..G; doorpath m.txt --size 2 -f json | jq '.doors | length'
| 1

# A range in a query list.
$ put m.txt .... .L..; printf '%s\n' 'range 0 1 1' 'range 0 1 1 keys=plain' |
>     doorpath -q m.txt --queries - -f json | jq -c .tiles
| [[0,0,1],[0,1,0]]
| [[0,0,1],[0,1,0],[1,1,1]]
$ echo range 0 0 2 | doorpath open.txt --queries -
|
! a range is answered only in JSON; add -f json
[2]
$ echo range 0 0 -1 | doorpath open.txt --queries - -f json | jq -r .status
| error
! '-1' is not a cost of 0 or more
[2]

# Findings point at the thing, and not at a place from which a large walker would cover it.
$ put m.txt 'S..#...' '...#..K' '...####' '...L...' '...L..G'; doorpath check m.txt --size 2 --ignore sealed-area@6,1 | cut -d: -f2,3
| 3,3: locked-out
| 6,1: key-out-of-reach
[1]
$ put m.txt 'S..#...' '...#..G'; doorpath check m.txt --size 2 | cut -d: -f2,3
| 6,1: no-route
[1]

# In a game, a large walker sets off the portals that it covers, and must fit where they land.
$ put g/a.txt '> = portal b at <' --- S.... ....\>; put g/b.txt '< = portal a at >' --- .... '<..G'
> doorpath check g --join --size 2 && doorpath g --join --size 2
| E E E USE E E
$ put g/a.txt '> = portal b at 0,0' --- S..\> G...; put g/b.txt ....
> doorpath check g --join --size 2 -f json | jq -r '.findings[].kind' | sort
| broken-portal
| map-out-of-reach
[1]

# A smoothed line keeps out of a portal.
$ put g/a.txt '> = portal b at 0,0' --- S.... ..\>.. ....G; put g/b.txt .
> doorpath g --join --smooth -f json | jq '.waypoints | length > 2'
| true
