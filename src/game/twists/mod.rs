//! Optional additions to a match.

mod bumpers;
mod curve;
mod list;
mod multiball;
mod power_ups;
mod resizing;

use bevy::prelude::*;

pub use self::{
    bumpers::Bumper,
    curve::Curve,
    list::{Twist, TwistApp, Twists, twist_is_on},
    multiball::ExtraBall,
    power_ups::{Effect, Pickup, Power, PowerTaken},
};
pub(crate) use self::{
    curve::{bend_flights, put_curve_on},
    list::TwistList,
    multiball::add_extra_balls,
    power_ups::{collect_pickups, expire_effects, offer_pickups, spend_shields},
    resizing::resize_paddles,
};
use super::MatchSetupApp;
use crate::state::{SaveApp, TickMessageApp};

/// The data. The systems of a tick are scheduled in `plugin.rs`.
pub(crate) fn plugin(app: &mut App) {
    for [name, about] in TwistList::built_in().0 {
        app.add_twist(name, about);
    }
    app.register_type::<(Bumper, ExtraBall, Pickup, Effect)>()
        .save_component::<Bumper>("bumper")
        .save_component::<ExtraBall>("extra_ball")
        .save_component::<Pickup>("pickup")
        .save_component::<Effect>("effect")
        .save_component::<resizing::Resized>("resized")
        .add_tick_message::<PowerTaken>()
        .add_observer(curve::serve_straight)
        .add_observer(multiball::retire_extra_ball)
        .add_match_setup(bumpers::place_bumpers.run_if(twist_is_on("bumpers")));
}
