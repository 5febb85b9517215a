//! The `pong` command, or the game in a web page.

fn main() -> impl std::process::Termination {
    let game = pong::Game::new("pong");
    #[cfg(feature = "online")]
    let game = game.relay(option_env!("PONG_RELAY"));
    game.run()
}
