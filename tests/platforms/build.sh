#!/usr/bin/env bash
# Builds doorpath for another platform in build-ci/PLATFORM, with every optional feature.
# Usage: tests/platforms/build.sh windows|linux|arm|macos [MESON OPTIONS]
#
#   windows  x86-64, with MinGW-w64        arm    aarch64 Linux, static, with zig cc and musl
#   linux    x86-64, static, with musl     macos  arm64, with zig cc; compiled but not linked
#
# The libraries are built once from Debian's source packages, and kept in ~/.cache/doorpath.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/support/packages.sh
source tests/support/packages.sh
# shellcheck source=tests/platforms/libraries.sh
source tests/platforms/libraries.sh

platform=${1:-}
folder=build-ci/$platform
system=linux cpu=x86_64 meson=meson options=(-Dc_link_args=-static)
AR='ar'
need_packages cmake dpkg-dev gcc meson ninja-build pkg-config
case $platform in
windows)
    need_packages gcc-mingw-w64-x86-64-posix
    CC=x86_64-w64-mingw32-gcc-posix AR=x86_64-w64-mingw32-ar system=windows
    ;;
linux)
    need_packages musl-tools
    CC=musl-gcc
    ;;
arm | macos)
    # Debian's meson is too old to know zig's linker.
    need_tools
    CC="$TOOLS/zig cc -target aarch64-linux-musl" cpu=aarch64 meson=$TOOLS/meson
    options+=(-Doptimization=1)
    # zig cannot read the thin archives that meson asks for.
    archiver=$PWD/tests/platforms/thick-ar.sh
    ;;
*)
    echo "Usage: $0 windows|linux|arm|macos" >&2
    exit 2
    ;;
esac

# Since nothing is linked for macOS, the headers of another platform's libraries serve.
prefix=$CACHE/libraries/${platform/macos/arm}
need_libraries "$prefix" "$system"
if [[ $platform == macos ]]; then
    CC="$TOOLS/zig cc -target aarch64-macos" system=darwin options=(-Doptimization=0)
    # zig has the header of macOS's iconv but not its library, which meson asks for.
    mkdir -p "$CACHE/macos"
    echo '!<arch>' >"$CACHE/macos/libiconv.a"
    options+=("-Dc_link_args=-L$CACHE/macos")
fi

words=${CC// /"', '"}
machine="[binaries]
c = ['$words']
ar = '${archiver:-$AR}'
strip = '${AR%ar}strip'
pkgconfig = 'pkg-config'
pkg-config = 'pkg-config'
[properties]
needs_exe_wrapper = true
pkg_config_libdir = '$prefix/lib/pkgconfig'
[host_machine]
system = '$system'
cpu_family = '$cpu'
cpu = '$cpu'
endian = 'little'"
# meson remembers where the libraries were.
[[ -f $folder/cross.ini && $(<"$folder/cross.ini") == "$machine" ]] || {
    rm -rf "$folder"
    mkdir -p "$folder"
    echo "$machine" >"$folder/cross.ini"
}
MESON=$meson configure "$folder" --cross-file "$folder/cross.ini" -Dauto_features=enabled \
    -Dtests=disabled "${options[@]}" "${@:2}"
if [[ $platform == macos ]]; then
    ninja -C "$folder" --quiet -k 0 src/libdoorpath.a src/doorpath.p/cli_main.c.o
else
    ninja -C "$folder" --quiet -k 0
fi
