//! The `pong` command.

use clap::Parser;

fn main() -> std::process::ExitCode {
    pong::cli::Cli::parse().run()
}
