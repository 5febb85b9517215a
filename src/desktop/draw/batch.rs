//! Drawing plain sprites in one batch.
//!
//! Bevy gives a sprite a mesh, and a material for each colour and size, each of which is a draw of its own.
//! With software rendering, a stage then has three frames a second. So plain sprites go the way of
//! `Text2d`'s letters, which is one draw for each image.

use std::any::TypeId;

use bevy::{
    camera::visibility::{VisibilityClass, VisibilitySystems},
    prelude::*,
    render::{Extract, RenderApp, sync_world::RenderEntity},
    sprite::Anchor,
    sprite_render::{
        ExtractedSprite, ExtractedSpriteKind, ExtractedSprites, extract_text2d_sprite,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, swap_meshes).add_systems(
        PostUpdate,
        classify.after(TransformSystems::Propagate).before(VisibilitySystems::CheckVisibility),
    );
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(ExtractSchedule, extract.after(extract_text2d_sprite));
    }
}

/// Multiplies a plain sprite's alpha. Changing its colour would make a material in every frame.
#[derive(Component)]
pub(super) struct Fade(pub f32);

/// A sprite's mesh, put aside for as long as the sprite is plain.
#[derive(Component)]
struct SpareMesh(Mesh2d);

/// Its size, if it is all of an image stretched around its centre.
fn plain_size(sprite: &Sprite, anchor: Anchor) -> Option<Vec2> {
    let is_whole = sprite.texture_atlas.is_none() && sprite.rect.is_none() && !sprite.flip_x;
    let is_plain =
        is_whole && sprite.image_mode == SpriteImageMode::Auto && anchor == Anchor::CENTER;
    sprite.custom_size.filter(|_| is_plain)
}

/// The batch takes only what is visible in the class `Sprite`.
fn classify(mut sprites: Query<&mut VisibilityClass, Added<Sprite>>) {
    let class = TypeId::of::<Sprite>();
    for mut classes in sprites.iter_mut().filter(|classes| !classes.contains(&class)) {
        classes.push(class);
    }
}

fn swap_meshes(
    mut commands: Commands,
    sprites: Query<
        (Entity, &Sprite, &Anchor, AnyOf<(&Mesh2d, &SpareMesh)>),
        (
            With<MeshMaterial2d<SpriteMeshMaterial>>,
            Or<(Changed<Sprite>, Changed<Anchor>, Added<Mesh2d>)>,
        ),
    >,
) {
    for (entity, sprite, &anchor, meshes) in &sprites {
        let mut entity = commands.entity(entity);
        match (plain_size(sprite, anchor), meshes) {
            (Some(_), (Some(mesh), _)) => {
                entity.try_insert(SpareMesh(mesh.clone())).try_remove::<Mesh2d>()
            }
            (None, (None, Some(SpareMesh(mesh)))) => entity.try_insert(mesh.clone()),
            _ => continue,
        };
    }
}

fn extract(
    mut batch: ResMut<ExtractedSprites>,
    sprites: Extract<
        Query<
            (
                (Entity, RenderEntity),
                (&Sprite, &Anchor, Option<&Fade>),
                &GlobalTransform,
                &ViewVisibility,
            ),
            Without<Mesh2d>,
        >,
    >,
) {
    for ((main_entity, render_entity), (sprite, &anchor, fade), &transform, seen) in sprites.iter()
    {
        let color = sprite.color.to_linear();
        let alpha = color.alpha * fade.map_or(1.0, |fade| fade.0);
        if let Some(custom_size) = plain_size(sprite, anchor).filter(|_| seen.get() && alpha > 0.0)
        {
            batch.sprites.push(ExtractedSprite {
                main_entity,
                render_entity,
                transform,
                color: color.with_alpha(alpha),
                image_handle_id: sprite.image.id(),
                flip_y: sprite.flip_y,
                kind: ExtractedSpriteKind::Single { custom_size },
            });
        }
    }
}
