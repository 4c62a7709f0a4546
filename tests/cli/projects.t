# Editors' projects: files that hold several maps, and that refer to other files.

    world() { ldtk_levels Hall=2,0,3 Cell=3,1,2 >w.ldtk; }

# Each map of a project has a result.
$ world; doorpath w.ldtk
| w.ldtk#Hall: E E
| w.ldtk#Cell:\s
! 2 results: 1 reached, 1 closest
[4]
$ world; mv w.ldtk w.json; doorpath -q w.json -f json | jq -r .map
| w.json#Hall
| w.json#Cell
[4]
$ world; doorpath check -q w.ldtk | cut -d: -f1,3
| w.ldtk#Cell: no-route
[1]
$ world; doorpath -q w.ldtk --out-dir out; ls out
| w.ldtk#Cell.png
| w.ldtk#Hall.png
$ ldtk_levels ../../A=2,3 B=2,3 >w.ldtk; doorpath -q w.ldtk --out-dir out; ls out
| w.ldtk#.._.._A.png
| w.ldtk#B.png
$ world; for i in {1..30}; do put d/$i.ldtk "$(<w.ldtk)"; done; same_for_any_jobs d
| 60
$ world; doorpath w.ldtk -o w.png
! as with --level 'Hall'
[2]
$ world; doorpath field w.ldtk
! --level
[2]
$ world; doorpath w.ldtk --queries - <<<'0 0 1 0'
! --level
[2]

# One map is picked by name.
$ world; doorpath w.ldtk --level Hall
| E E
$ world; doorpath w.ldtk#Hall
| E E
$ world; doorpath field w.ldtk#Hall
| 2,1,0
$ world; doorpath w.ldtk#Hall --queries - <<<'0 0 1 0'
| E
$ world; doorpath w.ldtk#Attic
! Attic
[2]
$ world; cp open.txt w.ldtk#Hall; doorpath w.ldtk#Hall
| E E E

    tiled() {
        put d/set.json '{"type":"tileset","name":"s","tiles":[{"id":0,"type":"start"},{"id":1,"type":"goal"}]}'
        put d/m.tmx '<map width="2" height="1" tilewidth="8" tileheight="8">' \
            '<tileset firstgid="1" source="set.json"/>' \
            '<layer width="2" height="1"><data encoding="csv">1,2</data></layer></map>'
    }

# Editor files in a folder.
$ tiled; doorpath -q d
| d/m.tmx: E
$ tiled; put d/a.txt GS; put d/package.json '{"name": "game"}'; doorpath d
| d/a.txt: W
| d/m.tmx: E
! 2 results: 2 reached
$ tiled; put d/a.txt GS; doorpath -q d --include '*.tmx'
| d/m.tmx: E
$ tiled; doorpath d/m.tmx -o d/set.json
! this is an input
[2]

    picture() { grey_png; mkdir -p "$(dirname "$1")"; mv grey.png "$1"; }
    maps() { doorpath -q "$@" --from 0,0 --to 1,0 -f json | jq -r .map | xargs; }

# Pictures with editors' files or below them are artwork, unless they are asked for.
$ tiled; picture d/a.png; picture d/art/b.png; maps d
| d/m.tmx
$ tiled; picture d/a.png; maps d --include '*.png'
| d/a.png
$ mkdir game; (cd game; tiled); picture game/mazes/a.png; maps game
| game/d/m.tmx game/mazes/a.png

# LDtk's backups and exports are skipped.
$ world; put d/w.ldtk "$(<w.ldtk)"; put d/w/backups/1/w.ldtk "$(<w.ldtk)"; cp w.ldtk d/w.backup.ldtk
> put d/w/simplified/Hall/Grid.csv 2,0,3; put d/old/backups/a.txt SG; maps d
| d/old/backups/a.txt d/w.ldtk#Hall d/w.ldtk#Cell
[4]

    uses_art() {
        picture art/tiles.png
        put maps/m.tmx '<map width="2" height="1" tilewidth="8" tileheight="8">' \
            '<tileset firstgid="1"><image source="../art/tiles.png"/><tile id="0" type="start"/>' \
            '<tile id="1" type="goal"/></tileset>' \
            '<layer width="2" height="1"><data encoding="csv">1,2</data></layer></map>'
    }

# A picture that a map refers to is an input, and no map.
$ uses_art; doorpath maps/m.tmx -o art/tiles.png
! art/tiles.png: this is an input
[2]
$ uses_art; rm *.txt; maps .
| ./maps/m.tmx
$ picture r/a.png; put r/a.yaml 'image: a.png' 'resolution: 1' 'origin: [0, 0, 0]' \
>     'occupied_thresh: 0.65' 'free_thresh: 0.196' 'negate: 0'
> maps r; doorpath r/a.yaml --from 0,0 --to 1,0 -o r/a.png
| r/a.yaml
! r/a.png: this is an input
[2]
