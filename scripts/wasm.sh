# shellcheck shell=bash
# Sourced by scripts that build for the browser, or for others to download.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/pong
wasm=wasm32-unknown-unknown

# It has to be of the very version that the game is built with.
use_wasm_bindgen() {
    local version
    version=$(cargo pkgid wasm-bindgen | sed 's/.*@//')
    PATH=$tools/wasm-bindgen/bin:$PATH
    [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ] || return 0
    echo "Building wasm-bindgen $version, in $tools/wasm-bindgen" >&2
    CARGO_PROFILE_RELEASE_OPT_LEVEL=1 \
        cargo install --locked --root "$tools/wasm-bindgen" --bin wasm-bindgen "wasm-bindgen-cli@$version"
}

# bind_wasm FILE DIR
# `wasm-opt` would make the compressed file no smaller, and Debian 12's breaks it.
bind_wasm() {
    wasm-bindgen --target web --no-typescript --remove-name-section --remove-producers-section \
        --out-name pong --out-dir "$2" "$1"
}

reorder_wasm() {
    cargo run --quiet --locked --release --manifest-path scripts/reorder/Cargo.toml --target-dir "$tools/reorder" -- "$1"
}

# Messages name source files. What is handed to others should not name this machine's folders.
hide_paths() {
    local folder
    for folder in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
        export RUSTFLAGS="${RUSTFLAGS-} --remap-path-prefix=$folder/="
    done
}
