# doorpath solve on one map: every option has its effect, and every format comes out.

    cost() { tail -n +2 | cut -f7; }

# The chain sets the exit status.
$ doorpath open.txt
| E E E
$ doorpath lock.txt
| E E E
! doorpath: lock.txt: a walker stops at 1,0
[3]
$ doorpath wall.txt
| E
! closest tile is 1,0
[4]
$ doorpath -q wall.txt
| E
[4]
$ doorpath -q lock.txt --fallback closest
| E
[4]
$ doorpath -q lock.txt --fallback doors
| E E E
[3]
$ doorpath -q wall.txt --fallback doors
[1]
$ doorpath -q wall.txt --fallback closest,doors
| E
[4]
$ doorpath lock.txt --fallback none
! no route from 0,0 to 3,0
[1]
$ doorpath -q bad.txt
! doorpath: bad.txt:1:2:\s
[2]
$ doorpath gone.txt
! doorpath: gone.txt: cannot read it: No such file
[2]

# Ends.
$ doorpath open.txt --from -1,0 --from 2,0 --to 0,0 --to 1,0
| W W
| W
$ put m.txt S.G.S; doorpath m.txt -f coords
| 0,0
| 1,0
| 2,0
|
| 4,0
| 3,0
| 2,0
$ doorpath open.txt --to 0,0
|
$ doorpath open.txt --to 4,0
! 4,0
[2]
$ put m.txt '#.###' '#...#' '###.#'; doorpath -q m.txt
| S E E S

# Rules.
$ put m.txt S. .G; doorpath m.txt --moves 4 -f tsv | cost
| 2
$ put m.txt S# .G; doorpath m.txt; doorpath m.txt --cut-corners one
| S E
| SE
$ put m.txt S# '#G'; doorpath m.txt --cut-corners both
| SE
$ put m.txt S.9; doorpath m.txt --to 2,0 --step-cost mean -f tsv | cost
| 6
$ put m.txt @ABC.; doorpath m.txt --legend letters --to 4,0 --keys a,b --keys c
| E E E E
$ doorpath -q lock.txt --keys plain --search astar
| E E E
$ doorpath lock.txt --keys gold
| ...
! named 'gold'
[3]

# Later legends win.
$ put m.txt SzG; put doorpath.legend z=2; doorpath m.txt -f tsv | cost
| 3
$ put m.txt z=3 --- SzG; put doorpath.legend z=2; doorpath m.txt -f tsv | cost
| 4
$ put m.txt z=3 --- SzG; put mine z=4; doorpath m.txt --legend mine -f tsv | cost
| 5
$ put m.txt SzG; put mine z=4; doorpath m.txt -t z=5 --legend mine -f tsv | cost
| 6
$ put doorpath.legend z=2; echo SzG | doorpath -
! standard input:1:2:\s
[2]
$ put doorpath.legend z=wal; doorpath open.txt
! doorpath.legend:1
[2]
$ doorpath open.txt --legend my.legend
! my.legend: cannot read
[2]

    greys() { grey_png; doorpath -q grey.png --from 0,0 --to -1,0 "$@"; }

# Reading options.
$ put m.txt S,G; doorpath m.txt; doorpath m.txt --input text -t ,=floor
| E
| E E
$ doorpath open.txt --input png
! PNG
[2]
$ doorpath <(cat open.txt)
| E E E
$ greys
| E
[4]
$ greys --threshold 100
| E E E
$ greys --cell 2
|
[4]
$ greys -t '#666666=7' --tolerance 2 -f tsv | cost
| 9
$ greys --grey-cost 255 -f tsv | cost
| 158

# Shaping.
$ doorpath open.txt --from 1,0 --via 0,0 --via -2,0
| W E E E
$ doorpath open.txt --via 9,0
! 9,0
[2]
$ put m.txt S.... ..... ....G; doorpath m.txt --smooth -f coords
| 0,0
| 4,2
$ put m.txt ...#... S.....G ...#...; doorpath -q m.txt --clearance 1
| E E
[4]

# Formats.
$ put m.txt S. '#.' G.; doorpath m.txt --directions relative --facing E
| forward right forward right
$ doorpath open.txt -f words | grep -c 'east 3'
| 1
$ doorpath open.txt -f ascii | grep -c '^S.*G$'
| 1
$ doorpath open.txt -f ascii --color always | grep -q $'\e'
| ...
$ doorpath open.txt -f tsv
| map\tfrom_x\tfrom_y\tto_x\tto_y\tstatus\tcost\tsteps\tstop_x\tstop_y\tnote\tfrom_map\tto_map\tstop_map
| open.txt\t0\t0\t3\t0\treached\t3\t3\t3\t0\t\t\t\t
$ doorpath -q lock.txt -f json
| {"map":"lock.txt","from":[0,0],"to":[3,0],"status":"locked","cost":3,"steps":3,"end":[3,0],"stop":[1,0],"stop_steps":1,"directions":["E","E","E"],"waypoints":[[0,0],[3,0]],"keys":[],"doors":[{"step":2,"from":[1,0],"to":[2,0],"on":"tile","state":"locked","key":"plain"}],"notes":[]}
[3]
$ printf 'Level one\nSG\n' | doorpath -q -f json - | grep -o '"notes.*title'
| "notes":["standard input:1:1: skipped 'Level one' as a title
$ printf 'Level one\nSG\n' | doorpath -q -f tsv - | cut -f11 | grep -c 'as a title'
| 1
$ doorpath bad.txt -f json | cut -d, -f1,2
| {"map":"bad.txt","status":"error"
! 1:2
[2]
$ doorpath bad.txt -f tsv | cut -f1,6
| map\tstatus
| bad.txt\terror
! 1:2
[2]

# Pictures.
$ doorpath open.txt -f png --scale 10 >p; png_size p
| 40 10
$ doorpath open.txt --scale 9 -o 1.png; doorpath open.txt --scale 9 --from 0,0 --from 2,0 -o 2.png;png_size 2.png; ! cmp -s 1.png 2.png
| 36 9
$ put m.txt S.#.G .....; doorpath m.txt -o 1.png; doorpath m.txt -o 2.png --show-search;! cmp -s 1.png 2.png
| ...
$ doorpath open.txt --show-search
| E E E
! only in a picture

# Statistics.
$ doorpath open.txt --stats -q
| E E E
! 1 result: 1 reached\ndoorpath: 1 map read in
$ doorpath open.txt --stats --search astar 2>&1 | grep -c ' [1-9] nodes expanded'
| 1
$ echo SSSSSSSSS2G | doorpath - --stats 2>&1 | grep -c ' [1-9][0-9]* nodes expanded'
| 1
