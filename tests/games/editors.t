# Games of Tiled maps.

    # tmx FILE WALLS OBJECT...: a map of one row.
    tmx() {
        local size="width=\"$(((${#2} + 1) / 2))\" height=\"1\""
        put "$1" "<map orientation=\"orthogonal\" $size tilewidth=\"16\" tileheight=\"16\">" \
            '<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="8"/>' \
            "<layer name=\"Walls\" $size><data encoding=\"csv\">$2</data></layer>" \
            '<objectgroup name="Things">' "${@:3}" '</objectgroup></map>'
    }
    # thing ID TYPE X [PROPERTY=VALUE]...
    thing() {
        printf '<object id="%d" type="%s" x="%d" y="0" width="16" height="16"><properties>' "$1" "$2" $(($3 * 16))
        for pair in "${@:4}"; do printf '<property name="%s" value="%s"/>' "${pair%%=*}" "${pair#*=}"; done
        printf '</properties></object>'
    }

$ tmx g/town.tmx 0,0,1 "$(thing 1 Player 0)" "$(thing 2 Warp 2 map=Cave x=24 y=8)"
> tmx g/cave.tmx 1,0,0,0 "$(thing 1 Exit 3)"; doorpath g --join -t 'name:Warp = portal {map} at {x},{y} px'
| E E USE E E

# A broken portal is reported at its object.
$ tmx g/town.tmx 0,0,1 "$(thing 1 Player 1)" "$(thing 2 Warp 2 map=cave x=0 y=0)" "$(thing 3 Exit 0)"
> tmx g/cave.tmx 1,0; doorpath check g --join -t 'name:Warp = portal {map} at {x},{y}' -f gnu --ignore map-out-of-reach
| g/town.tmx:6:1: error: this portal leads nowhere: it lands in a wall at cave:0,0; move the landing, or the wall (tile town:2,0, layer Things, object 2) [broken-portal]
[1]

# So is one that another hides, unless they lead to the same tile. A failed route mentions it.
$ tmx g/town.tmx 0,0,1 "$(thing 1 Player 0)" "$(thing 2 Warp 1 map=cave)" "$(thing 3 Warp 1 map=inn)"
> tmx g/cave.tmx 1,0,0 "$(thing 1 Exit 2)"; tmx g/inn.tmx 1,0; put g/doorpath.legend --join 'name:Warp = portal {map} at 1,0'
> doorpath check g | grep -o 'broken-portal.*;'; doorpath g
| broken-portal: this portal leads nowhere: a tile leads to only one place, and this one has portals both to cave at 1,0 and to inn at 1,0;
! no route from town:0,0 to cave:2,0; the portal at town:1,0 is broken
[1]
$ tmx g/town.tmx 0,0,1 "$(thing 1 Player 0)" "$(thing 2 Warp 1 map=cave)" "$(thing 3 Warp 1 map=Cave.tmx)"
> tmx g/cave.tmx 1,0,0 "$(thing 1 Exit 2)"; doorpath check -q g --join -t 'name:Warp = portal {map} at 1,0'

# For a place that does not exist, it offers the nearest name among the things that fit otherwise.
$ tmx g/town.tmx 0,0,1 "$(thing 1 Player 0)" "$(thing 2 Warp 2)"
> tmx g/cave.tmx 1,0,0 "$(thing 1 Arrival 1 tag=north n=12)" "$(thing 2 Sign 2 tag=norht)"
> for place in name:Arival layer:Thinks name:Arrival+prop:tag:norht prop:tagg prop:n:13 name:Chimney; do
> doorpath check g --join -t "name:Warp = portal cave at $place" | grep -o 'to land on; [^(]*[?e]'; done
| to land on; did you mean 'Arrival'?
| to land on; did you mean 'Things'?
| to land on; did you mean 'north'?
| to land on; did you mean 'tag'?
| to land on; add it there, or correct the place
| to land on; add it there, or correct the place
[1]

# Exits and entries may be layers, and the lines that inspect suggests for them work.
    # layer NAME CELLS [EXIT]
    layer() {
        printf '</objectgroup><layer name="%s" width="3" height="1"><properties>' "$1"
        printf '<property name="exitUrl" value="%s"/></properties>' "${3-}"
        printf '<data encoding="csv">%s</data></layer><objectgroup>' "$2"
    }
$ tmx g/town.tmx 1,0,0 "$(thing 1 Player 1)" "$(layer out 0,0,2 cave.tmx)"
> tmx g/cave.tmx 1,0,0 "$(layer start 0,2,0)" "$(layer out 0,0,2 ./top.tmx#ring)"
> tmx g/top.tmx 1,0,0 "$(thing 1 Exit 1)" "$(layer ring 0,0,2)"
> doorpath inspect g --join | grep -o 'prop.* = portal {m} at [^ ]*' | sort | tee legend
> doorpath -q g --join --legend legend --from town:1,0
| prop:exitUrl:{m} = portal {m} at layer:start
| prop:exitUrl:{m}#{spot} = portal {m} at layer:{spot}
| E USE E USE W

# A reference finds its objects by any kind of selector, and buttons that ask alike are one key.
$ tmx m.tmx 0,0,0,0,0,1 "$(thing 1 Lever 0 to=7)" "$(thing 2 Player 1)" "$(thing 3 Lever 2 to=7)" \
> "$(thing 4 Big_Door-7 3 tag=x7y open7=true)" "$(thing 5 Exit 4)"
> for of in 'name:*door{to}' 'name:b*{to}' 'prop:tag:*{to}*' 'prop:t*:x{to}y' 'prop:open{to}' 'layer:Th*+id:4'; do
> doorpath -q m.tmx -t "name:Lever = opens $of" -f json | jq -r '"\(.steps) \(.doors[0].state)"'; done | uniq -c | xargs
| 6 3 opened

# A spawn is a start only if the whole game has no other.
$ tmx g/town.tmx 0,0,1 "$(thing 1 Player 0)"; tmx g/cave.tmx 1,0 "$(thing 1 Spawn 1)"
> doorpath inspect g --join | grep starts
| // starts: town:0,0
$ tmx g/town.tmx 0,0,1 "$(thing 1 Spawn 0)"; tmx g/cave.tmx 1,0 "$(thing 1 Spawn 1)"
> doorpath inspect g --join | grep starts
| // starts: none

# Objects with the same id in two maps open different doors.
$ tmx g/a.tmx 0,0,0,0,1 "$(thing 1 Player 1)" "$(thing 2 Lever 2 target=d)" "$(thing 3 Door 0 tag=d)" "$(thing 4 Warp 3)"
> tmx g/b.tmx 0,0,0,1,0 "$(thing 2 Lever 4 target=d)" "$(thing 3 Door 1 tag=d)" "$(thing 4 Exit 2)"
> doorpath -q g --join -t 'name:Lever = opens prop:tag:{target}' -t 'name:Warp = portal b at 0,0' -f json | jq .status
| "locked"
[3]

# LDtk levels that refer to each other are a game for every command, without --join.
    depths() {
        jq -n '
            def thing($name; $x; $to): {__identifier: $name, iid: $name, px: [$x * 8, 0], __grid: [$x, 0],
                width: 8, height: 8, fieldInstances: [$to | values |
                    {__identifier: "to", __type: "EntityRef", __value: {entityIid: .}}]};
            def level($depth; $things): {identifier: "L\($depth)", worldX: 0, worldY: 0, worldDepth: $depth,
                pxWid: 24, pxHei: 8, layerInstances: [
                    {__identifier: "Things", __type: "Entities", __gridSize: 8, entityInstances: $things}]};
            {jsonVersion: "1.5.3", worldLayout: "Free", defaultGridSize: 8, defs: {}, levels: [
                level(0; [thing("Player"; 0; null), thing("Hole"; 2; "Spot")]),
                level(1; [thing("Spot"; 1; null), thing("Exit"; 2; null)])]}' >game.ldtk
        put doorpath.legend 'name:Hole = warp {to}'
    }
$ depths; doorpath game.ldtk | doorpath walk game.ldtk; doorpath inspect game.ldtk | grep '^// maps'
> echo L0:1,0 L1:0,0 | doorpath game.ldtk --queries -
| reached: at World_depth_1:2,0 after 4 steps, cost 4
| // maps (2): World_depth_0 World_depth_1
| E USE W

# Beside other maps a game is named after its first, and that name gives the game again.
$ depths; jq '.levels |= [.[0] | .identifier = "Test" | .worldDepth = -1 | .layerInstances[0].entityInstances |=
> [.[0] | (.iid = "a"), (.iid = "b" | .__identifier = "Exit" | .px[0] = 8 | .__grid[0] = 1)]] + .' game.ldtk >all.ldtk
> doorpath -q all.ldtk | while read -r name steps; do doorpath walk "${name%:}" <<<"$steps"; done
> doorpath all.ldtk#World_depth_0; doorpath inspect -q all.ldtk --level World_depth_0 | grep goals
| reached: at 1,0 after 1 step, cost 1
| reached: at World_depth_1:2,0 after 4 steps, cost 4
| E E USE E
| // goals: none

$ depths; doorpath chase game.ldtk | sed -n '4p;$p'
| tick 3: target World_depth_1:2,0; pursuer World_depth_1:1,0
| caught at World_depth_1:2,0 after 4 ticks, with 0 overlaps
$ depths; put moves 'set L0:1,0 wall' L1:0,0; doorpath chase game.ldtk --target-moves moves --ticks 1 -f json |
> jq -c 'select(.tick == 1) | [.target, .pursuers[0].at]'
| [[0,0,"World_depth_1"],[0,0,"World_depth_0"]]
[1]
$ depths; doorpath chase game.ldtk --target-moves - <<<1,0 >/dev/null
! input:1:1: the target 1,0 could be in any of 2 maps
[2]

# A map that is opened before it is read keeps its kind.
$ tmx g/town.xml 0,0,1 "$(thing 1 Player 0)"; doorpath inspect g/town.xml --join | grep kind
| // kind: tiled

# Of two properties that name a map, the one that says so is the map, and the other the place.
$ tmx g/town.tmx 0,0,1 "$(thing 1 Warp 1 entrance=cave map=cave)"; tmx g/cave.tmx 1,0
> doorpath inspect --join g | grep -o 'prop:.* = portal .*}'
| prop:map = portal {map} at name:{entrance}
