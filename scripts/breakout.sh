# shellcheck shell=bash
# Sourced by scripts that measure the game beside Bevy's breakout example.

# Builds it with this package's profiles and features. The arguments go to `cargo build`.
build_breakout() {
    local examples copy=$work/breakout-source
    examples=$(cargo metadata --format-version 1 | grep -o '"manifest_path":"[^"]*/bevy-[0-9.]*/' | cut -d'"' -f4)examples/showcase
    mkdir -p "$copy/src"
    cp Cargo.lock "$copy"
    cp "$examples/breakout.rs" "$copy/src/main.rs"
    sed 's/bevy_ecs::/bevy::ecs::/' "$examples/stepping.rs" >"$copy/src/stepping.rs"
    # These features have no audio decoder, so it is told of the asset type by hand.
    sed -i 's/add_plugins(DefaultPlugins)/&.init_asset::<AudioSource>()/' "$copy/src/main.rs"
    {
        printf '[package]\nname = "breakout"\nedition = "2024"\n'
        sed -n '/^\[features\]/,/dev-dependencies\]$/p' Cargo.toml
        sed -n '/^\[profile/,$p' Cargo.toml | grep -v '^pong = '
    } >"$copy/Cargo.toml"
    cargo build --manifest-path "$copy/Cargo.toml" --target-dir "${CARGO_TARGET_DIR:-$PWD/target}" "$@"
}
