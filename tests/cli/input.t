# Standard input as other programs leave it, and the limits of the machine.

    # dd leaves the flag set on the pipe that it shares with the next command.
    not_blocking() { { sleep 0.1; echo "$1"; } | { dd iflag=nonblock count=0 status=none; "${@:2}"; }; }

# Input that does not block.
$ not_blocking 'SG' doorpath -
| E
$ not_blocking 'E E E' doorpath walk open.txt
| ...

# Directions in any encoding.
$ printf 'E E\r\nE\r\n' | iconv -t utf-16 | doorpath walk open.txt
| ...
$ printf 'E,E,E' | iconv -t utf-16be | doorpath walk open.txt
| ...
$ printf 'E\r\n E Q' | doorpath walk open.txt
! standard input:2:4: 'Q'
[2]

# Options in a header or a legend.
$ put m.txt '--moves 4' '--min-cost 9' --- S. .G; doorpath m.txt | wc -w
| 2
$ put m.txt --moves=4 --- S. .G; doorpath m.txt --moves 8
| SE
$ put doorpath.legend '--to 1,0' '--to 0,1'; put m.txt "--to '0,1'" --- S. .G; doorpath m.txt
| S
$ put l '--to 1,0'; put m.txt '--to 0,1' --- S. .G; doorpath m.txt --legend l
| E
$ put m.txt '--facing E' --- SG; doorpath m.txt --directions relative
| forward
$ put d/a.txt '--keys plain' --- SLG; put d/b.txt SLG; doorpath -q d -f tsv | cut -f6
| status
| reached
| locked
[3]
$ grey_png; put doorpath.legend '--threshold 99'; doorpath -q grey.png --from 0,0 --to 3,0
| E E E
$ put m.txt '--output x' --- S. .G; doorpath m.txt
! m.txt:1: --output cannot be set
[2]
$ put m.txt '--legend x' --- S. .G; doorpath m.txt
! --legend cannot be set
[2]
$ put doorpath.legend '' '--move 4'; doorpath open.txt
! legend:2: unknown option --move; did you mean
[2]
$ put m.txt '--moves 5' --- S. .G; doorpath m.txt
! m.txt:1: --moves takes 8|4
[2]
$ put m.txt '--moves 4 --inside' --- S. .G; doorpath m.txt
! put each on its own line
[2]
$ put m.txt --moves --- S. .G; doorpath m.txt
! --moves needs a value
[2]
