# shellcheck shell=bash disable=SC2034
# Finds or installs the compilers for other platforms. Scripts source it from the project's root.
#
# A Rust that has the target already is used as it is. Else conda-forge's is put in a cache, where there is
# micromamba, and else rustup adds the target.

source scripts/debian.sh

HOST=$(rustc --print host-tuple)
WINDOWS=x86_64-pc-windows-gnu
ARM=aarch64-unknown-linux-gnu
WASM=wasm32-unknown-unknown
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/ugolki
# Apart from target/, which another version of Rust may be using.
CROSS=target/cross
VERSION=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
conda_version=1.94.0
conda_rust=$CACHE/rust-$conda_version

has_target() { [[ -d $(rustc --print target-libdir --target "$1") ]]; }

need_conda_rust() {
    [[ ! -e $conda_rust/installed ]] || return 0
    local packages=(rust rust-src "rust-std-$HOST" "rust-std-$ARM" "rust-std-$WASM")
    rm -rf "$conda_rust"
    # The system's C compiler serves as the linker, so conda-forge's is left out.
    micromamba create --yes --quiet --no-deps --prefix "$conda_rust" --channel conda-forge \
        "${packages[@]/%/=$conda_version}" >&2 || fail "cannot install Rust $conda_version from conda-forge"
    touch "$conda_rust/installed"
}

# cargo_for TARGET SUBCOMMAND ARGUMENT...
cargo_for() {
    local target=$1 subcommand=$2 settings=() flags=()
    shift 2
    if has_target "$target"; then
        :
    elif ! command -v micromamba >/dev/null; then
        rustup target add "$target" || fail "Rust for $target needs rustup or micromamba"
    else
        need_conda_rust
        # For Windows, conda-forge has only the source of the standard library, and building that takes an
        # unstable flag. It is allowed for every target, or Cargo would rebuild the macros for each in turn.
        settings=(PATH="$conda_rust/bin:$PATH" RUSTC_BOOTSTRAP=1)
        [[ $target != "$WINDOWS" ]] || flags=("-Zbuild-std=std,panic_unwind")
    fi
    env "${settings[@]}" cargo "$subcommand" --locked --target "$target" --target-dir "$CROSS" "${flags[@]}" "$@"
}

# need_linker TARGET
need_linker() {
    case $1 in
    "$HOST") ;;
    "$WINDOWS") need_programs x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64-win32 ;;
    "$ARM")
        need_programs aarch64-linux-gnu-gcc:gcc-aarch64-linux-gnu,libc6-dev-arm64-cross
        export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
        ;;
    esac
}

# build_program TARGET sets `program` to the file that it has built.
build_program() {
    if [[ $1 == "$HOST" ]]; then
        cargo build --locked --release
        program=target/release/ugolki
    else
        need_linker "$1"
        cargo_for "$1" build --release
        program=$CROSS/$1/release/ugolki
    fi
    [[ $1 != *windows* ]] || program+=.exe
}

# copy_dlls FOLDER, after build_program for Windows. CheckerBoard's engine is one file, which plays what its name says.
copy_dlls() {
    local variant
    for variant in english italian russian brazilian; do
        cp "${program%/*}/ugolki_checkerboard.dll" "$1/ugolki-$variant.dll"
    done
}

# cargo_for_wasm SUBCOMMAND ARGUMENT... gives the search the 2 MB of stack that a thread has elsewhere.
cargo_for_wasm() {
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128 -C link-arg=-zstack-size=2097152" \
        cargo_for "$WASM" "$1" --package ugolki-wasm "${@:2}"
}
