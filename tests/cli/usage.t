# The command line itself: where options may stand, and how mistakes are met.

# Options stand anywhere.
$ doorpath solve open.txt
| E E E
$ doorpath --directions screen solve open.txt --to=1,0
| right
$ doorpath -qfcoords lock.txt --to -1,-1
| 0,0
| 1,0
| 2,0
| 3,0
[3]
$ POSIXLY_CORRECT=1 doorpath open.txt --to 1,0
| E
$ put m.csv S,-1,G; doorpath --tile=-1=floor m.csv
| E E
$ cp -- open.txt --flee; doorpath -- --flee
| E E E
$ cp open.txt check; doorpath solve check
| E E E

# Help and version.
$ doorpath --version | grep -cE '^doorpath [0-9]+[.][0-9]+[.][0-9]+$'
| 1
$ diff <(doorpath help) <(doorpath --help) && diff <(doorpath help walk) <(doorpath walk -h)
| ...
$ cp open.txt help; doorpath help | cmp - <(doorpath --help) && doorpath ./help
| E E E
$ put inspect/m.txt SG; doorpath inspect open.txt | grep -c 'S = start'
| 1
$ doorpath --help | grep -cE '^  (-., )?--'; (($(doorpath --help | wc -l) < 24))
| 12
$ for c in '' solve walk check chase field inspect; do doorpath $c -h; done | awk 'length > 80'
$ doorpath chase --help | sed -n 1p
| Usage: doorpath chase [OPTIONS] MAP
$ doorpath --help >/dev/full
! standard output: cannot write: No space
[2]

# Unknown words get a suggestion.
$ doorpath open.txt --mov 4
! unknown option --mov; did you mean --moves?
[2]
$ doorpath open.txt --colour=never
! did you mean --color?
[2]
$ doorpath open.txt --gray-cost 2
! did you mean --grey-cost?
[2]
$ doorpath open.txt --corners one
! did you mean --cut-corners?
[2]
$ doorpath open.txt --t
! unknown option --t;
[2]
$ doorpath open.txt --xyzzy
! unknown option --xyzzy; see doorpath --help
[2]
$ doorpath open.txt -z
! unknown option -z
[2]
$ doorpath help chek
! there is no command 'chek'
[2]
$ doorpath chek open.txt
! did you mean check?
[2]
$ doorpath open.txt --legend binry
! binary, letters
[2]

# Values are strict.
$ doorpath open.txt --to
! --to needs a value: --to X,Y
[2]
$ doorpath open.txt -f
! --format needs a value
[2]
$ doorpath open.txt --smooth=yes
! --smooth takes no value
[2]
$ doorpath open.txt --to 3
! --to takes a tile as X,Y
[2]
$ doorpath open.txt --to 1,0,0
! not '1,0,0'
[2]
$ doorpath open.txt --to 4294967297,0
! --to takes
[2]
$ doorpath open.txt --moves 6
! --moves takes 8|4, not '6'
[2]
$ doorpath open.txt -j 0
! a whole number from 1 to 1024, not '0'
[2]
$ doorpath open.txt --cell 2x
! not '2x'
[2]
$ doorpath open.txt --clearance nan
! a number from 0 to
[2]
$ doorpath open.txt --clearance -1
! not '-1'
[2]
$ doorpath open.txt --facing X
! N, NE, E
[2]
$ doorpath open.txt -f xml
! steps, words, coords
[2]
$ doorpath open.txt -o ''
! --output takes a name
[2]
$ doorpath open.txt -o a -o b
! given twice
[2]
$ doorpath open.txt -t z=0
! 0.001
[2]
$ doorpath check open.txt --ignore soft-lock@3
! --ignore takes a tile as X,Y
[2]
$ doorpath check open.txt --min-cost 5 --max-cost 2
! swap them
[2]
$ doorpath open.txt --collect gold
! --collect names 'gold', but this map has no
[2]
$ doorpath check open.txt --ignore soft-lock,typo
! , not 'typo'
[2]

# Combinations that make no sense.
$ doorpath
! no map is given
[2]
$ doorpath open.txt --flee
! --flee does not apply to solve
[2]
$ doorpath field open.txt --via 1,0
! use it with doorpath solve
[2]
$ doorpath field open.txt -f tsv
! give --format ascii, json, png or csv
[2]
$ doorpath check open.txt -o out.tsv
! check has no tsv format
[2]
$ doorpath walk open.txt lock.txt
! walk takes one map, not 2
[2]
$ doorpath field .
! this is a folder
[2]
$ doorpath . --queries -
! --queries takes one map
[2]
$ doorpath walk -
! only once
[2]
$ doorpath - --queries -
! only once
[2]
$ doorpath open.txt --queries - --to 1,0
! leave out --from and --to
[2]
$ doorpath open.txt -o a.png --out-dir b
! -o takes the results
[2]
$ doorpath chase open.txt --flee --target-moves -
! keep one
[2]
$ doorpath open.txt -o route.JPG
! end the name in .png
[2]
$ doorpath . -o all.png
! give --out-dir
[2]
