# shellcheck shell=bash
# Sourced by the scripts that build doorpath on a machine that may have nothing on it yet.

# shellcheck disable=SC2034 # used by the scripts that source this
BUILD_PACKAGES=(gcc libc6-dev meson ninja-build pkg-config libpng-dev libutf8proc-dev
    zlib1g-dev libexpat1-dev libjansson-dev libzstd-dev)

# Installs those of the named Debian packages that are missing.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian. If the build fails, install your system's: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing missing Debian packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        command -v sudo >/dev/null || {
            echo "That needs root. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# configure FOLDER [MESON OPTIONS]: sets a build folder up, or brings its options in line.
configure() {
    local folder=$1 again=() log
    shift
    [[ -f $folder/build.ninja ]] && again=(--reconfigure)
    log=$(meson setup "${again[@]}" "$folder" "$@" 2>&1) || {
        echo "$log" >&2
        return 1
    }
}
