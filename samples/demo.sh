#!/usr/bin/env bash
# Installs what is missing, builds doorpath and solves a sample map.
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
echo "The picture is build/keep.png. To install doorpath: sudo meson install -C build"
