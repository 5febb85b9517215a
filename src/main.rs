//! The `pong` command, or the game in a web page.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    <pong::cli::Cli as clap::Parser>::parse().run()
}

#[cfg(target_family = "wasm")]
fn main() {
    pong::browser::run()
}
