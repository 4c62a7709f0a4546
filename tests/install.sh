#!/usr/bin/env bash
# Installs doorpath from a release archive, built without its tests, deletes the sources, and tries
# what was installed. Usage: tests/install.sh BUILD_FOLDER
set -euo pipefail
build=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

meson dist -C "$build" --no-tests --allow-dirty --formats gztar >/dev/null
mkdir "$scratch/source"
tar -xf "$build"/meson-dist/doorpath-*.tar.gz -C "$scratch/source" --strip-components 1
meson setup "$scratch/source/build" "$scratch/source" --prefix "$scratch/usr" -Dtests=disabled >/dev/null
meson install -C "$scratch/source/build" >/dev/null
rm -rf "$scratch/source"

cd "$scratch/usr"
[[ $(echo 'a.@A.' | bin/doorpath - --legend letters --to -1,0) == 'W W E E E E' ]]
bin/doorpath -q share/doorpath/samples/keep.txt -o keep.png
ls keep.png share/man/man1/doorpath.1 share/man/man5/doorpath.5 share/zsh/site-functions/_doorpath \
    share/bash-completion/completions/doorpath share/fish/vendor_completions.d/doorpath.fish >/dev/null
echo "install: 1 passed, 0 failed"
