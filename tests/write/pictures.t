# Pictures of games and of large walkers, and the ways around a maze.

    game() {
        mkdir g
        put g/doorpath.legend --join '> = portal cellar at <' '< = portal town at >'
        put g/town.txt 'S.>'
        put g/cellar.txt '<.G'
        put g/attic.txt ... ... ... ... ... ... ... ... ... ... ... ... ... ... ...
    }
    height() { png_size "$1" | cut -d' ' -f2; }
    maze() { put m.txt ..S.... .#.###. .#.#.#. .#.#.#. .#...#. .#.#.#. .#.#.#. .###.#. ....G..; }
    winding() { put m.txt .S..... .#.###. .#...#. .###.#. .#...#. .#.###. .#...#. .###.#. .....G.; }

# A route's picture leaves out the tall attic, and that of the whole game has it.
$ game; doorpath -q g -o route.png --scale 10; doorpath inspect g -o all.png --scale 10 -q
> (($(height route.png) < 150 && $(height all.png) > 150))

$ game; doorpath -q g --out-dir out; ls out | xargs
| attic.txt.png cellar.txt.png town.txt.png

$ game; doorpath check -q g --out-dir out --scale 10 --ignore map-out-of-reach; cmp -s out/town* out/cellar*
[1]

# A second run does not take the pictures for maps.
$ game; doorpath -q g --out-dir g; doorpath -q g --out-dir g; ls g/*.png | wc -l
| 3

$ game; printf %2000s | tr " " . >g/attic.txt; doorpath inspect -q g -o p.png --scale 1024
! past the limit
[2]

$ maze; doorpath m.txt --moves 4
| S S S S E E S S S S

$ winding; doorpath m.txt --moves 4
! give --inside to keep it within the walls, or --outside
[2]

$ winding; doorpath check m.txt --moves 4
! around the outside
[2]

$ winding; doorpath chase m.txt --moves 4
! around the outside
[2]

$ winding; doorpath field m.txt --moves 4
! around the outside
[2]

$ winding; doorpath m.txt --moves 4 --inside | wc -w
| 16

$ winding; put doorpath.legend --inside; doorpath m.txt --moves 4 --outside | wc -w
| 14
