#!/usr/bin/env bash
# Installs what is missing, builds doorpath and runs its tests.
# Usage: tests/run.sh [BUILD_FOLDER [MESON OPTIONS]]
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=tests/support/packages.sh
source tests/support/packages.sh

folder=${1:-build}
need_packages "${BUILD_PACKAGES[@]}" acl attr check fakeroot jq parallel
configure "$folder" -Dtests=enabled -Deditors=enabled "${@:2}"
meson test -C "$folder" --print-errorlogs
