#!/usr/bin/env bash
# Builds a package with every optional feature, tries it unpacked away from the checkout, and leaves
# it in FOLDER. Each has the manual, the samples and the licences of the libraries linked in.
# Usage: tests/package.sh linux|windows|deb FOLDER
#
#   linux    a .tar.gz with a static program for x86-64
#   windows  a .zip with doorpath.exe, which needs only what Windows 10 has
#   deb      a .deb for this machine's architecture
set -euo pipefail
[[ $# == 2 && $1 =~ ^(linux|windows|deb)$ ]] || {
    echo "Usage: $0 linux|windows|deb FOLDER" >&2
    exit 2
}
kind=$1
mkdir -p "$2"
folder=$(realpath "$2")
cd "$(dirname "$0")/.."
# shellcheck source=tests/support/packages.sh
source tests/support/packages.sh
# shellcheck source=tests/platforms/libraries.sh
source tests/platforms/libraries.sh

umask 022
version=$(sed -n "s/^  version: '\(.*\)',$/\1/p" meson.build)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
name=doorpath-$version
tree=$scratch/$name
away="$scratch/Spiele für 日本"
mkdir "$away"

# install_into FOLDER BUILD_FOLDER: lays the program and its files out as under /usr.
install_into() {
    meson install -C "$2" --no-rebuild --strip --quiet --destdir "$scratch/installed"
    mkdir -p "$(dirname "$1")"
    mv "$scratch/installed/usr/local" "$1"
    find README.md man -name '*.md' -exec install -Dm 644 -t "$1/share/doc/doorpath" {} +
}

# add_licences FOLDER NAME=COPYRIGHT_FILE...
add_licences() {
    local entry
    for entry in "${@:2}"; do
        install -Dm 644 "${entry#*=}" "$1/${entry%%=*}.txt"
    done
    printf '%s\n' 'These are the licences of the libraries that are linked into doorpath.' \
        'This software is based in part on the work of the Independent JPEG Group.' >"$1/README.txt"
}

source_licences=()
for library in "${SOURCE_PACKAGES[@]}"; do
    source_licences+=("$library=$SOURCES/$library/debian/copyright")
done

# try SAMPLES COMMAND...: the samples are unpacked, and the command runs the unpacked program.
try() (
    cd "$1/.."
    [[ $("${@:2}" --version) == "doorpath $version" ]]
    status=0
    "${@:2}" check "$1/tiled" -o findings.txt --out-dir pictures || status=$?
    ((status == 1))
    grep -q 'für 日本.*crypt.tmx.*soft-lock' findings.txt
    [[ -s pictures/crypt.tmx.png ]]
    "${@:2}" -q "$1"/ldtk/tower.ldtk >/dev/null
    [[ $(echo SG | iconv -t utf-16 | "${@:2}" -) == E ]]
)

# The sample workflow's commands, in a game's repository whose level has a fault.
try_workflow() (
    mkdir -p "$away/game/tools" "$away/temp"
    cd "$away/game"
    cp "$scratch/$package" tools
    cp -r "$away/$name/share/doorpath/samples/tiled" levels
    sed -nE 's/^ +(- run: )?((tar|"[$]RUNNER_TEMP").*)/\2/p' \
        "$away/$name/share/doorpath/samples/check-levels.yml" >steps.sh
    status=0
    RUNNER_TEMP=$away/temp GITHUB_STEP_SUMMARY=summary.md bash -e steps.sh >log || status=$?
    ((status == 1))
    grep -q '^::error file=levels/crypt.tmx' log
)

make_linux() {
    package=$name-linux-x86_64.tar.gz
    tests/platforms/build.sh linux
    install_into "$tree" build-ci/linux
    add_licences "$tree/share/doc/doorpath/licences" "${source_licences[@]}" \
        musl=/usr/share/doc/musl/copyright
    tar -czf "$scratch/$package" --owner 0 --group 0 --sort name -C "$scratch" "$name"

    tar -xf "$scratch/$package" -C "$away"
    [[ $(readelf -lW "$away/$name/bin/doorpath") != *INTERP* ]]
    try "$away/$name/share/doorpath/samples" "$away/$name/bin/doorpath"
    try_workflow
}

make_windows() {
    package=$name-windows-x86_64.zip
    need_packages mandoc unzip zip
    tests/platforms/build.sh windows
    install_into "$scratch/usr" build-ci/windows
    mkdir -p "$tree/manual"
    mv "$scratch"/usr/{bin/doorpath.exe,share/doorpath/samples,share/doc/doorpath/*} "$tree"
    for page in "$scratch"/usr/share/man/man*/*; do
        mandoc -T html -O man=%N.%S.html "$page" >"$tree/manual/${page##*/}.html"
    done
    add_licences "$tree/licences" "${source_licences[@]}" \
        mingw-w64=/usr/share/doc/mingw-w64-common/copyright
    (cd "$scratch" && zip -qrX "$package" "$name")

    unzip -q "$scratch/$package" -d "$away"
    export -f try
    version=$version tests/platforms/emulate.sh "$away/$name/doorpath.exe" \
        bash -euo pipefail -c 'try "$@"' bash "$away/$name/samples" doorpath
}

make_deb() {
    need_packages "${BUILD_PACKAGES[@]}" dpkg-dev
    local architecture library licences=() depends
    architecture=$(dpkg --print-architecture)
    package=doorpath_${version}_$architecture.deb
    configure build-ci/release -Dauto_features=enabled -Dtests=disabled
    ninja -C build-ci/release --quiet
    install_into "$tree/usr" build-ci/release
    gzip -9n "$tree"/usr/share/man/man*/*
    mv "$tree"/usr/share/zsh/{site-functions,vendor-completions}
    for library in "${BUILD_PACKAGES[@]}"; do
        [[ $library == *-dev && $library != libc6-dev ]] || continue
        licences+=("${library%-dev}=/usr/share/doc/$library/copyright")
    done
    add_licences "$tree/usr/share/doc/doorpath/licences" "${licences[@]}"

    mkdir "$scratch/debian" "$tree/DEBIAN"
    touch "$scratch/debian/control"
    depends=$(cd "$scratch" && dpkg-shlibdeps -O "$tree/usr/bin/doorpath" 2>/dev/null)
    cat >"$tree/DEBIAN/control" <<END
Package: doorpath
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The doorpath project}${DEBEMAIL:+ <$DEBEMAIL>}
Installed-Size: $(du -sk "$tree/usr" | cut -f 1)
Depends: ${depends#*=}
Section: devel
Priority: optional
Description: path solver and level checker that understands doors and keys
 It finds the cheapest route across a grid map, and the ways in which a level
 can trap its player. It reads text, pictures, and Tiled and LDtk projects.
END
    dpkg-deb --root-owner-group -Zxz --build "$tree" "$scratch/$package" >/dev/null

    dpkg-deb --extract "$scratch/$package" "$away"
    try "$away/usr/share/doorpath/samples" "$away/usr/bin/doorpath"
}

trap 'echo "$0:$LINENO: this failed: $BASH_COMMAND" >&2' ERR
set -E
"make_$kind"
mv "$scratch/$package" "$folder"
echo "$folder/$package"
