//! Sound and effects follow the ticks that are shown, and never those that are only computed.
//!
//! A frame's ticks run between `FixedFirst` and `FixedLast`. Those of `step` do not.

use bevy::{ecs::message::MessageCursor, prelude::*};

use crate::{
    game::{Scored, props::BrickBroken, twists::PowerTaken},
    physics::Impact,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((show::<Impact>, show::<Scored>, show::<PowerTaken>, show::<BrickBroken>));
}

/// An `Impact`, `Scored`, `PowerTaken` or `BrickBroken` from a tick that a frame ran. Read these
/// for your own sound and effects.
#[derive(Message, Clone, Copy, Debug, Deref)]
pub struct Shown<M: Message>(pub M);

#[derive(Resource)]
struct Cursor<M: Message>(MessageCursor<M>);

fn show<M: Message + Copy>(app: &mut App) {
    app.add_message::<Shown<M>>()
        .insert_resource(Cursor::<M>(default()))
        .add_systems(FixedFirst, skip_computed::<M>)
        .add_systems(FixedLast, pass_on::<M>);
}

fn skip_computed<M: Message>(written: If<Res<Messages<M>>>, mut cursor: ResMut<Cursor<M>>) {
    cursor.0.clear(&written);
}

fn pass_on<M: Message + Copy>(
    written: If<Res<Messages<M>>>,
    mut cursor: ResMut<Cursor<M>>,
    mut shown: MessageWriter<Shown<M>>,
) {
    shown.write_batch(cursor.0.read(&written).copied().map(Shown));
}
