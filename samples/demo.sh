#!/usr/bin/env bash
# Installs what is missing, builds doorpath, solves a sample map and checks a level.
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
# This level has a soft-lock, so check exits 1.
show check samples/tiled/crypt.tmx -o build/crypt.png || (($? == 1))
echo "The pictures are build/keep.png and build/crypt.png."
echo "To install doorpath: sudo meson install -C build"
