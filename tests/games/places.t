# Places such as town:3,4, in options, lists and every format.

    put g/doorpath.legend --join
    put g/hall.txt '> = portal cellar at <' --- 'K.S.>'
    put g/cellar.txt '< = portal hall at >' --- '<.LG#.'
    put g/attic.txt '...'

$ doorpath g --from cellar:1,0 --to Hall.txt:-2,0
| W USE W
$ doorpath g --via cellar:1,0 --to hall:3,0
| E E USE E W USE W
$ doorpath g --from 1,0
! the start 1,0 could be in any of 3 maps; say which, as in attic:1,0
[2]
$ doorpath g --to celar:1,0
! there is no map 'celar'; did you mean 'cellar'?
[2]
$ doorpath g --to hall:5,0
! the goal hall:5,0 is off its map, which is 5 by 1
[2]
$ doorpath g --from cellar:4,0
! the start cellar:4,0 is on a wall
[2]
$ doorpath open.txt --from open:1,0
| E E
$ doorpath open.txt --from hall:1,0
! the start is in 'hall', which is not this map
[2]

# The closest tile is in the goal's map, or there is none.
$ doorpath g --to cellar:5,0
| W W E E E E USE E E E
! the closest tile is cellar:3,0, 2 tiles short
[4]
$ doorpath g --to attic:0,0
! no route from hall:2,0 to attic:0,0
[1]
$ doorpath -q g --to attic:0,0 --within 20
[1]

$ doorpath g --keys plain -f coords | xargs
| hall:2,0 hall:3,0 hall:4,0 cellar:0,0 cellar:1,0 cellar:2,0 cellar:3,0
$ doorpath g -f words
| start at hall:2,0
| west 2
| pick up the plain key at hall:0,0, a detour for the door at cellar:2,0
| east 4
| use the portal from hall:4,0 to cellar:0,0
| enter cellar
| east 1
| unlock the door at cellar:2,0 with the plain key
| east 2
| arrive at cellar:3,0
| total: 10 steps, cost 10
$ doorpath g -f json | jq -c '.from, .waypoints[-2], .links, .doors[0].to'
| [2,0,"hall"]
| [0,0,"cellar"]
| [{"step":7,"at":[0,0,"cellar"],"name":null,"from":[4,0,"hall"]}]
| [2,0,"cellar"]
$ doorpath g -f tsv | cut -f 2,4,9,12-
| from_x\tto_x\tstop_x\tfrom_map\tto_map\tstop_map
| 2\t3\t3\thall\tcellar\tcellar
$ doorpath g -f ascii
| hall:
| K=S*>
| cellar:
| <*LG#.

# A frame of a chase shows the maps that its walkers are in.
$ doorpath chase g -f ascii --ticks 0 | grep ':$' | xargs
| hall: cellar:
[1]

# A map's name stays text.
$ mv g/attic.txt $'g/="a\e.txt'; doorpath g --from $'="a\e:0,0' --to $'="a\e:1,0' -f tsv | tail -1 | cut -f 12
> doorpath g --from $'="a\e:0,0' --to $'="a\e:0,0' -f coords
| '="a\\x1b
| ="a\\x1b:0,0

$ printf '%s\n' 'hall:2,0 cellar:1,0' 'set cellar:1,0 wall' 'hall:3 0 cellar:0 0 id=b' reset \
>     'cellar:1,0 cellar:3,0 keys=plain' | doorpath -q g --queries - -f json | jq -c '[.status, .cost]'
| ["reached",4]
| ["done",null]
| ["reached",2]
| ["done",null]
| ["reached",2]
$ printf '%s\n' '0 0 1 0' 'hall:0,0 hall:9,0' 'set hall:0,0 cellar:1,0 wall' 'set hall:0,0 9,0 wall' \
>     'set hall:0,0 portal attic at 0,0' | doorpath g --queries - -f tsv --no-header | awk -F '\t' '{ print $6, NF }' | uniq -c | xargs
| 5 error 14
! input:1: the start 0,0 could be in any of 3 maps
! input:2: the goal hall:9,0 is off its map
! input:3: the corners are in different maps
! input:4: the place hall:9,0 is off its map
! input:5: a change cannot make a portal
[2]

$ doorpath g | doorpath walk g
| reached: at cellar:3,0 after 10 steps, cost 10
$ echo E E USE N | doorpath walk g | cut -d, -f1-4
| blocked: at cellar:0,0 after 3 steps, cost 3; step 4, N from cellar:0
[1]
$ rm g/doorpath.legend; doorpath walk g
! or make one game of them with --join
[2]
