# shellcheck shell=bash
# Installs Debian's packages. Scripts source it from the project's root.

fail() {
    echo "error: $*" >&2
    exit 1
}

install_packages() {
    local as_root=()
    command -v apt-get >/dev/null || fail "install what Debian calls $*"
    ((EUID == 0)) || as_root=(sudo)
    # Scripts run side by side in CI, and apt fails where it should wait for another.
    local in_turn=(flock "${BASH_SOURCE[0]}" "${as_root[@]}")
    "${in_turn[@]}" apt-get update -qq
    "${in_turn[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# need_programs PROGRAM:PACKAGE,PACKAGE... installs the packages of the programs that are missing.
need_programs() {
    local missing=() pair packages
    for pair in "$@"; do
        IFS=, read -ra packages <<<"${pair#*:}"
        command -v "${pair%%:*}" >/dev/null || missing+=("${packages[@]}")
    done
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}
