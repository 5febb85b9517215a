//! An online match in the window. The rollback session runs its ticks, in place of Bevy's fixed loop.

use bevy::{ecs::message::signal_message_update_system, prelude::*};

use super::room::{Milestone, Room};
use crate::{
    app::screens::{
        flow,
        lineup::{self, Agreed, Chosen, Practice},
        remote::Remote,
        replays,
        states::{Menu, Screen},
    },
    app::storage::Settings,
    controls::{DeviceSystems, Intent, Keyboard},
    desktop::{
        HasLostFocus, PauseCause, Paused, Showing, Shown, Tint,
        clock::GameClock,
        draw::DrawnAt,
        theme::{label, set_text},
        view::Pin,
    },
    net::{Outcome, RollbackSession, View, first_paddle},
};

pub(super) fn plugin(app: &mut App) {
    use RunFixedMainLoopSystems::{BeforeFixedMainLoop, FixedMainLoop};

    let is_seated = || resource_exists::<OnlineMatch>;
    app.configure_sets(RunFixedMainLoop, FixedMainLoop.run_if(not(is_seated())))
        .add_systems(
            RunFixedMainLoop,
            run_frame
                .run_if(resource_exists::<Room>)
                .after(DeviceSystems)
                .in_set(BeforeFixedMainLoop),
        )
        .add_systems(OnEnter(Screen::Match), sit_down.after(lineup::begin))
        .add_systems(OnExit(Screen::Match), stand_up)
        .add_systems(OnEnter(Menu::SlowMotion), stand_up.before(replays::start_slow_motion))
        .add_systems(Update, write_notice)
        // After the menus, so that nothing else in the frame can send the player elsewhere.
        .add_systems(PostUpdate, change_screen)
        // Bevy drops old messages only after a tick of its own.
        .add_systems(Last, signal_message_update_system.run_if(is_seated()));
}

/// Present while the world's match is the rollback session's.
#[derive(Resource)]
struct OnlineMatch {
    /// A plugin may have taken it away, or may do.
    paddle: Option<Entity>,
    /// As the last frame left it. A change is this player's doing.
    is_paused: bool,
    is_over: bool,
}

#[derive(Component)]
struct Notice;

fn run_frame(world: &mut World) {
    let elapsed = world.resource::<Time<Real>>().delta();
    world.resource_scope(|world, mut room: Mut<Room>| {
        room.receive();
        world.try_resource_scope(|world, mut seat: Mut<OnlineMatch>| {
            play(world, &mut room, &mut seat)
        });
        room.send(elapsed);
        world.insert_resource(room.remote());
    });
}

fn change_screen(world: &mut World) {
    let is_seated = world.contains_resource::<OnlineMatch>();
    let Some(mut room) = world.get_resource_mut::<Room>() else { return };
    let side = room.session.role().side();
    if let Some(plan) = room.session.rollback().and_then(RollbackSession::take_plan) {
        room.was_cut_short = false;
        world.remove_resource::<Practice>();
        world.insert_resource(Chosen(plan));
        world.insert_resource(Agreed { side });
        world.insert_resource(NextState::Pending(Screen::Match));
        flow::open(world, Menu::None);
    } else if is_seated && room.was_cut_short {
        let is_saved = replays::save_now(world);
        world.resource_mut::<Room>().has_a_replay = is_saved;
        flow::go_to(world, Screen::Title, Menu::Lobby);
    }
}

/// Any other match, such as one taken over from a replay, leaves the room.
fn sit_down(world: &mut World) {
    let Some(&Agreed { side }) = world.get_resource() else {
        world.remove_resource::<Room>();
        world.remove_resource::<Remote>();
        return;
    };
    let own = first_paddle(world, side);
    let people: Vec<_> = world.query_filtered::<Entity, With<Intent>>().iter(world).collect();
    for paddle in people {
        world.entity_mut(paddle).remove::<(Keyboard, Intent)>();
    }
    if let Some(paddle) = own {
        let keys = world.resource::<Settings>().keys();
        world.entity_mut(paddle).insert(Keyboard::new(keys.into()));
    }
    if let Some(paddle) = first_paddle(world, side.opposite()) {
        world.entity_mut(paddle).insert(Name::new("Opponent"));
    }
    world.insert_resource(OnlineMatch { paddle: own, is_paused: false, is_over: false });
    world.resource_mut::<GameClock>().speed = Some(1.0);
    // The player may have gone to another window while they waited.
    if world.resource::<HasLostFocus>().0 {
        world.resource_mut::<Paused>().pause(PauseCause::FocusLost);
    }
    let node = Node {
        position_type: PositionType::Absolute,
        padding: UiRect::axes(px(32), px(20)),
        ..default()
    };
    let words = (label("", 24.0, Tint::Ink), TextLayout::new(Justify::Center, LineBreak::NoWrap));
    world.spawn((Notice, Pin::default(), node, Tint::Veil, GlobalZIndex(1), children![words]));
}

fn stand_up(world: &mut World) {
    if world.remove_resource::<OnlineMatch>().is_some() {
        world.resource_mut::<DrawnAt>().clear();
        let game_clock = world.resource_mut::<GameClock>().into_inner();
        (game_clock.speed, game_clock.shared_countdown) = (None, None);
        let notices: Vec<_> = world.query_filtered::<Entity, With<Notice>>().iter(world).collect();
        notices.into_iter().for_each(|notice| _ = world.despawn(notice));
    }
}

fn play(world: &mut World, room: &mut Room, seat: &mut OnlineMatch) {
    let Some(rollback) = room.online.session.rollback().filter(|_| !seat.is_over) else { return };
    room.is_paused_by_the_other =
        share_pause(world, rollback, seat).unwrap_or(room.is_paused_by_the_other);

    let mut intent =
        seat.paddle.and_then(|paddle| world.get::<Intent>(paddle)).cloned().unwrap_or_default();
    world.insert_resource(Showing::Online);
    let view = rollback.advance(world, world.resource::<Time<Real>>().delta(), &mut intent);
    world.insert_resource(Showing::Nothing);
    if let Some(mut kept) = seat.paddle.and_then(|paddle| world.get_mut::<Intent>(paddle)) {
        *kept = intent;
    }
    show(world, view);
    world.resource_mut::<GameClock>().shared_countdown = Some(rollback.countdown().unwrap_or(0.0));

    seat.is_over = rollback.outcome().is_some();
    match rollback.outcome() {
        Some(&Outcome::Won { hash }) => world.trigger(Milestone::Won { hash }),
        Some(Outcome::Ended(_)) => room.was_cut_short = true,
        None => {}
    }
}

/// Makes the window's pause and the rollback session's one thing. As a pause begins, says if it is the other's.
fn share_pause(
    world: &mut World,
    rollback: &mut RollbackSession,
    seat: &mut OnlineMatch,
) -> Option<bool> {
    let is_in_settings = matches!(**world.resource::<State<Menu>>(), Menu::Settings | Menu::Keys);
    let game_clock = world.resource::<GameClock>();
    rollback.set_away(is_in_settings || game_clock.is_hidden() || game_clock.frozen);

    let (was_paused, is_paused) = (seat.is_paused, world.resource::<Paused>().cause().is_some());
    if is_paused != was_paused {
        rollback.set_paused(is_paused);
    }
    seat.is_paused = rollback.is_paused() || is_in_settings;
    if seat.is_paused {
        world.resource_mut::<Paused>().pause(PauseCause::Asked);
    } else if is_paused {
        world.resource_mut::<Paused>().resume();
        flow::open(world, Menu::None);
    }
    (seat.is_paused && !was_paused).then_some(!is_paused)
}

fn show(world: &mut World, View { places, impacts }: View) {
    **world.resource_mut::<DrawnAt>() =
        places.iter().map(|place| (place.entity, place.position)).collect();
    world.write_message_batch(impacts.into_iter().map(Shown));
}

fn write_notice(
    notice: Single<(&mut Visibility, &Children), With<Notice>>,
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
    if let Some(mut text) = texts.iter_many_mut(children).fetch_next() {
        set_text(&mut text, room.problem().unwrap_or("Waiting for the other player".into()));
    }
}
