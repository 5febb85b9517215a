//! Drawing a body as what it is.

use bevy::prelude::*;

use super::{Glow, patch};
use crate::{
    desktop::{Tint, mood::is_arcade},
    game::{Block, Rules},
    physics::Collider,
    state::add_in_turn,
};

pub(super) fn plugin(app: &mut App) {
    app.add_picture(|_: &Block, canvas| {
        canvas.add(patch(Vec2::ZERO, (canvas.size - 6.0).max(Vec2::ZERO), 0.1, Tint::Line));
        Tint::Quiet
    });
}

/// Gives bodies their looks.
pub trait PictureApp {
    /// Draws each body that has a `C`, and again whenever that changes. `draw` returns the colour for the
    /// body's own `Sprite`, if it has one. A body has one picture: of those that suit it, the last added.
    fn add_picture<C: Component>(&mut self, draw: fn(&C, &mut Canvas) -> Tint) -> &mut Self;
}

/// Where a body's picture is drawn. Its origin is the body's centre.
pub struct Canvas<'a, 'w> {
    /// The body's.
    pub size: Vec2,
    /// `None` under the rules of 1972, where nothing glows.
    pub glow: Option<&'a Glow>,
    /// Spawns the picture's parts.
    pub parts: &'a mut ChildSpawnerCommands<'w>,
}

impl Canvas<'_, '_> {
    /// Adds a part, such as a [`patch`] or a [`stroke`](super::stroke).
    pub fn add(&mut self, part: impl Bundle) {
        self.parts.spawn(part);
    }
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct PictureSystems;

#[derive(Component)]
#[relationship(relationship_target = Pictures)]
#[require(Transform, Visibility)]
struct PictureOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = PictureOf)]
struct Pictures(Vec<Entity>);

impl PictureApp for App {
    fn add_picture<C: Component>(&mut self, draw: fn(&C, &mut Canvas) -> Tint) -> &mut Self {
        let redraw =
            move |mut commands: Commands,
                  (glow, rules): (Res<Glow>, Option<Res<Rules>>),
                  bodies: Populated<(Entity, &C, &Collider), Changed<C>>| {
                let glow = (!is_arcade(rules)).then_some(&*glow);
                for (body, subject, &Collider { size }) in bodies.iter() {
                    // A ball that waits to be served may be over it.
                    let behind = (Transform::from_xyz(0.0, 0.0, -0.5), Visibility::default());
                    commands.entity(body).despawn_related::<Pictures>().insert(behind);
                    let mut tint = Tint::Clear;
                    commands.spawn((PictureOf(body), ChildOf(body))).with_children(|parts| {
                        tint = draw(subject, &mut Canvas { size, glow, parts });
                    });
                    commands.entity(body).insert(tint);
                }
            };
        add_in_turn(self, Update, PictureSystems, redraw);
        self
    }
}
