# The manual and the completions name just the options that --help makes from the option table.

    man=$DOORPATH_SOURCE/man
    commands=$(doorpath --help | sed -nE 's/^  doorpath \[?([a-z]+).*/\1/p' | grep -vx help)
    page() { sed 's/\\-/-/g' "$man/doorpath.1"; }
    names() { grep -o -e '--[a-z][a-z-]*' | sort -u; }
    # options [COMMAND]: a line for each option, with its value.
    options() {
        for command in ${1:-$commands}; do doorpath $command --help; done |
            grep -oE '^  (-., )?--[a-z-]+( [^ ]+)?' | sed 's/^[ ]*\(-., \)*//' | sort -u
    }
    formats() { doorpath $1 --help | sed -n 's/^Formats of [a-z]*: //p' | sed 's/,//g; s/ or / /'; }
    # completed COMMAND PREVIOUS TYPED
    completed() {
        . "$man/completions/doorpath.bash"
        COMP_WORDS=(doorpath "$@") COMP_CWORD=3
        _doorpath
        printf '%s\n' "${COMPREPLY[@]}" | sort -u
    }
    same_options() { diff <(names) <(options "$@" | names); }

$ options | names | grep -cxE -e '--(from|flee|strict|version)'
| 4

# Every option is listed, and no other.
$ page | grep -A1 '^[.]TP' | grep '^[.]B' | same_options
$ same_options <"$man/completions/doorpath.zsh"
$ grep '^complete' "$man/completions/doorpath.fish" | sed 's/ -l / --/' | same_options

# Each command offers its own options and formats.
$ for command in $commands; do (completed $command map --) | same_options $command || exit; done
$ for command in $commands; do
>     diff <(completed $command -f '') <(formats $command | tr ' ' '\n' | sort) || exit
>     grep -L "$command.*'$(formats $command)'" "$man"/completions/*.{zsh,fish}
> done; :

# Choices are listed in full. A placeholder, such as FILE|-, starts with a capital.
$ options | grep ' [^A-Z]' | while read -r option choices; do
>     [[ $(page | grep -c -e "$option.*$choices") == 1 ]] || echo "the manual's $option"
>     grep -L -e "${option#--}.*${choices//|/ }" "$man"/completions/* | sed "s/^/$option: /"
> done; :
