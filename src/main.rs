//! The `pong` command, or the game in a web page.

fn main() -> impl std::process::Termination {
    pong::Game::new("pong").run()
}
