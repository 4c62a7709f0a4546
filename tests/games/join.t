# Joining maps: portals, the names of maps, and what the maps share.

    two_maps() {
        put g/hall.txt '> = portal cellar at <' --- 'K.S.>'
        put g/cellar.txt '< = portal hall at >' --- '<.LG'
    }
    # leads_to REFERENCE FILE...: the map that a portal in g/a/hall.txt enters.
    leads_to() {
        put g/a/hall.txt "> = portal $1 at 0,0" --- 'S>'
        for file in "${@:2}"; do put "g/$file" '.G'; done
        doorpath g --join -f words | grep '^enter'
    }

# Arriving on a portal does not set it off, and keys are shared.
$ two_maps; doorpath g --join
| W W E E E E USE E E E
$ two_maps; doorpath g/hall.txt g/cellar.txt ./g/hall.txt --join -f json | jq -c '[.map, .cost]'
| ["game",10]
$ two_maps; echo --join >g/doorpath.legend; doorpath g
| W W E E E E USE E E E
$ two_maps; echo --join >own.legend; doorpath g --legend own.legend
| W W E E E E USE E E E
$ two_maps; same_for_any_jobs g --join -f json
| 1

# A portal cannot be walked over.
$ put g/hall.txt '> = portal cellar at 0,0' --- 'S>G'; put g/cellar.txt ...; doorpath g --join
| ...
! the closest tile is hall:1,0
[4]

# Without --join a portal to another map is floor, but one into its own map works.
$ put hall.txt '> = portal cellar at 0,0' --- 'S>G'; doorpath hall.txt
| E E
! 1 portal to other maps is read as floor
$ put hall.txt '> = portal hall at _' '_ = floor' --- 'S>#_G'; doorpath hall.txt -f coords | xargs
| 0,0 1,0 3,0 4,0
$ put hall.txt '> = portal cellar at 0,0, locked red' --- 'S>G'; doorpath -q hall.txt
| E E
[3]

# One map of a game whose legend joins it is read alone, without the others' places.
$ two_maps; put g/doorpath.legend --join '--to cellar:1,0'; doorpath -q g/hall.txt --to 4,0
| E E
$ two_maps; put g/doorpath.legend --join '--from hall:0,0'; doorpath inspect -q g/cellar.txt | grep starts
| // starts: none

# The legend at the top of a game's folder serves the folders inside it.
$ put g/doorpath.legend --join 'z = portal cellar at 0,0'; put g/a/hall.txt Sz; put g/b/cellar.txt .G
> doorpath g
| E USE E

# Among other maps, each folder whose legend joins it is a game of its own.
$ two_maps; echo --join >g/doorpath.legend; mkdir all; cp -r g all/one; mv g all/two; mv open.txt all
> doorpath -q all; doorpath -q all/two all/one
| all/one: W W E E E E USE E E E
| all/open.txt: E E E
| all/two: W W E E E E USE E E E
| all/two: W W E E E E USE E E E
| all/one: W W E E E E USE E E E
$ two_maps; echo --join >g/doorpath.legend; mkdir all; mv g open.txt all; put all/bad.txt 'S?G'
> doorpath all -f tsv 2>/dev/null | awk -F '\t' '{ print NF, $6, "(" $13 ")" }'
| 14 status (to_map)
| 14 error ()
| 14 reached (cellar)
| 14 reached ()
[2]
$ two_maps; echo --join >g/doorpath.legend; mkdir all; mv g all; mv open.txt all/hall.txt
> doorpath -q all --out-dir out; find out -type f | sort
| out/g/cellar.txt.png
| out/g/hall.txt.png
| out/hall.txt.png

# Links and switches are shared too.
$ put g/a.txt '> = link stairs' '! = switch red' --- 'S!>'
> put g/b.txt '< = link stairs' 'R = gate red' --- '<RG'; doorpath g --join
| E E USE E E
$ put g/a.txt '> = link stairs' --- 'S.>'; put g/b.txt .G; doorpath g --join
! g/a.txt:3:3: the link 'stairs' at a:2,0 has no other end
[2]

# Locks on things. Chests that touch are paid for one by one.
$ put g/a.txt '> = portal b at 0,0, locked boss' --- 'S.>'; put g/b.txt .G
> doorpath g --join --keys boss; doorpath -q g --join -f json | jq -c .stop
| E E USE E
| [1,0,"a"]
[3]
$ put m.txt 'k = key small' 'c = key coin, locked small spends 1' 'C = locked coin needs 2' --- 'GCSkcc'
> doorpath -q m.txt -f json | jq .status; doorpath m.txt --keys small
| "locked"
| E E E W W W W W
$ doorpath open.txt -t 'x = wall, locked red'
! only a key, switch, link, warp or portal can also have a lock
[2]
$ doorpath open.txt -t 'x = portal cellar'
! write portal MAP at PLACE
[2]
$ put m.txt 'x = portal old cellar at name:a b cost 2,locked red spends 2' --- SxG
> doorpath inspect -q m.txt | grep -o '^x = [^/]*[0-9]'
| x = portal old cellar at name:a b cost 2, locked red spends 2

# Any kinds of map can be joined, each with its own ground and walls.
$ put g/a.txt '> = portal b at 0,0' '~ = 2.5' --- 'S~>'
> put g/b.csv '9 = portal c at S' --- 1,0.25,9
> put g/c.txt +-+-+ '|S| |' '+ + +' '|  G|' +-+-+
> doorpath g --join --moves 4 -f json | jq -c '[.cost, .directions[6:]]'
| [8.75,["S","E"]]
$ grey_png; put a.txt '> = portal grey at #FFffFF' --- 'S>'
> doorpath a.txt grey.png --join -t '#ffffff = floor' -t '#646464 = goal'
| E USE E E

# What a portal lands on is no start, unless the game has no other.
$ put g/a.txt '> = portal b at S' --- 'S>'; put g/b.txt S.G; doorpath g --join
| E USE E E
$ put g/a.txt '> = portal a at S' --- '>SG'; doorpath g --join
| E

# Gaps in a wall are never a game's ends.
$ put g/a.txt '#.#' '#.#' '#.#'; doorpath g --join
! there is no start or goal
[2]

# Names and references.
$ leads_to cave b/cave.txt
| enter cave
$ leads_to cave.txt b/cave.txt
| enter cave
$ leads_to ../c/cave.txt b/cave.txt c/cave.txt
| enter c/cave
$ leads_to 'c\cave' b/cave.txt c/cave.txt
| enter c/cave
$ leads_to cave a/cave.txt c/cave.txt
| enter a/cave
$ leads_to 'Dark Cave' dark_cave.txt
| enter dark_cave
$ leads_to dark-cave dark_cave.txt dark-cave.txt
| enter dark-cave
$ leads_to DarkCave dark_cave.txt dark-cave.txt
! g/a/hall.txt:3:2: the map 'DarkCave' could be g/dark-cave.txt or g/dark_cave.txt
[1]

# A reference never opens a file that was not given.
$ put g/a.txt '> = portal ../open.txt at S' --- 'GS>'; doorpath check g --join | cut -d: -f3-5
|  broken-portal: this portal leads nowhere: there is no map '../open.txt'; correct the name, or give that map too
[1]

# Every map that cannot be read is named.
$ put g/a.txt 'S?G'; put g/b.txt '.?.'; doorpath g --join
! g/a.txt:1:2:
! g/b.txt:1:2:
[2]

# There may be more portals than a map has names.
$ mkdir g; awk 'BEGIN { for (i = 0; i < 5000; i++) printf "p%d = portal b at %d,0\n", i, i; print "---"
>     printf "S"; for (i = 1; i < 5000; i++) printf ",."; print ""
>     for (i = 0; i < 5000; i++) printf "%sp%d", i ? "," : "", i; print "" }' >g/a.csv
> printf '%5000s\n' G | tr ' ' . >g/b.txt; doorpath g --join -f json | jq -c '[.steps, .links[0].at[2]]'
| [5000,"b"]

# Maps of very different shapes keep their own tiles.
$ for i in 1 2 3 4 5 6 7 8 9; do
>     rubble $((i * i + 2)) $i '..#' >$i.map; doorpath inspect -q $i.map -f ascii | sed "1i $i:"
> done >alone; doorpath inspect -q --join ./*.map -f ascii | cmp - alone

# One legend is drafted for the whole game.
$ two_maps; put g/attic.txt 'L = 3' --- L..; doorpath inspect g --join | sed 's|  *//.*||' | grep -E '^-|maps|portal|L =|^\.'
| // maps (3): attic cellar hall
| // portals: 2, of them 0 broken
| --join
| . = floor
| // L = 3
| < = portal hall at >
| > = portal cellar at <
$ two_maps; doorpath inspect g --join -f json | jq -c '.maps[0], .portals[0]'
| {"name":"cellar","file":"g/cellar.txt","width":4,"height":1}
| {"at":[0,0,"cellar"],"to":[4,0,"hall"]}
