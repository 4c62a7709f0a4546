#!/usr/bin/env bash
# Runs a command for which `doorpath`, and $DOORPATH, is a program of another platform: a .exe under
# Wine, or else an aarch64 one under qemu-user.
# Usage: tests/platforms/emulate.sh PROGRAM COMMAND...
set -euo pipefail
# shellcheck source=tests/support/packages.sh
source "$(dirname "$0")/../support/packages.sh"

program=$(realpath -e "$1")
shift
stand_in=$(mktemp -d)
trap 'rm -rf "$stand_in"' EXIT

if [[ $program == *.exe ]]; then
    # Without the preloader, a run now and then finds its heap at an address that Wine needs.
    need_packages wine wine64 wine64-preloader
    export WINEPREFIX=$CACHE/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    # Wine takes the encoding of names from the locale.
    emulator=(env LC_ALL=C.UTF-8 /usr/lib/wine/wine64)
    # A server that stays up saves a second on each run.
    mkdir -p "$WINEPREFIX"
    trap 'rm -rf "$stand_in"; wineserver --kill || true' EXIT
    { wineserver --persistent && "${emulator[@]}" wineboot; } </dev/null &>/dev/null || true
else
    need_packages qemu-user
    emulator=(qemu-aarch64)
fi

printf '#!/usr/bin/env bash\nexec %s %q "$@"\n' "${emulator[*]}" "$program" >"$stand_in/doorpath"
chmod +x "$stand_in/doorpath"
DOORPATH=$stand_in/doorpath PATH=$stand_in:$PATH "$@"
