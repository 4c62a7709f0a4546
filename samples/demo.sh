#!/usr/bin/env bash
# Installs what is missing, builds doorpath, solves a sample map and checks a game.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=tests/support/packages.sh
source tests/support/packages.sh

need_packages "${BUILD_PACKAGES[@]}"
echo "Building build/src/doorpath" >&2
configure build -Deditors=enabled
ninja -C build --quiet src/doorpath

show() {
    printf '\n$ doorpath %s\n' "$*"
    build/src/doorpath "$@"
}
show samples/keep.txt -f ascii
show samples/keep.txt -f words
show samples/keep.txt -o build/keep.png
# This game has faults, so check exits 1.
show check samples/quest -o build/quest.png || (($? == 1))
echo "The pictures are build/keep.png and build/quest.png."
echo "To install doorpath: sudo meson install -C build"
