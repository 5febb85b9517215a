//! What the stock game has, by name.

use std::sync::LazyLock;

use crate::{
    controls::Catalog,
    definition::Game,
    game::Twist,
    twists::{bumpers, button_serve, curve, multiball, power_ups, smash},
};

#[expect(non_upper_case_globals, reason = "they are used as an enum's variants are")]
impl Twist {
    /// Up to three balls at once.
    pub const Multiball: Self = Self::named(multiball::NAME);
    /// Four bouncy blocks in midfield.
    pub const Bumpers: Self = Self::named(bumpers::NAME);
    /// Tokens that give a longer paddle, a shorter opponent or a shield.
    pub const PowerUps: Self = Self::named(power_ups::NAME);
    /// A paddle that is moving as it strikes bends the ball's flight.
    pub const Curve: Self = Self::named(curve::NAME);
    /// A press of the button just as the ball is struck makes that return much quicker.
    pub const Smash: Self = Self::named(smash::NAME);
    /// The ball waits until a player presses their button.
    pub const ButtonServe: Self = Self::named(button_serve::NAME);
}

impl Default for Catalog {
    fn default() -> Self {
        static STOCK: LazyLock<Catalog> = LazyLock::new(|| Game::default().catalog());
        STOCK.clone()
    }
}
