//! Colours and lettering.

use bevy::{prelude::*, text::FontWeight};

use super::{IN_A_BROWSER, mood::is_arcade};
use crate::{desktop::Preferences, game::Rules, physics::Side};

pub(crate) fn plugin(app: &mut App) {
    // Bevy's own font has no accented letters. A web page brings the part of this that it needs.
    if !IN_A_BROWSER {
        set_font(app, damascene_fonts_inter::INTER_VARIABLE.to_vec());
    }
    app.insert_resource(Palette::USUAL).add_systems(
        PostUpdate,
        (choose_palette, paint).chain().in_set(PaintSystems).before(bevy::ui::UiSystems::Prepare),
    );
}

/// Turns each [`Tint`] into a colour, in `PostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PaintSystems;

pub(crate) fn set_font(app: &mut App, bytes: Vec<u8>) {
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    fonts
        .insert(AssetId::default(), Font::from_bytes(bytes))
        .expect("the default id is always valid");
}

/// The colours in use.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource)]
pub struct Palette {
    floor: Srgba,
    surround: Srgba,
    line: Srgba,
    markings: Srgba,
    quiet: Srgba,
    ink: Srgba,
    good: Srgba,
    obstacle: Srgba,
    brick: Srgba,
    wood: Srgba,
    sides: [Srgba; 4],
    /// How much of a side's colour its score has.
    score: f32,
}

const fn rgb(hex: u32) -> Srgba {
    let [_, red, green, blue] = hex.to_be_bytes();
    Srgba::rgb(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

impl Palette {
    const USUAL: Self = Self {
        floor: rgb(0x10162a),
        surround: rgb(0x070a14),
        line: rgb(0x2a3558),
        markings: rgb(0x34426e),
        quiet: rgb(0x9aa7cc),
        ink: rgb(0xf4f6ff),
        good: rgb(0x7be08a),
        obstacle: rgb(0xb77fdf),
        brick: rgb(0xe8604c),
        wood: rgb(0xd9b36c),
        sides: [rgb(0x45c8f5), rgb(0xffa245), rgb(0x7be08a), rgb(0xd592ff)],
        score: 0.85,
    };

    const HIGH_CONTRAST: Self = Self {
        floor: rgb(0x000000),
        surround: rgb(0x1c1c1c),
        line: rgb(0x606060),
        markings: rgb(0x808080),
        quiet: rgb(0xffffff),
        ink: rgb(0xffffff),
        good: rgb(0x40ff40),
        obstacle: rgb(0xff90ff),
        brick: rgb(0xff6050),
        wood: rgb(0xffd080),
        sides: [rgb(0x00ffff), rgb(0xffe000), rgb(0x40ff40), rgb(0xff90ff)],
        score: 1.0,
    };

    const WHITE_ON_BLACK: Self = Self {
        floor: Srgba::BLACK,
        surround: Srgba::BLACK,
        line: rgb(0x404040),
        markings: Srgba::WHITE,
        quiet: rgb(0xc8c8c8),
        ink: Srgba::WHITE,
        good: Srgba::WHITE,
        obstacle: Srgba::WHITE,
        brick: Srgba::WHITE,
        wood: Srgba::WHITE,
        sides: [Srgba::WHITE; 4],
        score: 1.0,
    };

    const LIGHT: Self = Self {
        floor: rgb(0xffffff),
        surround: rgb(0xe9ecf3),
        line: rgb(0xc3cadb),
        markings: rgb(0x59648a),
        quiet: rgb(0x2b3350),
        ink: rgb(0x0b0f1e),
        good: rgb(0x157a2e),
        obstacle: rgb(0x7a35b0),
        brick: rgb(0xc0321c),
        wood: rgb(0x8a6418),
        sides: [rgb(0x0069b5), rgb(0xb84a00), rgb(0x157a2e), rgb(0x8a35c8)],
        score: 0.6,
    };

    /// The colour that a tint has now.
    pub fn color(&self, tint: Tint) -> Color {
        Color::from(match tint {
            Tint::Floor => self.floor,
            Tint::Veil => self.floor.with_alpha(0.94),
            Tint::Haze => self.floor.with_alpha(0.6),
            Tint::Surround => self.surround,
            Tint::Line => self.line,
            Tint::Markings => self.markings,
            Tint::Brick => self.brick,
            Tint::Wood => self.wood,
            Tint::Quiet => self.quiet,
            Tint::Ink => self.ink,
            Tint::Good => self.good,
            Tint::Obstacle => self.obstacle,
            Tint::Side(side) => self.sides[side as usize],
            Tint::Faded(side) => self.floor.mix(&self.sides[side as usize], self.score),
            Tint::Clear => Srgba::NONE,
        })
    }
}

/// Colours an entity's sprite, text or UI node from the [`Palette`], so that it suits the game
/// and follows the high-contrast setting.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
pub enum Tint {
    /// The arena.
    Floor,
    /// The arena's colour, nearly opaque.
    Veil,
    /// The arena's colour, thin enough to see play through.
    Haze,
    /// The bars around the arena.
    Surround,
    /// Rules and outlines.
    Line,
    /// The net and the walls.
    Markings,
    /// Things to break.
    Brick,
    /// Things to shove.
    Wood,
    /// Things of lesser interest.
    Quiet,
    /// Balls and text.
    Ink,
    /// Green, for things to collect and for the inspector's outlines.
    Good,
    /// Things in the ball's way.
    Obstacle,
    /// A player.
    Side(Side),
    /// A player's colour, for things in the background.
    Faded(Side),
    /// Nothing.
    Clear,
}

/// While there is an entity with this, the palette is dark on light.
#[derive(Component)]
pub(crate) struct Light;

/// How much of its [`Tint`] an entity shows, from 0 to 1.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct Opacity(pub f32);

/// Makes an entity opaque, in the colour that it would have over this one. That is cheaper than blending.
#[derive(Component)]
pub(crate) struct AsIfOver(pub Tint);

/// The colour that draws the eye in menus and in the lab.
pub(crate) const ACCENT: Tint = Tint::Side(Side::Left);
/// Its counterpart, also used for warnings.
pub(crate) const WARM: Tint = Tint::Side(Side::Right);

/// A piece of text. Sizes are for an 800x600 window, and scale with it.
pub(crate) fn label<T: Into<String>>(text: T, size: f32, tint: Tint) -> impl Bundle + use<T> {
    let weight = FontWeight(if size >= 20.0 { 650 } else { 500 });
    (
        Text::new(text),
        TextFont::from_font_size(size).with_font_weight(weight),
        tint,
        Pickable::IGNORE,
    )
}

/// Changes a text only if it is different, since every change lays it out again.
pub(crate) fn set_text(text: &mut Mut<Text>, new: impl Into<String>) {
    text.set_if_neq(Text::new(new));
}

fn choose_palette(
    preferences: Res<Preferences>,
    rules: Option<Res<Rules>>,
    light: Query<(), With<Light>>,
    mut palette: ResMut<Palette>,
) {
    palette.set_if_neq(if !light.is_empty() {
        Palette::LIGHT
    } else if is_arcade(rules) {
        Palette::WHITE_ON_BLACK
    } else if preferences.high_contrast {
        Palette::HIGH_CONTRAST
    } else {
        Palette::USUAL
    });
}

fn paint(
    palette: Res<Palette>,
    mut tinted: Query<(
        (Ref<Tint>, Option<Ref<Opacity>>, Option<&AsIfOver>),
        Option<&mut Sprite>,
        Option<&mut TextColor>,
        Option<&mut BackgroundColor>,
    )>,
) {
    for ((tint, opacity, over), sprite, text, background) in &mut tinted {
        if tint.is_changed()
            || palette.is_changed()
            || opacity.as_ref().is_some_and(Ref::is_changed)
        {
            let color = palette.color(*tint);
            let color =
                opacity.map_or(color, |opacity| color.with_alpha(color.alpha() * opacity.0));
            let color = over.map_or(color, |&AsIfOver(under)| {
                let under = palette.color(under).to_linear();
                under.mix(&color.with_alpha(1.0).into(), color.alpha()).into()
            });
            match (sprite, text, background) {
                (Some(mut sprite), ..) => sprite.color = color,
                (_, Some(mut text), _) => text.0 = color,
                (.., Some(mut background)) => background.0 = color,
                _ => {}
            }
        }
    }
}
