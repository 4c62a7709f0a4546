# The findings of a game.

    set +o pipefail
    # found OPTION...: the place and kind of each finding in the game g.
    found() { doorpath check g --join "$@" -f json | jq -r '.findings[] | "\(.at[2]):\(.at[0]),\(.at[1]) \(.kind)"'; }
    # broken PLACE: why a portal to there is broken.
    broken() {
        put g/hall.txt "> = portal $1" --- 'GS>'
        put g/cellar.txt '#..'
        doorpath check g --join --ignore map-out-of-reach | sed 's/.*nowhere: //'
    }

$ broken 'celar at 1,0'
| there is no map 'celar'; did you mean 'cellar'?
$ broken 'cellar at 0,0'
| it lands in a wall at cellar:0,0; move the landing, or the wall
$ broken 'cellar at 3,0'
| 3,0 is off the map cellar, which is 3 by 1 tiles; correct the place
$ broken 'cellar at -1,0'
| -1,0 is off the map cellar, which is 3 by 1 tiles; correct the place
$ broken 'cellar at <'
| the map cellar has no '<' to land on; add it there, or correct the place

# There is one for each patch of tiles, even in a map that nobody enters.
$ put g/a.txt SG; put g/b.txt '> < = portal c at 0,0' --- '><.>'; found
| b:0,0 broken-portal
| b:3,0 broken-portal
| b:0,0 map-out-of-reach
$ put g/a.txt SG; put g/b.txt '> = portal c at 0,0' --- '>>.>'; found --ignore broken-portal@b:3,0,map-out-of-reach@b:0,0
| b:0,0 broken-portal

# Nothing else is said of what is out of reach in such a map.
$ put g/a.txt SKLG; put g/b.txt '> = portal a at 0,0' --- 'K+.G.>'; found
| b:0,0 map-out-of-reach

# A map behind a lock that has no key is out of reach, but its portal is not.
$ put g/a.txt '> = portal b at 0,0, locked boss' --- 'GS>'; put g/b.txt .G; found
| a:2,0 lock-without-key
| b:0,0 map-out-of-reach
$ put g/a.txt '> = portal b at 0,0' --- 'S>#>'; put g/b.txt .G; found
| a:3,0 portal-out-of-reach
$ put g/a.txt '> = portal b at 0,0' '? = portal b at 1,0' --- 'S>?'; put g/b.txt .G; found
| a:2,0 portal-out-of-reach

# The way back may lead through other maps, or need a key or a switch from before.
$ put g/a.txt '> = portal b at 0,0' --- 'S>'; put g/b.txt ..; found --ignore no-goal
| a:1,0 no-way-back
$ put g/a.txt '> = portal b at 0,0' --- 'S>'; put g/b.txt .G; found
$ put g/a.txt '> = portal b at 0,0' --- 'S>'; put g/b.txt '> = portal c at 0,0' --- '.>'
> put g/c.txt '> = portal a at 0,0' --- '.>'; found --ignore no-goal
$ put g/a.txt '> = portal b at 0,0' '! = switch red' --- 'S!K>'
> put g/b.txt '> = portal a at 0,0' 'R = gate red' --- '.R.L>'; found --ignore no-goal
$ put g/a.txt '> = portal b at 0,0' --- 'S>'; put g/b.txt '> = portal a at 0,0, locked' --- '.>'
> found --ignore no-goal
| b:1,0 lock-without-key
| a:1,0 no-way-back

# The other checks work across maps.
$ put g/a.txt '> = portal b at 0,0' --- 'K.S.>'; put g/b.txt ..LG; found | cut -d ' ' -f 2
| soft-lock
$ put g/a.txt '> = portal b at 0,0' 'r = key red' --- 'Sr>'; put g/b.txt 'b = key blue' 'B = locked blue' --- .bBG
> found --require blue --order red,blue; found --order blue,red; doorpath check g --join --summary
| a:1,0 sequence-break
| g: winnable in 6 steps, cost 6; requires blue + red; keys in reach: blue + red; no findings

# Each finding points into its own map's file.
    faulty() {
        put g/doorpath.legend --join
        put g/a.txt '> = portal b at <' --- 'GS>'
        put g/b.txt '< = portal a at >' '? = portal x|`y at 0,0' --- '...' '<.?'
        put g/c.txt ..
    }
$ faulty; doorpath check g | cut -d ' ' -f 1,2
| g/b.txt:2,1: broken-portal:
| g/c.txt:0,0: map-out-of-reach:
$ faulty; doorpath check g -f gnu | sed 's/: [a-z]* [a-z]* .*(/ (/'
| g/b.txt:5:3: error (tile b:2,1) [broken-portal]
| g/c.txt:1:1: warning (tile c:0,0) [map-out-of-reach]
$ faulty; doorpath check g -f json | jq -c '.findings[0] | [.at, .file, .source]'
| [[2,1,"b"],"g/b.txt",{"line":5,"column":3}]
$ faulty; doorpath check g -f dot | grep -oE '^  (n|broken)[0-9]+( -> [a-z0-9]+)?|dir=both|dashed|label="[abc]\b|x\|.y' | xargs -d '\n'
|   n0 label="a   n1 label="b   n2 dashed label="c   n0 -> n1 dir=both   broken2 x|`y   n1 -> broken2 dashed

# For GitHub the errors of all maps come first, and the job's summary gets the whole list.
$ put m/a.txt 'SG#+#'; put m/b.txt 'S#G'; echo before >summary
> GITHUB_STEP_SUMMARY=summary doorpath check -q m -f github | cut -d, -f1 | uniq; cut -d '|' -f 1,2,4,5 summary | uniq
| ::error file=m/b.txt
| ::warning file=m/a.txt
| before
| ### doorpath check
|
| | severity | map | line\s
| |---|---|---
| | error |` m/b.txt ` | 1\s
| | warning |` m/a.txt ` | 1\s
|
$ faulty; GITHUB_STEP_SUMMARY=summary doorpath check g -f github | cut -d, -f1-3; grep -c '|`` this .*x\\|`y.* `` |$' summary
| ::error file=g/b.txt,line=5,col=3
| ::warning file=g/c.txt,line=1,col=1
| 1
$ GITHUB_STEP_SUMMARY=gone/summary doorpath check open.txt -f github
! gone/summary: cannot add to the job's summary
