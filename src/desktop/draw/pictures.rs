//! Drawing a body as what it is.

use bevy::{ecs::component::ComponentId, prelude::*};

use super::{Glow, patch};
use crate::{
    desktop::{Tint, mood::is_arcade},
    game::{Block, Rules},
    physics::Collider,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Painters>().add_systems(Update, redraw).add_picture(|_: &Block, canvas| {
        canvas.add(patch(Vec2::ZERO, (canvas.size - 6.0).max(Vec2::ZERO), 0.1, Tint::Line));
        Tint::Quiet
    });
}

/// Gives bodies their looks.
pub trait PictureApp {
    /// Draws each body for as long as it has a `C`, and again whenever that or its size changes. `draw`
    /// returns the colour for the body's own `Sprite`, if it has one. A body has one picture: of those that
    /// suit it, the last added. Call this from a presentation plugin.
    fn add_picture<C: Component>(&mut self, draw: fn(&C, &mut Canvas) -> Tint) -> &mut Self;
}

/// Where a body's picture is drawn. Its origin is the body's centre.
pub struct Canvas<'a, 'w> {
    /// The body's width and height.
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

/// In the order that they were added.
#[derive(Resource, Default)]
struct Painters(Vec<Painter>);

struct Painter {
    subject: ComponentId,
    draw: Box<dyn Fn(EntityRef, &mut Canvas) -> Option<Tint> + Send + Sync>,
}

/// A body whose picture is out of date.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Stale;

/// On a body that has a picture: that, and how the body looked without it.
#[derive(Component, Clone, Copy)]
struct Pictured {
    picture: Entity,
    tint: Option<Tint>,
    depth: f32,
}

impl PictureApp for App {
    fn add_picture<C: Component>(&mut self, draw: fn(&C, &mut Canvas) -> Tint) -> &mut Self {
        let subject = self.world_mut().register_component::<C>();
        let draw =
            Box::new(move |body: EntityRef, canvas: &mut Canvas| Some(draw(body.get()?, canvas)));
        self.world_mut().resource_mut::<Painters>().0.push(Painter { subject, draw });
        self.add_systems(Update, mark_stale::<C>.before(redraw)).add_observer(
            |removed: On<Remove<C>>, mut commands: Commands| {
                commands.entity(removed.entity).try_insert(Stale);
            },
        )
    }
}

fn mark_stale<C: Component>(
    mut commands: Commands,
    bodies: Populated<Entity, (With<C>, Or<(Changed<C>, Changed<Collider>)>)>,
) {
    bodies.iter().for_each(|body| _ = commands.entity(body).try_insert(Stale));
}

fn redraw(
    bodies: Populated<EntityRef, With<Stale>>,
    mut commands: Commands,
    (painters, glow, rules): (Res<Painters>, Res<Glow>, Option<Res<Rules>>),
) {
    let glow = (!is_arcade(rules)).then_some(&*glow);
    for body in bodies.iter() {
        let old = body.get::<Pictured>().copied();
        let place = body.get::<Transform>().copied().unwrap_or_default();
        let at_depth = |depth| place.with_translation(place.translation.with_z(depth));
        let (own_tint, own_depth) =
            old.map_or((body.get().copied(), place.translation.z), |old| (old.tint, old.depth));
        if let Some(old) = old {
            commands.entity(old.picture).try_despawn();
        }
        commands.entity(body.id()).try_remove::<(Stale, Pictured, Tint)>();

        let painter = painters.0.iter().rfind(|painter| body.contains_id(painter.subject));
        let (mut tint, mut depth) = (own_tint, own_depth);
        if let Some((painter, &Collider { size })) = painter.zip(body.get()) {
            let mut picture =
                commands.spawn((Transform::default(), Visibility::default(), ChildOf(body.id())));
            picture.with_children(|parts| {
                tint = (painter.draw)(body, &mut Canvas { size, glow, parts })
            });
            let pictured = Pictured { picture: picture.id(), tint: own_tint, depth: own_depth };
            commands
                .entity(body.id())
                .try_insert(pictured)
                .try_insert_if_new(Visibility::default());
            // A ball that waits to be served may be over it.
            depth = -0.5;
        }
        commands.entity(body.id()).try_insert(at_depth(depth));
        if let Some(tint) = tint {
            commands.entity(body.id()).try_insert(tint);
        }
    }
}
