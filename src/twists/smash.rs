//! Press the button just as the ball meets your paddle, and that return is much quicker.

use bevy::prelude::*;
use pong::prelude::*;
use serde::{Deserialize, Serialize};

/// As `--twist` spells it.
pub const NAME: &str = "smash";

/// Adds the twist.
pub fn plugin(app: &mut App) {
    let is_on = twist_is_on(NAME);
    app.register_type::<(Swing, Smashed)>()
        .save_component::<Swing>("swing")
        .save_component::<Smashed>("smashed")
        .add_tick_message::<Smash>()
        .add_twist(NAME, "Press your button just as the ball meets your paddle")
        .add_match_setup((ready_paddles, hint_action("smashes")).run_if(is_on))
        .add_force((swing, smash).chain())
        .add_response(take_the_pace_off)
        .add_prediction(teach_the_computer)
        .add_observer(serve_gently);
    #[cfg(feature = "desktop")]
    app.add_presentation(draw::plugin);
}

/// What a smash multiplies a return's speed by.
const BOOST: f32 = 1.6;
/// The seconds by which a press may come before the ball, and after it.
const EARLY: f32 = 0.1;
const LATE: f32 = 0.04;
/// The seconds from a press that has missed until another can count. Any press meanwhile starts them again.
const RECOVERY: f32 = 0.7;

/// A paddle that can smash.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component)]
pub struct Swing {
    was_pressed: bool,
    /// Ticks for which the last press can still smash.
    live: u32,
    /// Ticks until a press can count again.
    recovering: u32,
}

/// A ball that has been smashed, and not yet returned. This is its speed before the smash.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct Smashed(pub f32);

/// A player has smashed a ball.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Smash {
    /// The player's.
    pub side: Side,
    /// The ball's, as it leaves.
    pub position: Vec2,
    /// The ball's, with the smash.
    pub velocity: Vec2,
}

fn ready_paddles(
    mut commands: Commands,
    paddles: Query<Entity, (With<Paddle>, With<PartOfMatch>)>,
) {
    paddles.iter().for_each(|paddle| _ = commands.entity(paddle).insert(Swing::default()));
}

fn swing(mut paddles: Populated<(&mut Swing, &Action)>) {
    for (mut swing, &Action(is_pressed)) in paddles.iter_mut() {
        let (mut live, mut recovering) =
            (swing.live.saturating_sub(1), swing.recovering.saturating_sub(1));
        if is_pressed && !swing.was_pressed {
            live = if recovering == 0 { ticks(EARLY) + 1 } else { live };
            recovering = ticks(RECOVERY);
        }
        *swing = Swing { was_pressed: is_pressed, live, recovering };
    }
}

/// It looks for a ball that has just left the paddle, so that a press may be a little late.
fn smash(
    mut paddles: Populated<(&mut Swing, &Paddle, &Position, &Collider, &SpawnOrder)>,
    mut commands: Commands,
    mut balls: Query<(Entity, &Rally, &Position, &mut Velocity, &Collider), Without<Smashed>>,
) {
    for (ball, rally, position, mut velocity, size) in &mut balls {
        let Some(side) = rally.last_hitter.filter(|_| rally.idle_ticks <= ticks(LATE)) else {
            continue;
        };
        let hitters = paddles.iter_mut().filter(|(swing, paddle, centre, own, _)| {
            let reach = own.half() + size.half() + (velocity.abs() + paddle.speed) * LATE;
            swing.live > 0
                && paddle.side == side
                && (position.0 - centre.0).abs().cmple(reach).all()
        });
        let Some((mut swing, ..)) = hitters.min_by_key(|&(.., order)| order) else { continue };
        (swing.live, swing.recovering) = (0, 0);
        commands.entity(ball).try_insert(Smashed(velocity.length()));
        velocity.0 *= BOOST;
        commands.write_message(Smash { side, position: position.0, velocity: velocity.0 });
    }
}

/// Whoever reaches a smash returns it as if it had been an ordinary ball.
fn take_the_pace_off(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    mut balls: Query<(&Smashed, &mut Velocity)>,
    (rules, paddles): (Res<Rules>, Query<&Paddle>),
) {
    for hit in impacts.read().flat_map(Impact::both_ways) {
        let is_a_return =
            paddles.get(hit.other).is_ok_and(|paddle| hit.normal == -paddle.side.outward());
        let (true, Ok((&Smashed(speed), mut velocity))) = (is_a_return, balls.get_mut(hit.entity))
        else {
            continue;
        };
        velocity.0 = match rules.bounce {
            Bounce::Aimed { speed_up, .. } => velocity.clamp_length_max(speed * speed_up),
            Bounce::Mirror => velocity.clamp_length_max(speed),
            Bounce::Zones { .. } => velocity.0,
        };
        commands.entity(hit.entity).try_remove::<Smashed>();
    }
}

fn serve_gently(serve: On<Insert<Serving>>, mut commands: Commands) {
    commands.entity(serve.entity).try_remove::<Smashed>();
}

/// From `hard` up, the computer tries to smash every ball.
fn teach_the_computer(twists: Res<Twists>, mut computers: Query<(&Computer, &mut Prediction)>) {
    for (computer, mut prediction) in &mut computers {
        if let Some(approach) = &mut prediction.0
            && computer.level() >= Level::Hard
            && twists.contains(&const { Twist::named(NAME) })
        {
            approach.press = Some(EARLY / 2.0);
        }
    }
}

/// A smash is a bang, a blast of sparks and a ball on fire. A paddle that has missed is dim until it can try again.
#[cfg(feature = "desktop")]
mod draw {
    use pong::desktop::{Cue, PlayCue, Shown, ShownApp, Tune, draw::*};

    use super::*;

    const BANG: Tune = Tune {
        notes: &[(1568.0, 0.015), (392.0, 0.025), (131.0, 0.05), (87.0, 0.12)],
        is_square: true,
    };

    pub(super) fn plugin(app: &mut App) {
        app.add_shown::<Smash>()
            .add_picture(draw_fire)
            .add_systems(Update, (bang, blast.run_if(wants_effects), dim_paddles));
    }

    fn bang(mut smashes: MessageReader<Shown<Smash>>, mut sounds: MessageWriter<PlayCue>) {
        for smash in smashes.read() {
            sounds.write(PlayCue { cue: Cue::News(BANG), x: smash.position.x });
        }
    }

    fn blast(mut smashes: MessageReader<Shown<Smash>>, mut emitter: Emitter) {
        for &Shown(Smash { side, position, velocity }) in smashes.read() {
            emitter.burst(position, 520.0, 0.9, Tint::Side(side));
            emitter.burst(position, 220.0, 1.0, Tint::Ink);
            emitter.sparks(40, position, velocity, Tint::Brick);
        }
    }

    fn draw_fire(_: &Smashed, canvas: &mut Canvas) -> Tint {
        canvas.add((patch(Vec2::ZERO, canvas.size + 8.0, -0.1, Tint::Brick), Opacity(0.8)));
        if let Some(glow) = canvas.glow {
            let behind = Transform::from_xyz(0.0, 0.0, -0.2);
            canvas.add((glow.sized(canvas.size * 9.0), behind, Tint::Brick));
        }
        Tint::Ink
    }

    fn dim_paddles(mut commands: Commands, paddles: Query<(Entity, &Swing, Option<&Opacity>)>) {
        for (paddle, swing, shown) in &paddles {
            let has_missed = swing.live == 0 && swing.recovering > 0;
            let opacity = Opacity(if has_missed { 0.3 } else { 1.0 });
            if shown != Some(&opacity) {
                commands.entity(paddle).try_insert(opacity);
            }
        }
    }
}
