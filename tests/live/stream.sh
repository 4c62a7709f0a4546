#!/usr/bin/env bash
# Runs the list q on m.txt. Each answer must have the status and the cost of its line in `wanted`.
# Usage: stream.sh 'ARGUMENTS'
set -uo pipefail
PATH=${DOORPATH%/*}:$PATH
# shellcheck source=tests/cli/helpers.sh
source "$DOORPATH_SOURCE/tests/cli/helpers.sh"

read -ra arguments <<<"$1"
count=$(same_for_any_jobs m.txt --queries q -q -f tsv --no-header --keys blue "${arguments[@]}") &&
    ((count == $(wc -l <q))) &&
    cut -f6,7 .out1 | paste - wanted q | awk -F '\t' '{ split($3, w, " ") }
        $1 != w[1] || ($2 - w[2]) ^ 2 > 1e-12 * (1 + w[2] ^ 2) { print NR ": " $0; exit 1 }'
