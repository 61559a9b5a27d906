# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: names and installs the system packages that are missing.

build_packages=(build-essential pkg-config ca-certificates)
window_packages=(
    libasound2-dev libudev-dev libvulkan1 mesa-vulkan-drivers
    libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libwayland-client0 fonts-noto-cjk
)

need_rust() {
    local least=95 found
    command -v cargo >/dev/null || PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
    found=$(cargo --version 2>/dev/null) || found="no cargo"
    # A distribution's old cargo would fail with a complaint about the lock file.
    if ! [[ $found =~ ^cargo\ 1\.([0-9]+) ]] || [ "${BASH_REMATCH[1]}" -lt $least ]; then
        echo "Rust 1.$least or later is needed, and this has $found. See https://rustup.rs, or run: rustup update" >&2
        exit 1
    fi
}

need_packages() {
    [ "$(uname)" = Linux ] || return 0
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu. If the build fails, install what matches: $*" >&2
        return 0
    fi
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Missing system packages: ${missing[*]}" >&2
    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null || leave_to_root "Installing them needs root, and there is no sudo." "${missing[@]}"
        sudo true || leave_to_root "Installing them needs root, and sudo refused." "${missing[@]}"
        apt=(sudo "${apt[@]}")
    fi
    echo "Installing them with apt-get." >&2
    # One unreachable third-party source fails the update, and need not stop the install.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 ||
        leave_to_root "They could not be installed." "${missing[@]}"
}

leave_to_root() {
    echo "$1 Run this as root, and try again:" >&2
    echo "    apt-get update; apt-get install --no-install-recommends ${*:2}" >&2
    exit 1
}

# These two expect the repository's root as the working folder.

need_dsh() {
    python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv ca-certificates
    scripts/install-dsh
}

target_folder() {
    mkdir -p "${CARGO_TARGET_DIR:-target}"
    (cd "${CARGO_TARGET_DIR:-target}" && pwd -P)
}
