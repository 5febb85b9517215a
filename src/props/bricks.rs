//! Blocks that balls break.

use bevy::prelude::*;
use pong::prelude::*;
use serde::{Deserialize, Serialize};

/// Adds the key `brick`, and the end of a stage that is won by clearing them.
pub fn plugin(app: &mut App) {
    let expects = "a whole number of hits, from 1 to 9";
    let key = PropKey { name: "brick", expects, matter: Matter::Solid, ..default() };
    app.register_type::<Brick>()
        .save_component::<Brick>("stage_brick")
        .save_component::<LastBrickWins>("last_brick_wins")
        .add_tick_message::<BrickBroken>()
        // It may be written with a decimal point.
        .add_prop_with(key, |hits: f64, _| {
            (1..=9).find(|&whole| f64::from(whole) == hits).map(Brick)
        })
        .add_match_setup(play_for_the_bricks.run_if(|stage: Res<Stage>| stage.is_won_by_bricks))
        .add_response(chip_bricks)
        .add_referee(end_when_cleared);
    #[cfg(feature = "desktop")]
    app.add_presentation(draw::plugin);
}

/// A body that goes when balls have hit it this many more times.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
pub struct Brick(pub u8);

/// A brick has gone from this place.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct BrickBroken(pub Rect);

/// The match ends when there is no brick left. This is who broke the latest, and where.
#[derive(Component, Serialize, Deserialize, Clone, Copy)]
#[require(PartOfMatch)]
struct LastBrickWins(Side, Vec2);

fn play_for_the_bricks(mut commands: Commands) {
    commands.spawn(LastBrickWins(Side::Left, Vec2::ZERO));
}

fn end_when_cleared(
    race: Single<(Entity, &LastBrickWins)>,
    bricks: Query<&Brick>,
    mut commands: Commands,
    mut scorekeeper: Scorekeeper,
) {
    let (entity, &LastBrickWins(side, position)) = *race;
    if bricks.is_empty() {
        scorekeeper.award_match(Scored { ball: entity, goal: Goal::at(side.opposite()), position });
        commands.entity(entity).despawn();
    }
}

fn chip_bricks(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    mut bricks: Query<(&mut Brick, &Position, &Collider)>,
    mut balls: Query<&mut Rally>,
    mut races: Query<&mut LastBrickWins>,
) {
    for hit in impacts.read().flat_map(Impact::both_ways) {
        let (Ok((mut brick, position, collider)), Ok(mut rally)) =
            (bricks.get_mut(hit.entity), balls.get_mut(hit.other))
        else {
            continue;
        };
        (brick.0, rally.idle_ticks) = (brick.0.saturating_sub(1), 0);
        if brick.0 == 0 {
            commands.entity(hit.entity).try_despawn();
            commands.write_message(BrickBroken(collider.at(position.0)));
            for mut latest in &mut races {
                *latest = LastBrickWins(rally.last_hitter.unwrap_or(latest.0), position.0);
            }
        }
    }
}

#[cfg(feature = "desktop")]
mod draw {
    use pong::desktop::{Cue, ImpactSound, PlayCue, Shown, ShownApp, Tune, draw::*};

    use super::*;

    const CRACK: Tune = Tune { notes: &[(196.0, 0.02), (147.0, 0.04)], is_square: true };

    pub(super) fn plugin(app: &mut App) {
        app.register_required_components_with::<Brick, _>(|| ImpactSound(CRACK))
            .add_shown::<BrickBroken>()
            .add_picture(draw_brick)
            .add_systems(Update, (crack, shatter.run_if(wants_effects), count_what_is_left));
    }

    /// With no opponent, the bricks are the score.
    fn count_what_is_left(
        stage: Res<Stage>,
        bricks: Query<&Brick>,
        mut boards: Query<&mut Scoreboard>,
    ) {
        if stage.is_survival && stage.is_won_by_bricks {
            boards.iter_mut().for_each(|mut board| board.instead = Some(bricks.count() as u32));
        }
    }

    fn crack(mut broken: MessageReader<Shown<BrickBroken>>, mut sounds: MessageWriter<PlayCue>) {
        for Shown(BrickBroken(bounds)) in broken.read() {
            sounds.write(PlayCue { cue: Cue::Impact(CRACK), x: bounds.center().x });
        }
    }

    fn shatter(mut broken: MessageReader<Shown<BrickBroken>>, mut emitter: Emitter) {
        for &Shown(BrickBroken(bounds)) in broken.read().take(emitter.room_for_hits()) {
            emitter.shatter(bounds, Tint::Brick);
        }
        broken.clear();
    }

    /// Courses of brick or, while it has more than one hit left, stone with a stud for each.
    fn draw_brick(&Brick(hits): &Brick, canvas: &mut Canvas) -> Tint {
        const MORTAR: f32 = 2.0;
        let size = canvas.size;
        if hits > 1 {
            let along = if size.y > size.x { Vec2::Y } else { Vec2::X };
            let pitch = (size.max_element() / (f32::from(hits) + 1.0)).min(14.0);
            canvas.add(patch(Vec2::ZERO, size - MORTAR, 0.1, Tint::Quiet));
            for stud in (0..hits).map(f32::from) {
                let spot = along * pitch * (stud - f32::from(hits - 1) / 2.0);
                canvas.add(patch(
                    spot,
                    Vec2::splat(pitch.min(size.min_element()) / 2.0),
                    0.2,
                    Tint::Brick,
                ));
            }
            return Tint::Clear;
        }
        let courses = (size.y / 12.0).round().clamp(1.0, 6.0);
        for course in 0..courses as u8 {
            let y = ((f32::from(course) + 0.5) / courses - 0.5) * size.y;
            let across: &[f32] = if course % 2 == 0 { &[0.0] } else { &[-0.25, 0.25] };
            let each = size / vec2(across.len() as f32, courses);
            for x in across {
                canvas.add(patch(
                    vec2(x * size.x, y),
                    (each - MORTAR).max(each / 2.0),
                    0.1,
                    Tint::Brick,
                ));
            }
        }
        Tint::Clear
    }
}
