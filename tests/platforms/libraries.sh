# shellcheck shell=bash
# Builds the libraries that doorpath links, from Debian's source packages, with $CC and $AR.

SOURCE_PACKAGES=(expat libjpeg-turbo libpng1.6 libyaml libzstd utf8proc yajl zlib)

# Delete this folder to take newer sources.
SOURCES=$CACHE/sources

# apt, for the sources of the machine's own Debian archives, with lists of its own.
source_apt() {
    local state=$SOURCES/apt
    "$1" -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" -o APT::Sandbox::User=root "${@:2}"
}

# Some mirrors lack the sources of security updates. The release's own then serves, with a warning.
fetch_source() (
    package=$1 release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    mkdir -p "$SOURCES/download/$package"
    cd "$SOURCES/download/$package" || exit
    if ! source_apt apt-get source --download-only "$package" >/dev/null 2>&1; then
        echo "Warning: the newest source of $package is not to be had; taking $release's own" >&2
        rm -f ./*
        source_apt apt-get source --download-only "$package/$release" >/dev/null
    fi
    dpkg-source -q --no-check -x ./*.dsc unpacked
    mv unpacked "$SOURCES/$package"
)

need_sources() {
    local package
    (cd "$SOURCES" && ls -d "${SOURCE_PACKAGES[@]}") &>/dev/null && return
    mkdir -p "$SOURCES/apt/lists/partial"
    [[ -n $(apt-get indextargets 'Origin: Debian') ]] || as_root apt-get update -qq
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
        sort -u >"$SOURCES/apt/sources.list"
    source_apt apt-get update
    for package in "${SOURCE_PACKAGES[@]}"; do
        [[ -d $SOURCES/$package ]] || fetch_source "$package"
    done
}

# describe PKG_CONFIG_NAME LIBRARY FLAGS
describe() {
    printf '%s\n' "Name: $1" 'Description:' 'Version: 0' "Cflags: -I$prefix/include $3" \
        "Libs: -L$prefix/lib -l$2" >"$prefix/lib/pkgconfig/$1.pc"
}

# with_compiler PKG_CONFIG_NAME LIBRARY FLAGS SOURCE...: several libraries' own builds assume
# Microsoft's compiler, or need files that Debian leaves out. Their users get the FLAGS too.
with_compiler() (
    rm -rf "$prefix/work"
    mkdir "$prefix/work"
    cd "$prefix/work" || exit
    # shellcheck disable=SC2086 # each is several words
    printf '%s\0' "${@:4}" | xargs -0 -n 4 -P "$(nproc)" $CC -O2 -w -I"$prefix/include" $3 -c
    "$AR" rcs "$prefix/lib/lib$2.a" ./*.o
    describe "$1" "$2" "$3"
)

build_libraries() {
    local from=$SOURCES include=$prefix/include
    mkdir -p "$include/yajl" "$prefix/lib/pkgconfig"

    cp "$from"/zlib/{zlib,zconf}.h "$include"
    with_compiler zlib z '' "$from"/zlib/{*32,compress,deflate,inf*,trees,uncompr,zutil}.c

    cp "$from"/libpng1.6/{png,pngconf}.h "$include"
    cp "$from"/libpng1.6/scripts/pnglibconf.h.prebuilt "$include/pnglibconf.h"
    with_compiler libpng png -DPNG_ARM_NEON_OPT=0 "$from"/libpng1.6/png{,[egmprsw]*,trans}.c

    cp "$from"/utf8proc/utf8proc.h "$include"
    with_compiler libutf8proc utf8proc -DUTF8PROC_STATIC "$from"/utf8proc/utf8proc.c

    cp "$from"/libzstd/lib/zstd{,_errors}.h "$include"
    with_compiler libzstd zstd -DZSTD_DISABLE_ASM "$from"/libzstd/lib/{common,decompress}/*.c

    cp "$from"/yajl/src/api/*.h "$include/yajl"
    with_compiler yajl yajl '' "$from"/yajl/src/yajl{,_alloc,_buf,_encode,_gen,_lex,_parser,_tree}.c
    cp "$prefix"/lib/libyajl{,_s}.a

    cp "$from"/libyaml/include/yaml.h "$include"
    CC+=' -DYAML_VERSION_STRING=0 -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=0 -DYAML_VERSION_PATCH=0' \
        with_compiler yaml-0.1 yaml -DYAML_DECLARE_STATIC "$from"/libyaml/src/*.c

    cp "$from"/expat/expat/lib/expat{,_external}.h "$include"
    printf '#define %s\n' 'BYTEORDER 1234' 'XML_CONTEXT_BYTES 1024' XML_{DEV_URANDOM,DTD,GE,NS}' 1' \
        >"$include/expat_config.h"
    with_compiler expat expat '-DXML_STATIC -DXML_DTD=1 -DXML_GE=1' \
        "$from"/expat/expat/lib/xml{parse,role,tok}.c

    rm -rf "$prefix/work"
    CC=$CC cmake -S "$from"/libjpeg-turbo -B "$prefix/work" -G Ninja -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_SYSTEM_NAME="${system^}" -DCMAKE_SYSTEM_PROCESSOR=generic -DCMAKE_C_FLAGS=-O2 \
        -DCMAKE_AR="$(command -v "$AR")" -DCMAKE_INSTALL_PREFIX="$prefix" \
        -D{ENABLE_SHARED,WITH_SIMD,WITH_TURBOJPEG}=OFF
    ninja -C "$prefix/work" jpeg-static
    cp "$prefix"/work/libjpeg.a "$prefix/lib"
    describe libjpeg jpeg ''
    cp "$prefix"/work/jconfig.h "$from"/libjpeg-turbo/{jerror,jmorecfg,jpeglib}.h "$include"
    rm -rf "$prefix/work"
}

# need_libraries PREFIX windows|linux
need_libraries() {
    local prefix=$1 system=$2 recipe
    need_sources
    recipe=$(cat "${BASH_SOURCE[0]}" "$SOURCES"/*/debian/changelog | cksum)
    [[ -f $prefix/done && $(<"$prefix/done") == "$recipe" ]] && return
    rm -rf "$prefix"
    mkdir -p "$prefix"
    echo "Building the libraries in $prefix; any fault is in its file named log" >&2
    build_libraries >"$prefix/log" 2>&1
    echo "$recipe" >"$prefix/done"
}
