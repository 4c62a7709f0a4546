# Query lists, scenarios, and doorpath as a co-process.

# Answers stay in step.
$ put q sx,sy,gx,gy 0,0,3,0 '3 0 2 0'; doorpath open.txt --queries q
| E E E
| W
! doorpath: 2 results: 2 reached\n
$ put q '0 0 1 0' '0 0 1' '1 0 0 0'; doorpath open.txt --queries q
| E
|
| W
! doorpath: q:2
[2]
$ put q '0 0 9 0' '1 0 0 0'; doorpath open.txt --queries - <q
|
| W
! standard input:1:\s
[2]
$ put q '2 0 0 0' '0 0 1 0'; doorpath wall.txt --queries q -f tsv | cut -f6
| status
| error
| reached
! q:1:\s
[2]
$ put q '0 0 3 0' '0 0 1 0'; doorpath wall.txt --queries q --fallback none
|
| E
! q:1: no route
[1]
$ { printf '%20000s\n' 1; echo 0 0 1 0; } | doorpath open.txt --queries -
|
| E
! input:1
[2]
$ put q '0 0 3 0'; doorpath open.txt --queries q --via 1,0 --via 0,0
| E W E E E
$ put q '0 0 1 0' '3 0 2 0'; doorpath -q open.txt --queries q -o p.png --scale 5; png_size p.png
| 20 5
$ doorpath open.txt --queries /dev/null
$ doorpath open.txt --queries gone
! gone: cannot read
[2]
$ doorpath open.txt --queries .
! cannot read
[2]
$ doorpath bad.txt --queries /dev/null
! bad.txt:1:2
[2]

    ask() { doorpath -q open.txt --queries q "$@"; }

# A header sets the order.
$ put q gx,gy,sx,sy 0,0,2,0; ask
| W W
$ put q 'y1 x1 y2 x2' '0 1 0 2'; ask
| E
$ put q to_x,to_y,pos_x,pos_y 0,0,2,0; ask
| W W
$ put q py,px,qy,qx 0,1,0,2; ask
| E
$ put q y0,x0,y1,x1 0,1,0,2; ask
| E
$ put q row,col,row,col 0,1,0,2; ask
| E
$ put q 'Goal X;Goal Y;Start X;Start Y' '0;0;2;0'; ask
| W W
$ put q goal,start '"(0, 0)","(2, 0)"'; ask
| W W
$ put q ,from_x,from_y,to_x,to_y 7,0,0,2,0; ask
| E E
$ put q name,sx,sy,gx,gy,note '"a, b",0,0,2,0,' 'edge case,1,0,2,0,x y'; ask
| E E
| E
$ put q id,sx,sy,gx,gy,keys '7,0,0,3,0,"a,plain"'; doorpath lock.txt --queries q -f json |grep -o '"id":"7"'
| "id":"7"
$ put q 'a b c d' '+0 +0 +1 +0'; ask
| E
$ put q '+0 +0 +1 +0'; ask
| E

# Titles are the lines above a header.
$ put q 'sep=;' 'Routes for level 3' 'Edge cases' 'made 2024-05-01' 'sx;sy;gx;gy' '0;0;1;0'; ask
| E
$ put q Routes more 'p q r s' '0 0 1 0'; ask
| E
$ put q Routes 'level 3' '0 0 1 0'; ask
|
| E
! q:2:1: 'level' is not a number
[2]
$ put q S..G S..G; ask
|
! q:2:1
[2]
$ put q sx,sy,gx,gy Routes 0,0,1,0; ask
|
| E
! q:2:1
[2]

# A scenario finds its map.
$ mkdir s; scenario '0 open.txt 4 1 0 0 1 0 1.0' >s/a; doorpath s/a
| E
$ put s/maps/m.txt ....; scenario '0 maps/m.txt 4 1 0 0 1 0 1.0' >s/a; doorpath s/a
| E
$ put s/m.txt ....; scenario '0 /far/away/m.txt 4 1 0 0 1 0 1.0' >s/a; doorpath s/a -f tsv | cut -f1
| map
| s/m.txt
$ put s/open.txt .3..; scenario '0 open.txt 4 1 0 0 1 0 1.0' >s/a; doorpath s/a -f tsv | cut -f1,7
| map\tcost
| s/open.txt\t3
$ scenario '0 open.txt 4 1 0 0 1 0 1.0' | doorpath - -f json | grep -o '"expected":[0-9.]*'
| "expected":1
$ scenario '0 open.txt 4 1 0 0 1 0 1.0' '0 wall.txt 4 1 0 0 1 0 1.0' '0 open.txt 4 1 0 0 1 0 1.0' >a; doorpath -q a -f tsv | cut -f1
| map
| open.txt
| wall.txt
| open.txt
$ scenario '0 wall.txt 4 1 0 0 1 0 1.0' >a; doorpath -q a open.txt a
| wall.txt: E
| open.txt: E E E
| wall.txt: E
$ scenario '0 elsewhere.map 4 1 0 0 1 0 1.0' >a; doorpath open.txt --queries a
| E

# A faulty scenario.
$ scenario '0 gone 4 1 0 0 1 0 1.0' '0 gone 4 1 0 0 1 0 1.0' '0 open.txt 4 1 0 0 1 0 1.0' >a; doorpath -q a 2>e; grep -c a:.: e
|
|
| E
| 1
$ scenario '0 bad.txt 4 1 0 0 1 0 1.0' '0 open.txt 4 1 0 0 1 0 1.0' >a; doorpath a
|
| E
! bad.txt:1:2
[2]
$ scenario '0 open.txt 5 1 0 0 1 0 1' >a; doorpath a
|
! a:2: this line is for a map of 5 by 1
[2]
$ scenario '0 open.txt 4 1 0 0 1 0 1.0' >a; doorpath a --to 1,0
! its own ends
[2]
$ scenario '0 open.txt 4 1 0 0 1 0 1.0' '0 wall.txt 4 1 0 0 1 0 1.0' >a; doorpath a -o p.png; ! test -e p.png
! a picture holds one map
