//! What the lab draws in and around the arena: bodies, arrows, marks and the ruler.

use bevy::{gizmos::GizmoMeshSystems, prelude::*};

use super::{
    LabSystems,
    editor::Editor,
    figure,
    scale::round_up,
    time::{Picked, SceneSpawned},
    words,
};
use crate::{
    app::screens::states::Mode,
    desktop::{
        Palette, Shown, Tint,
        audio::{Cue, PlayCue},
        draw::place_sprites,
        view::{Pin, View, ViewSystems},
    },
    lab::{CentreOfMass, History, LabBody, PartOfScene},
    physics::{Arena, Collider, Impact, Mass, Position, Side, Velocity},
    scene::Quantity,
    state::TickCount,
};

pub(super) fn plugin(app: &mut App) {
    app.init_gizmo_group::<Bold>()
        .init_gizmo_group::<Broad>()
        .add_systems(Update, (size_lines, number_the_ruler, sound_impacts).in_set(LabSystems::Show))
        .add_observer(dress_scene)
        .add_systems(
            PostUpdate,
            (draw_ruler, draw_arrows, draw_marks)
                .after(ViewSystems)
                .after(place_sprites)
                .before(GizmoMeshSystems)
                .run_if(in_state(Mode::Lab)),
        );
}

/// With more bodies than this, labels and sounds would be clutter.
pub(super) const FEW: usize = 8;
/// With more than this, only the chosen body has an arrow.
const MAX_ARROWS: usize = 400;
/// The radius of the ring that an arrow is dragged by, in the UI's pixels.
pub(super) const RING: f32 = 8.0;

/// Lines that can be seen from the back of a room.
#[derive(Default, Reflect, GizmoConfigGroup)]
pub(super) struct Bold;

/// Lines that can be seen behind those.
#[derive(Default, Reflect, GizmoConfigGroup)]
pub(super) struct Broad;

pub(super) fn colour(body: usize) -> Tint {
    Tint::Side(Side::ALL[body % 4])
}

fn dress_scene(
    _: On<SceneSpawned>,
    mut commands: Commands,
    editor: Res<Editor>,
    bodies: Query<(Entity, &LabBody, &Mass)>,
) {
    let scene = editor.scene();
    let first_mass = scene.bodies.first().map(|body| body.mass as f32);
    for (entity, &LabBody(index), mass) in &bodies {
        let kind = if scene.bodies.len() <= FEW {
            index % 4
        } else {
            usize::from(Some(mass.0) != first_mass)
        };
        let tint = if mass.0.is_finite() { Tint::Faded(Side::ALL[kind]) } else { Tint::Line };
        commands.entity(entity).insert((Sprite::default(), tint));
    }
}

/// The places along the arena's width of the ruler's numbers, or of so many marks to each number.
fn marks(arena: Arena, pixel: f32, parts: f32) -> impl Iterator<Item = f32> {
    /// The room that a number needs, in the UI's pixels.
    const NUMBER: f32 = 48.0;
    let step = round_up((arena.size.max_element() / 9.0).max(NUMBER * pixel).into()) as f32 / parts;
    let most = (arena.half().x / step + 1e-3) as i32;
    (-most..=most).map(move |mark| mark as f32 * step)
}

#[derive(Component)]
struct RulerNumber;

fn number_the_ruler(
    mut commands: Commands,
    (editor, arena, view, ui): (Res<Editor>, Res<Arena>, Res<View>, Res<UiScale>),
    old: Query<(Entity, &Pin), With<RulerNumber>>,
) {
    let places = || marks(*arena, ui.0 / view.scale, 1.0).map(|x| vec2(x, -arena.half().y));
    if old.iter().len() == places().count()
        && old.iter().all(|(_, pin)| places().any(|at| at == pin.at))
    {
        return;
    }
    old.iter().for_each(|(number, _)| commands.entity(number).despawn());
    for at in places() {
        let zero = editor.scene().unit.after("0".into(), Quantity::Length);
        let number = words(if at.x == 0.0 { zero } else { figure(at.x.into()) }, Tint::Quiet);
        commands.spawn((RulerNumber, Pin { at, nudge: Vec2::Y * 17.0 }, number, PartOfScene));
    }
}

fn draw_ruler(
    mut gizmos: Gizmos,
    (arena, view, ui, palette): (Res<Arena>, Res<View>, Res<UiScale>, Res<Palette>),
) {
    for (parts, length) in [(5.0, 4.0), (1.0, 8.0)] {
        for x in marks(*arena, ui.0 / view.scale, parts) {
            let start = vec2(x, -arena.half().y);
            gizmos.line_2d(
                start,
                start - Vec2::Y * length * ui.0 / view.scale,
                palette.color(Tint::Quiet),
            );
        }
    }
}

fn size_lines(ui: Res<UiScale>, window: Single<&Window>, mut store: ResMut<GizmoConfigStore>) {
    let pixel = ui.0 * window.scale_factor();
    store.config_mut::<Bold>().0.line.width = 2.2 * pixel;
    store.config_mut::<Broad>().0.line.width = 7.0 * pixel;
}

/// The tip of an arrow, which stops short at the arena's edge.
fn tip(editor: &Editor, centre: Vec2, velocity: Vec2) -> Vec2 {
    let (arrow, half) =
        (velocity * editor.scale.arrow_seconds as f32, editor.scene().arena.as_vec2() / 2.0);
    let room = (half - centre * arrow.signum()) / arrow.abs().max(Vec2::splat(f32::MIN_POSITIVE));
    centre + arrow * room.min_element().clamp(0.0, 1.0)
}

/// Where the chosen body's ring is at the start: on its arrow or, if it has none, beside it.
/// `pixel` is a pixel of the UI, in the arena.
pub(super) fn ring(editor: &Editor, pixel: f32) -> Option<Vec2> {
    let body = editor.scene().bodies.get(editor.draft.chosen)?;
    let centre = body.position.as_vec2();
    let beside = centre + Vec2::X * (body.size.x as f32 / 2.0 + 1.6 * RING * pixel);
    Some(
        Some(tip(editor, centre, body.velocity.as_vec2()))
            .filter(|spot| spot.distance(centre) > 1.5 * RING * pixel)
            .unwrap_or(beside),
    )
}

fn draw_arrows(
    (mut gizmos, mut thin): (Gizmos<Bold>, Gizmos),
    (editor, arena, now): (Res<Editor>, Res<Arena>, Res<TickCount>),
    (view, ui, palette): (Res<View>, Res<UiScale>, Res<Palette>),
    bodies: Query<(&LabBody, &Transform, &Velocity, &Collider)>,
) {
    let (ink, pixel) = (palette.color(Tint::Ink), ui.0 / view.scale);
    let has_arrows = editor.scene().bodies.len() <= MAX_ARROWS;
    for (body, transform, velocity, collider) in &bodies {
        let (centre, is_chosen) = (transform.translation.xy(), body.0 == editor.draft.chosen);
        if !(is_chosen || has_arrows) || centre.abs().cmpgt(arena.half()).any() {
            continue;
        }
        if is_chosen {
            let seen = collider.at(centre).intersect(arena.rect());
            gizmos.rect_2d(seen.center(), seen.size(), ink);
        }
        let tip = tip(&editor, centre, velocity.0);
        let head = (9.0 * pixel).min(tip.distance(centre) / 3.0);
        if tip.distance(centre) <= pixel {
            continue;
        } else if is_chosen || editor.scene().bodies.len() <= FEW {
            gizmos.arrow_2d(centre, tip, ink).with_tip_length(head);
        } else {
            thin.arrow_2d(centre, tip, palette.color(Tint::Quiet)).with_tip_length(head);
        }
    }
    if let (0, Some(ring)) = (now.0, ring(&editor, pixel)) {
        gizmos.circle_2d(ring, RING * pixel, palette.color(Tint::Good)).resolution(16);
    }
}

/// The centre of mass, bodies that start overlapping, and the place of an impact that is being shown.
fn draw_marks(
    mut gizmos: Gizmos<Bold>,
    (editor, arena, history, picked, now): (
        Res<Editor>,
        Res<Arena>,
        Res<History>,
        Res<Picked>,
        Res<TickCount>,
    ),
    (view, ui, palette, time): (Res<View>, Res<UiScale>, Res<Palette>, Res<Time<Virtual>>),
    bodies: Query<(&Mass, &Position, &Velocity), With<LabBody>>,
) {
    let (pixel, scene) = (ui.0 / view.scale, editor.scene());
    let is_inside = |point: &Vec2| point.abs().cmple(arena.half() + pixel).all();
    let centre = CentreOfMass::of(bodies).map(|centre| centre.position.as_vec2());
    if let Some(centre) = centre.filter(|spot| is_inside(spot) && scene.bodies.len() > 1) {
        for arm in [vec2(5.0, 5.0), vec2(5.0, -5.0)] {
            gizmos.line_2d(centre - arm * pixel, centre + arm * pixel, palette.color(Tint::Good));
        }
    }
    for pair in editor.overlaps.iter().take(if now.0 == 0 { MAX_ARROWS } else { 0 }) {
        let [a, b] = pair.map(|body| scene.bodies[body].core());
        let shared = a.intersect(b);
        gizmos.rect_2d(shared.center(), shared.size() + 6.0 * pixel, palette.color(Tint::Brick));
    }
    let impact = picked.place(&history, *now).map(|place| history.impacts()[place]);
    if let Some(impact) =
        impact.filter(|impact| impact.tick == now.0 && time.is_paused() && is_inside(&impact.point))
    {
        gizmos.circle_2d(impact.point, 12.0 * pixel, palette.color(Tint::Brick)).resolution(20);
    }
}

fn sound_impacts(
    editor: Res<Editor>,
    mut impacts: MessageReader<Shown<Impact>>,
    mut sounds: MessageWriter<PlayCue>,
) {
    if let Some(impact) = impacts.read().last().filter(|_| editor.scene().bodies.len() <= FEW) {
        sounds.write(PlayCue { cue: Cue::Wall, x: impact.point.x });
    }
}
