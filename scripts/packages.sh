# shellcheck shell=bash
# Sourced by `play` and `test`: names and installs the system packages that are missing.

build_packages=(build-essential pkg-config)
window_packages=(
    libasound2-dev libudev-dev libvulkan1 mesa-vulkan-drivers
    libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 fonts-noto-cjk
)

need_rust() {
    command -v cargo >/dev/null || PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
    if ! command -v cargo >/dev/null; then
        echo "Rust 1.95 or later is needed: see https://rustup.rs" >&2
        exit 1
    fi
}

need_packages() {
    [ "$(uname)" = Linux ] || return 0
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu. If the build fails, install what matches: $*" >&2
        return 0
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing missing system packages: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    # One unreachable third-party source fails the update, and need not stop the install.
    "${as_root[@]}" apt-get update -qq >&2 || true
    if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2; then
        echo "They could not be installed. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
}
