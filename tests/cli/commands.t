# walk, check, chase and field.

    status() { grep -o '"status":"[a-z]*'; }

# Walk.
$ doorpath open.txt | doorpath walk open.txt | cut -d: -f1
| reached
$ printf '\xef\xbb\xbfe,right\r\n\tE' | doorpath walk open.txt -f json | status
| "status":"reached
$ doorpath walk lock.txt <<<'E E E' -f json | status
| "status":"locked
[3]
$ doorpath walk lock.txt --keys plain <<<'E E E'
| ...
$ doorpath walk wall.txt <<<'E E E' -f json | status
| "status":"blocked
[1]
$ doorpath walk open.txt -f json | status
| "status":"short
[1]
$ doorpath walk open.txt --directions relative --facing S <<<'left forward forward'
| ...
$ { yes 'E W' | head -20000 | tr '\n' ' '; echo E E E; } | doorpath walk open.txt
| ...
$ doorpath walk wall.txt -f coords <<<'E E'
| 0,0
| 1,0
! wall.txt: blocked:\s
[1]
$ doorpath walk open.txt -o p.png --scale 8 <<<'E E E'; png_size p.png
| 32 8
$ doorpath walk open.txt <<<$'E\nE  wait'
! standard input:2:4: 'wait' is not a direction
[2]
$ doorpath walk open.txt <<<forward
! --directions relative
[2]
$ doorpath walk open.txt <.
! standard input: cannot read
[2]
$ doorpath walk bad.txt -f json | status
| "status":"error
! bad.txt:1:2
[2]

# Check.
$ doorpath check open.txt
$ doorpath check open.txt -f json
| {"map":"open.txt","findings":[],"winnable":true,"notes":[]}
$ doorpath check lock.txt --ignore locked-out | cut -d' ' -f1,2
| lock.txt:2,0: lock-without-key:
[1]
$ doorpath check lock.txt --ignore locked-out --ignore lock-without-key,no-route
$ doorpath check lock.txt --keys plain
$ doorpath check wall.txt --to 1,0
$ echo .L. | doorpath check - | cut -d' ' -f2
| lock-without-key:
| no-start:
| no-goal:
[1]
$ echo S.. | doorpath check - --ignore no-goal
$ doorpath check . -f json | cut -d'"' -f4
| ./bad.txt
| ./lock.txt
| ./open.txt
| ./wall.txt
! 4 results: 1 passed, 2 with findings, 1 error
[2]
$ doorpath check wall.txt -o p.png --scale 8; png_size p.png
| 32 8
! : no-route:\s

    targets() { grep -o 'target":.[0-9]*' | cut -d[ -f2 | xargs; }

# Chase.
$ doorpath chase open.txt -f json | tail -1
| {"caught":true,"ticks":3,"overlaps":0}
$ doorpath chase lock.txt -f json | tail -1
| {"caught":false,"ticks":1000,"overlaps":0}
[1]
$ doorpath chase lock.txt --keys plain --search astar | wc -l
| 5
$ doorpath chase lock.txt --fallback closest --ticks 0 | grep -c closest
| 1
[1]
$ put m.txt S......G..; doorpath chase m.txt --ticks 5 --target-moves - <<<'E wait N left' -f json | targets
| 7 8 8 8 7 7
[1]
$ put m.txt S......G..; doorpath chase m.txt --ticks 3 --directions relative --facing E --target-moves - <<<'left forward back' -f json | targets
| 7 7 8 7
[1]
$ put m.txt S......G..; doorpath chase m.txt --ticks 2 --flee -f json | targets
| 7 8 9
[1]
$ put m.txt S......G..; doorpath chase m.txt --ticks 4 --replan 2 --from 0,0 --from 1,0 --no-stagger -f json |grep -n 'true.*true' | cut -d: -f1 | xargs
| 1 3 5
[1]
$ put m.txt SS2..G; for o in '' --no-overlap; do doorpath chase m.txt $o -f json | tail -1 |grep -c 'overlaps":0'; done
| 0
| 1
$ doorpath chase open.txt -f ascii | grep -v tick | xargs
| S..G .S.G ..SG ...!
$ doorpath chase open.txt -o p.png --scale 8; png_size p.png
| 32 8
$ doorpath chase open.txt --stats
| ...
! 3 ticks, 1 plans
$ put m.txt SSSSSSSSS2.G; doorpath chase m.txt --stats 2>&1 | grep -c ' [1-9][0-9]* nodes exp'
| 1
$ doorpath chase open.txt --to 2,0 --to 3,0
! pick one with --to 2,0
[2]
$ doorpath chase open.txt --target-moves gone
! gone: cannot read
[2]
$ put m 'wait jump'; doorpath chase open.txt --target-moves m
| ...
! m:1:6: 'jump'
[2]

# A game drives a chase through a pipe.
$ put m.txt S......G..; coproc doorpath chase m.txt --target-moves - --ticks 9 -f json
> for move in E E W; do read -rt 30 tick <&${COPROC[0]}; echo ${tick:0:24};echo $move >&${COPROC[1]}; done; kill $COPROC_PID
| {"tick":0,"target":[7,0]
| {"tick":1,"target":[8,0]
| {"tick":2,"target":[9,0]

# Field.
$ put m.txt G.#. 3.#.; doorpath field m.txt --moves 4
| 0,1,,
| 1,2,,
$ doorpath field lock.txt --keys plain --to 0,0
| 0,1,2,3
$ doorpath field open.txt -f ascii | wc -l
| 1
$ doorpath field open.txt -o p.png --scale 8; png_size p.png | cut -d' ' -f1
| 32
$ echo S.. | doorpath field -
! give --to X,Y
[2]
