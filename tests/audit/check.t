# doorpath check as a game team runs it.

    two_keys=(-t 'r=key red' -t 'R=locked red' -t 'b=key blue' -t 'B=locked blue')

    small_keys=(-t 'k=key small' -t 'l=locked small spends 1')

# Findings have a severity and a source.
$ printf '~ = 2\n---\nS.LG\n' >m; doorpath check m --ignore locked-out -f json
| {"map":"m","findings":[{"kind":"lock-without-key","at":[2,0],"message":"the plain lock has no key on the map; place one, or name it in --keys if it is held","severity":"warning","source":{"line":3,"column":3},"key":"plain"}],"winnable":false,"notes":[]}
[1]
$ doorpath check lock.txt -f gnu | sed 's/: [to].* \[/ [/'
| lock.txt:1:3: error [locked-out]
| lock.txt:1:3: warning [lock-without-key]
[1]
$ doorpath check lock.txt -f github | sed 's/::[to].*//'
| ::error file=lock.txt,line=1,col=3,title=locked-out
| ::warning file=lock.txt,line=1,col=3,title=lock-without-key
[1]
$ doorpath check bad.txt -f github | cut -d: -f3
| error file=bad.txt,title=not checked
! '?'
[2]
$ doorpath check lock.txt --fail-on error
| ...
[1]
$ doorpath check lock.txt --fail-on error --ignore locked-out | wc -l
| 1
$ echo D.S.G.D >m; doorpath check m --ignore door-to-nowhere@0,0 | cut -d: -f2
| 6,0
[1]

# Names stay text.
$ echo SLG >'a,b:c%'; doorpath check 'a,b:c%' -f github -t 'L=locked 100%0A' --ignore locked-out |cut -d' ' -f2,3
| file=a%2Cb%3Ac%25,line=1,col=2,title=lock-without-key::the 100%250A
[1]
$ doorpath check lock.txt -f dot -t 'L=locked a"\N&lt;' | grep -o 'label="a.* lock\\'
| label="a\"\\\N&amp;lt; lock\
[1]

# Nothing passes in silence.
$ echo S.. >m; doorpath check m --ignore no-goal -f json | grep -o '.winnable.:null'
| "winnable":null
$ echo S.. >m; doorpath check m | cut -d: -f3
|  no-goal
[1]
$ echo ..G >m; doorpath check m | cut -d: -f3
|  no-start
[1]
$ echo S.G#G >m; doorpath check m | cut -d: -f2,3
| 4,0: goal-out-of-reach
[1]
$ echo SK.G >m; doorpath check m
$ echo SK.G >m; doorpath check m --strict | cut -d: -f3
|  unused-key
[1]
$ echo SK. >m; doorpath check m --require plain --ignore no-goal
! --require: not checked
[2]
$ echo S.. >m; doorpath check m --max-cost 9 --ignore no-goal
! --max-cost: not checked
[2]
$ doorpath check lock.txt --require plain
! no such key
[2]
$ echo SKLG >m; doorpath check m --order plain,gold
! no such key
[2]
$ echo SKLG >m; doorpath check m --order plain
! two names
[2]
$ printf '#.#####\n#.L.K.#\n#####.#\n' >m; doorpath check m -q | cut -d: -f3 | head -1
|  locked-out
[1]

# Walk replays the proofs.
$ echo .l.Sk.l.G >m; doorpath check m "${small_keys[@]}" | sed 's/.*: //' | tee way |doorpath walk m "${small_keys[@]}" -q | cut -d' ' -f1-3; cat way
| short: at 1,0
| E W W W
$ echo b.SrR.G >m; doorpath check m --require blue,red "${two_keys[@]}" | sed 's/.*: //' |doorpath walk m "${two_keys[@]}" | cut -d: -f1
| reached
[1]
$ echo r.S.b.R.B.G >m; doorpath check m --order red,blue "${two_keys[@]}"
| m:4,0: sequence-break: the blue key can be picked up before the red key; put it behind a red lock; the way there: E E
[1]
$ echo r.SG.b >m; doorpath check m --order red,blue "${two_keys[@]}"
$ printf 'Bb..S...rRG' >m; doorpath check m --require blue --ignore door-to-nowhere "${two_keys[@]}" | sed 's/.*: //'
| E E E E E E
[1]
$ doorpath check open.txt --min-cost 3 --max-cost 3
$ doorpath check open.txt --min-cost 3.5
| open.txt:0,0: too-short: the cheapest win from this start costs 3, which is below --min-cost 3.5; close the shortcut; the way to win: E E E
[1]
$ doorpath check open.txt --max-cost 2 -f json | grep -o '"cost.*]}]'
| "cost":3,"directions":["E","E","E"]}]
[1]

# A finding of several starts is printed once.
$ echo SSS#G >m; doorpath check m | grep -o 'likewise.*'
| likewise from the starts at 1,0 and 2,0
[1]
$ echo SSS#G >m; doorpath check m | wc -l
| 1
[1]
$ echo SSS#G >m; doorpath check m -f json | grep -o no-route | wc -l
| 3
[1]

# The summary says how a level is won.
$ echo r.S.R.b.B.G >m; doorpath check m --summary "${two_keys[@]}"
| m: winnable in 12 steps, cost 12; requires blue + red; keys in reach: red, then blue; no findings
$ echo brS.R.G >m; doorpath check m --summary -f json "${two_keys[@]}"
| {"map":"m","findings":[],"winnable":true,"cost":6,"steps":6,"required":["red"],"waves":[["blue","red"]],"notes":[]}
$ doorpath check wall.txt --summary | tail -1
| wall.txt: not winnable; 1 error
[1]

# The graph shows which key opens what.
$ echo 'r.S+R.>G' >m; doorpath check m -f dot -t '>=oneway E' "${two_keys[@]}" | grep -oE 'label="[ar][^"]*|n. -> n. .[a-z=]*'
| label="area at 0,0\\nSTART
| label="red lock\\n4,0
| label="area at 5,0
| label="area at 7,0\\nGOAL
| label="red key\\n0,0
| n0 -> n1 [dir=none
| n1 -> n2 [dir=none
| n2 -> n3 [dir=forward
| n0 -> n4 [dir=none
| n4 -> n1 [style=dashed

    # Writes m: `keys` small keys, then 30 doors to closets and one to the goal.
    r() { printf "$1%.0s" $(seq $2); }
    closets() { put m S$(r k $1)$(r . $((60 - $1)))lG $(r '#l' 30)### $(r '#.' 30)###; }

# Doors that spend keys are judged however many orders they can be opened in.
$ closets 31; doorpath check m "${small_keys[@]}"
$ closets 15; doorpath check m "${small_keys[@]}" | grep -c soft-lock
| 30
[1]

# Either key leads to the drop and wins below it, whichever of the other 24 are fetched.
$ put m 'acegikmoqsuwy.A.#.A.#D' '.............@#.>.#.!#' 'bdfhjlnprtvxz.B.#.B.##' '######################' CEFGHIJKLMNOPQRSTUVWXY; doorpath check m --legend letters -t '>=oneway E' -t '!=goal' --ignore door-to-nowhere,sealed-area,lock-bypassed

# A start in an open door hides no trap.
$ printf '%s\n' '^#' 'L#' .G >m; doorpath check m -t '^=oneway N' --from 0,1 --keys plain --ignore lock-bypassed | cut -d: -f2,3
| 0,0: soft-lock
[1]

    coins=(-t 'c=key coin' -t '>=oneway east' --collect coin)

# A win is what solve takes it for.
$ echo 'S.#G' >m; doorpath check m --within 2
$ echo 'S.#G' >m; doorpath check m --within 1.5 | cut -d: -f2,3
| 3,0: no-route
[1]
$ echo 'S..#G' >m; doorpath field m --within 2 -f csv | cut -d, -f1-3 | tr -d '\r'
| 2,1,0
$ echo c.S.c >m; doorpath check m --strict --require coin --max-cost 6 "${coins[@]}"
$ echo c.S.c >m; doorpath check m --max-cost 5 "${coins[@]}" | cut -d: -f3
|  too-long
[1]
$ echo 'c#S.G' >m; doorpath check m "${coins[@]}" | grep no-route | cut -d: -f2
| 0,0
[1]
$ echo cLS.G >m; doorpath check m "${coins[@]}" | grep locked-out | cut -d: -f2
| 1,0
[1]
$ echo 'c.S>.G' >m; doorpath check m "${coins[@]}" | grep -o 'without the coin key'
| without the coin key
[1]

# A sequence break goes round a goal that is in a door, and does not pay its way through it.
$ put m kk ll '#b' '#.' '#r'; doorpath check m "${small_keys[@]}" -t 'b=key blue' -t 'r=key red' --from 0,0 --to 0,1 --order red,blue | sed 's/.*: //'
| E S S
[1]
