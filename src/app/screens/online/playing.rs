//! An online match in the window. The rollback session runs its ticks, in place of Bevy's fixed loop.

use bevy::{ecs::message::signal_message_update_system, prelude::*};

use super::room::{Milestone, Room};
use crate::{
    app::screens::{
        lineup::{self, Chosen},
        replays,
        states::{GoTo, InMatch, Menu, Mode},
    },
    app::storage::Settings,
    controls::{DeviceSystems, Intent, Keyboard},
    desktop::{
        HasLostFocus, PauseCause, Paused, Showing, Shown, Tint,
        clock::{ClockSpeed, Frozen, GameClock, SharedCountdown},
        draw::DrawnAt,
        theme::{label, set_text},
        view::Pin,
    },
    net::{Outcome, RollbackSession, View, first_paddle},
    physics::Side,
};

pub(super) fn plugin(app: &mut App) {
    use RunFixedMainLoopSystems::{BeforeFixedMainLoop, FixedMainLoop};

    let is_playing = || any_with_component::<OnlineMatch>;
    app.configure_sets(RunFixedMainLoop, FixedMainLoop.run_if(not(is_playing())))
        .add_systems(
            RunFixedMainLoop,
            run_frame
                .run_if(resource_exists::<Room>)
                .after(DeviceSystems)
                .in_set(BeforeFixedMainLoop),
        )
        .add_systems(
            OnEnter(InMatch),
            start_playing.after(lineup::begin).run_if(in_state(Mode::Online)),
        )
        .add_observer(|_: On<Remove<OnlineMatch>>, mut drawn: ResMut<DrawnAt>| drawn.clear())
        .add_systems(Update, write_notice)
        // After the menus, so that nothing else in the frame can send the player elsewhere.
        .add_systems(PostUpdate, change_screen)
        // Bevy drops old messages only after a tick of its own.
        .add_systems(Last, signal_message_update_system.run_if(is_playing()));
}

/// There is one while the world's match is the rollback session's, which is until its slow motion.
#[derive(Component, Clone, Copy)]
#[require(ClockSpeed(1.0), SharedCountdown)]
struct OnlineMatch {
    /// This player's paddle. A plugin may despawn it at any time.
    paddle: Option<Entity>,
    /// As the last frame left it. A change is this player's doing.
    is_paused: bool,
    is_first_frame: bool,
    is_over: bool,
}

#[derive(Component)]
struct StallNotice;

fn run_frame(world: &mut World) {
    let elapsed = world.resource::<Time<Real>>().delta();
    world.resource_scope(|world, mut room: Mut<Room>| {
        room.receive();
        if let Ok((entity, &(mut playing))) = world.query::<(Entity, &OnlineMatch)>().single(world)
        {
            play(world, &mut room, &mut playing);
            let countdown = room.session.rollback().and_then(|rollback| rollback.countdown());
            world.entity_mut(entity).insert((playing, SharedCountdown(countdown.unwrap_or(0.0))));
        }
        room.send(elapsed);
        world.insert_resource(room.remote());
    });
}

fn change_screen(world: &mut World) {
    let is_playing = world.query::<&OnlineMatch>().single(world).is_ok();
    let Some(mut room) = world.get_resource_mut::<Room>() else { return };
    if let Some(plan) = room.session.rollback().and_then(RollbackSession::take_plan) {
        let Room { online, tickets, replay, was_cut_short, .. } = &mut *room;
        (*replay, *was_cut_short) = (Some(tickets.name_replay(online, plan.seed)), false);
        let remote = room.remote();
        world.insert_resource(remote);
        world.insert_resource(Chosen(plan));
        world.trigger(GoTo::Afresh(Mode::Online, Menu::None));
    } else if is_playing && room.was_cut_short {
        let is_saved = replays::save_now(world);
        world.resource_mut::<Room>().has_a_replay = is_saved;
        world.trigger(GoTo::Mode(Mode::Menus, Menu::Lobby));
    }
}

fn start_playing(world: &mut World) {
    let Some(side) = world.get_resource::<Room>().map(|room| room.session.role().side()) else {
        return;
    };
    let own = side.and_then(|side| first_paddle(world, side));
    let people: Vec<_> = world.query_filtered::<Entity, With<Intent>>().iter(world).collect();
    for paddle in people {
        world.entity_mut(paddle).remove::<(Keyboard, Intent)>();
    }
    if let Some(paddle) = own {
        let keys = world.resource::<Settings>().keys();
        world.entity_mut(paddle).insert(Keyboard::new(keys.into()));
    }
    let names = match side {
        Some(side) => vec![(side.opposite(), "Opponent")],
        None => vec![(Side::Left, "Host"), (Side::Right, "Guest")],
    };
    for (side, name) in names {
        first_paddle(world, side)
            .inspect(|&paddle| _ = world.entity_mut(paddle).insert(Name::new(name)));
    }
    // The player may have gone to another window while they waited.
    if world.resource::<HasLostFocus>().0 && side.is_some() {
        world.resource_mut::<Paused>().pause(PauseCause::FocusLost);
    }
    let node = Node {
        position_type: PositionType::Absolute,
        padding: UiRect::axes(px(32), px(20)),
        ..default()
    };
    let words = (label("", 24.0, Tint::Ink), TextLayout::new(Justify::Center, LineBreak::NoWrap));
    let lifetime = || (DespawnOnExit(Mode::Online), DespawnOnEnter(Menu::SlowMotion));
    let playing =
        OnlineMatch { paddle: own, is_paused: false, is_first_frame: true, is_over: false };
    world.spawn((playing, lifetime()));
    world.spawn((
        (StallNotice, lifetime()),
        (Pin::default(), node, Tint::Veil, GlobalZIndex(1), children![words]),
    ));
}

fn play(world: &mut World, room: &mut Room, playing: &mut OnlineMatch) {
    let is_a_player = room.session.role().side().is_some();
    let Some(rollback) = room.online.session.rollback().filter(|_| !playing.is_over) else {
        return;
    };
    if is_a_player {
        room.is_paused_by_the_other =
            share_pause(world, rollback, playing).unwrap_or(room.is_paused_by_the_other);
    }

    let mut intent =
        playing.paddle.and_then(|paddle| world.get::<Intent>(paddle)).cloned().unwrap_or_default();
    world.insert_resource(if rollback.is_catching_up() {
        Showing::Nothing
    } else {
        Showing::Online
    });
    let view = rollback.advance(world, world.resource::<Time<Real>>().delta(), &mut intent);
    world.insert_resource(Showing::Nothing);
    if let Some(mut kept) = playing.paddle.and_then(|paddle| world.get_mut::<Intent>(paddle)) {
        *kept = intent;
    }
    show(world, view);

    playing.is_over = rollback.outcome().is_some();
    match rollback.outcome() {
        Some(&Outcome::Won { hash }) => world.trigger(Milestone::Won { hash }),
        Some(Outcome::Ended(_)) => room.was_cut_short = true,
        None => {}
    }
}

/// Keeps the window's pause and the session's in step. As a pause begins, says whether the other player asked
/// for it.
fn share_pause(
    world: &mut World,
    rollback: &mut RollbackSession,
    playing: &mut OnlineMatch,
) -> Option<bool> {
    let is_busy = matches!(
        **world.resource::<State<Menu>>(),
        Menu::Settings | Menu::Keys | Menu::Confirmation
    );
    let is_frozen = world.query::<&Frozen>().iter(world).len() > 0;
    let is_elsewhere =
        world.resource::<GameClock>().is_hidden() || world.resource::<HasLostFocus>().0;
    rollback.set_away(is_busy || is_frozen || is_elsewhere);

    let (was_paused, is_paused) = (playing.is_paused, world.resource::<Paused>().cause().is_some());
    if is_paused != was_paused {
        rollback.set_paused(is_paused);
    }
    playing.is_paused = rollback.is_paused() || is_busy;
    if playing.is_paused {
        world.resource_mut::<Paused>().pause(PauseCause::Asked);
    } else if is_paused {
        world.resource_mut::<Paused>().resume();
        world.trigger(GoTo::Menu(Menu::None));
    }
    // A pause that a player comes back to may be their own.
    let may_be_own = std::mem::take(&mut playing.is_first_frame) || is_paused;
    (playing.is_paused && !was_paused).then_some(!may_be_own)
}

fn show(world: &mut World, View { places, impacts }: View) {
    **world.resource_mut::<DrawnAt>() =
        places.iter().map(|place| (place.entity, place.position)).collect();
    world.write_message_batch(impacts.into_iter().map(Shown));
}

fn write_notice(
    notice: Single<(&mut Visibility, &Children), With<StallNotice>>,
    (mut room, menu): (If<ResMut<Room>>, Res<State<Menu>>),
    mut texts: Query<&mut Text>,
) {
    let is_stalled = room
        .session
        .rollback()
        .is_some_and(|rollback| rollback.is_waiting() && rollback.outcome().is_none());
    let (mut visibility, children) = notice.into_inner();
    let is_shown = is_stalled && *menu == Menu::None;
    visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
    if let Some(mut text) = texts.iter_many_mut(children).matched().fetch_next() {
        let words = match (room.problem(), room.session.role().side()) {
            (Some(problem), Some(_)) => problem + "\nPause if you would rather not wait",
            (Some(problem), None) => problem,
            (None, Some(_)) => "Waiting for the other player".into(),
            (None, None) => "Waiting for the players".into(),
        };
        set_text(&mut text, words);
    }
}
