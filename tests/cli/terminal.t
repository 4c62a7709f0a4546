# What differs on a terminal: colour, progress and the animation. This one has three rows.

    slow_queries() { { echo 0 0 1 0; sleep 1; echo 0 0 2 0; } | doorpath open.txt --queries - "$@"; }

# Colour.
% doorpath open.txt -f ascii
| ...
! \e[
% doorpath open.txt -f ascii --color never --to 1,0
| SG.G
% NO_COLOR=1 doorpath open.txt -f ascii --to 1,0
| SG.G
% doorpath open.txt -f png
| ...
! not written to a terminal
[2]

# Progress is for long runs.
% slow_queries -o answers
| ...
!  a second\r\e[Kdoorpath: 2 results: 2 reached\n
% doorpath open.txt open.txt -o answers
| doorpath: 2 results: 2 reached

# Progress never goes down a pipe.
$ slow_queries 2>&1 >answers
| doorpath: 2 results: 2 reached

# The animation gives the screen back.
# The pipe takes all those blanks only once the first frame has been shown.
% put m.txt SG .. ..; doorpath chase m.txt -f ascii --color never --delay 0
| ...
! \e[?1049h\e[?25l\e[?7l\e[HSG\e[K\n..\e[K\ntick 0\e[J\e[H.!\e[K\n..\e[K\ntick 1\e[J\e[0m\e[?7h\e[?25h\e[?1049l.!\n..\n..\ntick 1\ncaught
% doorpath chase open.txt -f ascii --delay 0 --target-moves - <<<jump
| ...
! \e[0m\e[?7h\e[?25h\e[?1049ldoorpath: standard input:1:1
[2]
% mkfifo m; doorpath chase lock.txt -f ascii --target-moves m & exec 3>m
> printf %99999s >&3; { kill $!; wait $!; } 2>/dev/null
| ...
! tick 0\e[J\e[0m\e[?7h\e[?25h\e[?1049l
[143]

# The animation suits the terminal.
% TERM=dumb doorpath chase open.txt -f ascii --ticks 0
| S..G
| tick 0
| still free at 3,0 after 0 ticks, with 0 overlaps
[1]
% mkfifo m; set -m; doorpath chase lock.txt -f ascii --delay 0 --ticks 1 --target-moves m & set +m
> exec 3>m; printf %99999s >&3; kill -TSTP $!; await is_stopped $!; printf stopped
> kill -CONT $!; exec 3>&-; wait -f $! 2>/dev/null
| ...
! \e[0m\e[?7h\e[?25h\e[?1049lstopped\e[?1049h\e[?25l\e[?7l
[1]
