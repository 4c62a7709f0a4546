# A field goes outward from --from, and --range starts at the map's starts.
$ echo 'S~.G' | doorpath field - --from 0,0
| 0,5,6,7

$ echo '..S.~.' | doorpath field - --range 2
| 2,1,0,1,,

$ echo 'S..G' | doorpath field - --range 0
| 0,,,

# With --to, a range is of the costs to there.
$ echo 'S~..' | doorpath field - --to 3,0 --range 2
| ,2,1,0

$ printf 'S.\n.#\n' | doorpath field - --range 1 -f json
| {"map":"-","width":2,"height":2,"tiles":[[0,0,0],[1,0,1],[0,1,1]],"notes":[]}

$ printf 'S..\n.#.\n' | doorpath field - --range 2 -f ascii
| S→→
| ↓#.

# A legend's start does not turn the field round.
$ echo --from 0,0 > start.legend; echo '..G' | doorpath field - --legend start.legend
| 2,1,0

$ echo '..G' | doorpath field - --range 2
! the map has no start
[2]

$ echo '...' | doorpath field - --from 0,0 --to 2,0
! --to is about goals
[2]

$ echo 'S..' | doorpath field - --range -1
! --range
[2]

# Threads print the same bytes.
$ awk 'BEGIN { for (y = 0; y < 300; y++) { for (x = 0; x < 300; x++) printf "%d", 2 + (x * y + x) % 7; print "" } }' > hills.txt; for j in 1 3; do doorpath field hills.txt --to 9,9 -j $j > $j.csv; done; cmp 1.csv 3.csv && grep -c '' 3.csv
| 300
