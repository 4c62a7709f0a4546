#!/usr/bin/env bash
# Installs doorpath outside the checkout, from a release archive and from a git URL. Each is built
# without its tests, its sources are deleted, and what was installed is tried.
# Usage: tests/install.sh BUILD_FOLDER
set -euo pipefail
build=$(realpath "$1")
checkout=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# install_and_try SOURCE_FOLDER
install_and_try() (
    prefix=$1-installed
    meson setup "$1/build" "$1" --prefix "$prefix" -Deditors=enabled -Dtests=disabled >/dev/null
    meson install -C "$1/build" >/dev/null
    version=$(meson introspect --projectinfo "$1/build" | jq -r .version)
    rm -rf "$1"

    cd "$prefix"
    [[ $(bin/doorpath --version) == "doorpath $version" ]]
    [[ $(echo 'a.@A.' | bin/doorpath - --legend letters --to -1,0) == 'W W E E E E' ]]
    bin/doorpath -q share/doorpath/samples/keep.txt -o keep.png
    for project in share/doorpath/samples/*/*.{tmx,ldtk}; do
        bin/doorpath -q "$project" >/dev/null
    done
    ls keep.png share/man/man{1/doorpath.1,5/doorpath.5,7/doorpath-tutorial.7} \
        share/bash-completion/completions/doorpath share/zsh/site-functions/_doorpath \
        share/fish/vendor_completions.d/doorpath.fish >/dev/null
)

meson dist -C "$build" --no-tests --allow-dirty --formats gztar >/dev/null
archive=$(meson introspect --projectinfo "$build" | jq -r '"doorpath-\(.version).tar.gz"')
mkdir "$scratch/archive"
tar -xf "$build/meson-dist/$archive" -C "$scratch/archive" --strip-components 1
install_and_try "$scratch/archive"

git -c advice.detachedHead=false clone --quiet --depth 1 "file://$checkout" "$scratch/clone"
install_and_try "$scratch/clone"
echo "install: 2 passed, 0 failed"
