# Editors' maps as the parts of a game.

    map() { printf '<map width="4" height="1" tilewidth="10" tileheight="10"><layer name="Walls"><data>%s</data></layer><objectgroup name="a">%s</objectgroup></map>' "$2" "$3" >"$1.tmx"; }

    object() { printf '<object id="%s" type="%s" x="%s" width="10" height="10"><properties>%s</properties></object>' "$1" "$2" "$3" "$4"; }

    says() { printf '<property name="%s" value="%s"/>' "$1" "$2"; }

    town() { map town "$1" "$(object 1 Player 0)$(object 2 Warp "$2" "$3")"; }

    cave() { map cave 0,0,0,0 "$(object 1 Exit 30)$(object 2 Player 10 "$(says from town)")"; }

    linear() { sed 's/"Free"/"LinearHorizontal"/' "$DOORPATH_SOURCE"/samples/ldtk/tower.ldtk >tower.ldtk; cp "$DOORPATH_SOURCE"/samples/ldtk/doorpath.legend .; }

# A portal works on a wall and just off the map, and what it lands on is no start.
$ town 0,0,1,0 20 "$(says to cave)"; cave; doorpath -q --join *.tmx -t 'name:Warp = portal {to} at prop:from:{map}'
| E E USE E E
$ town 0,0,0,0 40 "$(says run 'go cave.tmx,15,5')"; cave; doorpath -q --join *.tmx -t 'prop:run:go_{m},{x},{y} = portal {m} at {x},{y} px'
| E E E USE E E
$ town 0,0,0,0 20; cave; doorpath -q --join *.tmx -t 'name:Warp = portal cave at 1,0, locked boss' -f json | jq -r .status
| locked
[3]

# Without the other map, a portal leaves its wall whole.
$ town 0,0,1,0 20; doorpath town.tmx --to 3,0 -t 'name:Warp = portal cave at 1,0' -f json | jq -r .status
| closest
! give those maps too
[4]

# A value that is filled into a selector is plain text there.
$ town 0,0,1,0 20 "$(says spot '*')"; cave; doorpath check --join *.tmx -t 'name:Warp = portal cave at name:{spot}' -f json | jq '[.findings[].kind] | index("broken-portal") != null'
| true
[1]

# Inspect suggests the portal line.
$ town 0,0,1,0 20 "$(says dest cave)$(says dest_x 1)$(says dest_y 0)"; cave; doorpath inspect --join *.tmx | grep -o 'prop.* = portal.*}'
| prop:dest = portal {dest} at {dest_x},{dest_y}
$ town 0,0,1,0 20 "$(says act1 'go cave.tmx,1,0')"; cave; doorpath inspect --join *.tmx | grep -o 'prop.* = portal.*}'
| prop:act*:go_{m},{x},{y}* = portal {m} at {x},{y}

# Levels that refer to each other are one game, and the others are not.
$ linear; doorpath check tower.ldtk -f json | jq -r .map
| tower.ldtk#Yard
| tower.ldtk#Hall
! 2 results
[1]

# Findings in JSON files have a line.
$ linear; line=$(doorpath check tower.ldtk --level Cellar --from 1,1 -t 'name:Key = ignore' -f json | jq '[.findings[] | select(.kind == "lock-without-key")][0].source.line'); sed -n "$line,+1p" tower.ldtk | grep -c '"Door"'
| 1
! out of this map is left out

# No suggestion takes a wall away.
$ printf '<map width="3" height="1" tilewidth="1" tileheight="1"><layer name="Walls"><data>0,1,0</data></layer><layer name="Ground"><data>1,1,1</data></layer><layer name="Mud"><data>1,1,0</data></layer></map>' >a.tmx; doorpath inspect a.tmx | sed '/a suggestion/s|^// ||' >doorpath.legend; doorpath a.tmx --from 0,0 --to 2,0 -f json | jq -r .status
| closest
! no route
[4]

# An inspection goes on past a start in a wall.
$ town 1,0,0,0 20; doorpath inspect town.tmx | grep size
| // size: 4 by 1 tiles
! this start is in a wall, at 0,0

$ mkdir g; (cd g; town 1,0,0,0 20); doorpath inspect --join g | grep -c 'maps (1)'
| 1
! the start at town:0,0 is in a wall

# Nor does it matter if another start is given.
$ town 1,0,0,0 20; doorpath -q town.tmx --from 1,0 --to 1,0 -f json | jq -r .status
> doorpath -q --join town.tmx --from town:1,0 --to town:1,0 -f json | jq -r .status; doorpath -q --join town.tmx --to town:1,0
| reached
| reached
! the start at town:0,0 is in a wall
[2]

# A project is looked for in the folders above, and pictures are inputs too.
$ mkdir maps; echo '{"propertyTypes":[{"name":"Warp","members":[{"name":"solid","value":true}]}]}' >a.tiled-project; (cd maps; town 0,0,0,0 20); doorpath maps/town.tmx --to 3,0 -f json | jq -r .status
| closest
! no route
[4]
$ cp "$DOORPATH_SOURCE"/samples/tiled/* .; doorpath crypt.tmx -o crypt.xpm -f json
! crypt.xpm
[2]
