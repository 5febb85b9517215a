//! Fitting the arena into the window.

use bevy::{
    camera::CameraUpdateSystems, core_pipeline::tonemapping::Tonemapping, prelude::*,
    ui::UiSystems, window::PrimaryWindow,
};

use crate::physics::Arena;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<View>().add_systems(Startup, spawn_camera).add_systems(
        PostUpdate,
        (fit, (aim_camera, place_pins))
            .chain()
            .in_set(ViewSystems)
            .before(CameraUpdateSystems)
            .before(UiSystems::Prepare),
    );
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ViewSystems;

/// The window that the UI's sizes are given for.
const UI_SIZE: Vec2 = vec2(800.0, 600.0);
/// Or this one, where that makes everything larger.
const TALL_UI_SIZE: Vec2 = vec2(480.0, 980.0);
/// The same, for a screen that [`ShowsMore`].
const SHORTER_UI_SIZE: Vec2 = vec2(450.0, 800.0);
/// The shorter side of a phone's screen is under this, in UI pixels.
const PHONE: f32 = 480.0;

/// How the arena's pixels map to the window's logical ones.
#[derive(Resource, Debug)]
pub(crate) struct View {
    window: Vec2,
    /// Where the arena's centre is, from the top left.
    origin: Vec2,
    pub scale: f32,
    /// Whether the UI has the room of a tall window, and so should stack what it would put side by side.
    pub is_tall: bool,
    /// The window's size in UI pixels.
    pub ui_size: Vec2,
    /// What is pinned to the arena shrinks with a small window by this factor, though the menus do not.
    pin_scale: f32,
    /// Displaces the camera, in the arena's pixels.
    pub shake: Vec2,
}

impl Default for View {
    fn default() -> Self {
        Self {
            window: UI_SIZE,
            origin: UI_SIZE / 2.0,
            scale: 1.0,
            is_tall: false,
            ui_size: UI_SIZE,
            pin_scale: 1.0,
            shake: Vec2::ZERO,
        }
    }
}

impl View {
    pub fn to_arena(&self, in_window: Vec2) -> Vec2 {
        (in_window - self.origin) / self.scale * vec2(1.0, -1.0)
    }

    /// Whether the window is no larger than a phone's screen.
    pub fn is_small(&self) -> bool {
        self.ui_size.min_element() < PHONE
    }

    /// Whether it is as low as a phone's that is held sideways.
    pub fn is_short(&self) -> bool {
        self.ui_size.y < PHONE
    }

    /// How far up the window goes, in the arena's pixels.
    pub fn top(&self) -> f32 {
        self.origin.y / self.scale
    }

    /// All that the window shows, in the arena's pixels.
    pub fn in_sight(&self) -> Rect {
        Rect::from_center_size(
            self.to_arena(self.window / 2.0) + self.shake,
            self.window / self.scale,
        )
    }

    fn to_window(&self, in_arena: Vec2) -> Vec2 {
        in_arena * vec2(1.0, -1.0) * self.scale + self.origin
    }
}

/// A UI node to fit the arena into, in place of the whole window.
#[derive(Component)]
pub(crate) struct ArenaFrame;

/// A screen that uses a large window partly to be larger, and partly to show more.
#[derive(Component)]
pub(crate) struct ShowsMore;

/// Centres a UI node on a point of the arena, displaced by `nudge` UI pixels.
#[derive(Component, Clone, Copy, Default, PartialEq)]
#[require(
    Node { position_type: PositionType::Absolute, ..default() },
    UiTransform::from_translation(Val2::percent(-50.0, -50.0)),
    TextLayout::new(Justify::Center, LineBreak::NoWrap)
)]
pub(crate) struct Pin {
    pub at: Vec2,
    pub nudge: Vec2,
}

/// Where a UI node is in the window, in logical pixels.
pub(crate) fn node_rect(
    node: &ComputedNode,
    transform: &UiGlobalTransform,
    window: &Window,
) -> Rect {
    let scale = window.scale_factor();
    Rect::from_center_size(transform.translation / scale, node.size / scale)
}

fn spawn_camera(mut commands: Commands) {
    // Upright boxes need no smoothing, and without it software rendering is nearly three times as fast.
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
}

fn fit(
    window: Single<&Window, With<PrimaryWindow>>,
    frame: Option<Single<(&ComputedNode, &UiGlobalTransform), With<ArenaFrame>>>,
    shows_more: Option<Single<(), With<ShowsMore>>>,
    arena: Res<Arena>,
    mut view: ResMut<View>,
    mut ui_scale: ResMut<UiScale>,
) {
    // It is minimised.
    if window.size().min_element() < 1.0 {
        return;
    }
    let tall = if shows_more.is_some() { SHORTER_UI_SIZE } else { TALL_UI_SIZE };
    let [wide, tall] = [UI_SIZE, tall].map(|size| (window.size() / size).min_element());
    view.is_tall = tall > wide;
    let most = wide.max(tall);
    let scale = if shows_more.is_some() { most.min(most.sqrt()) } else { most };
    // In steps, because each size of text keeps a texture of its own.
    let natural = (scale * 20.0).floor().max(1.0) / 20.0;
    // Any smaller, and a menu would not fit a finger. It scrolls instead.
    let scale = natural.max(1.0);
    let pinned = if shows_more.is_some() { scale } else { natural.max(0.7).min(1.5 * view.scale) };
    (view.ui_size, view.pin_scale) = (window.size() / scale, pinned / scale);
    if ui_scale.0 != scale {
        ui_scale.0 = scale;
    }

    let whole = Rect { min: Vec2::ZERO, max: window.size() };
    let space = frame.map_or(whole, |frame| node_rect(frame.0, frame.1, &window));
    // A frame has no size until it has been laid out.
    if space.size().min_element() >= 1.0 {
        (view.window, view.origin) = (window.size(), space.center());
        view.scale = (space.size() / arena.size).min_element();
    }
}

fn aim_camera(
    view: Res<View>,
    mut cameras: Query<(&mut Projection, &mut Transform), With<Camera2d>>,
) {
    for (mut projection, mut transform) in &mut cameras {
        if let Projection::Orthographic(flat) = &mut *projection {
            flat.scale = 1.0 / view.scale;
        }
        transform.translation = view.in_sight().center().extend(0.0);
    }
}

fn place_pins(
    view: Res<View>,
    ui_scale: Res<UiScale>,
    mut pins: Query<(&Pin, &mut Node, &mut UiTransform)>,
) {
    for (pin, mut node, mut transform) in &mut pins {
        let scaled = UiTransform { scale: Vec2::splat(view.pin_scale), ..*transform };
        transform.set_if_neq(scaled);
        let spot = view.to_window(pin.at) / ui_scale.0 + pin.nudge * view.pin_scale;
        if (node.left, node.top) != (px(spot.x), px(spot.y)) {
            (node.left, node.top) = (px(spot.x), px(spot.y));
        }
    }
}
