# shellcheck shell=bash
# Sourced by the scripts that build doorpath on a machine that may have nothing on it yet.

# shellcheck disable=SC2034 # used by the scripts that source this
BUILD_PACKAGES=(gcc libc6-dev meson ninja-build pkg-config libpng-dev libutf8proc-dev
    zlib1g-dev libexpat1-dev libyajl-dev libzstd-dev libjpeg-dev libyaml-dev)

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/doorpath
TOOLS=$CACHE/tools/bin

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "That needs root. Install those packages as root, and run this again." >&2
        return 1
    fi
}

# Installs those of the named Debian packages that are missing.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian. If the build fails, install your system's: $*" >&2
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing missing Debian packages: ${missing[*]}" >&2
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Puts the programs that Debian 12 lacks in $TOOLS, from conda-forge.
need_tools() {
    [[ -x $TOOLS/actionlint && -x $TOOLS/meson && -x $TOOLS/zig ]] && return
    command -v micromamba >/dev/null || {
        echo "Install micromamba, or put actionlint, zig and meson 1.6 or later in $TOOLS" >&2
        return 1
    }
    micromamba create -y -q -p "${TOOLS%/bin}" -c conda-forge actionlint 'meson>=1.6' zig=0.15 \
        >/dev/null
}

# configure FOLDER [MESON OPTIONS]: sets a build folder up, or brings its options in line.
configure() {
    local folder=$1 again=() log
    shift
    [[ -f $folder/build.ninja ]] && again=(--reconfigure)
    log=$("${MESON:-meson}" setup "${again[@]}" "$folder" "$@" 2>&1) || {
        echo "$log" >&2
        return 1
    }
}
