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

# A map that is opened before it is read keeps its kind.
$ tmx g/town.xml 0,0,1 "$(thing 1 Player 0)"; doorpath inspect g/town.xml --join | grep kind
| // kind: tiled
