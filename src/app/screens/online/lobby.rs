//! The lobby, where two players wait for each other.

use bevy::{prelude::*, ui_widgets::Activate};

use super::{
    link_box::Typed,
    qr::Qr,
    room::Room,
    visit::{copy_link, host, join_room},
};
use crate::{
    app::screens::{
        remote::{self, RoomAction, asks},
        states::{GoTo, Menu},
        widgets::{Callback, Hint, Lines, Page, Preview, PreviewSystems, runs},
    },
    controls::MatchPlan,
    definition::OwnRules,
    desktop::{IN_A_BROWSER, Tint},
    net::{ConnectionState, NetError, Refusal, Role},
    physics::Side,
    text::{Named, capitalised, printable},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Lobby), spawn)
        .add_systems(Update, follow_the_room.in_set(PreviewSystems));
}

/// Which heading and rows the lobby has.
#[derive(Component, Clone, Copy, PartialEq)]
enum Lobby {
    Connecting,
    Closed,
    ForAGuest,
    /// The host has dropped, or is not looking and so has said nothing.
    ForTheHost,
    GuestAway,
    Together,
    Watching,
    /// For a watcher.
    SeatIsFree,
}

impl Lobby {
    fn of(Room { online, .. }: &Room) -> Self {
        use {ConnectionState::*, Role::*};

        match (online.session.state(), online.session.role()) {
            (Closed(_), _) => Self::Closed,
            (Connecting | Away, _) => Self::Connecting,
            (Alone, Host) => Self::ForAGuest,
            (Alone, _) => Self::SeatIsFree,
            (OtherAway, Host) => Self::GuestAway,
            (_, Watcher) if online.session.room().guest.is_some() => Self::Watching,
            (Together, Host) => Self::Together,
            (Together, _) if online.session.plan().is_some() => Self::Together,
            (Together | OtherAway, _) => Self::ForTheHost,
        }
    }
}

#[derive(Component)]
struct LobbyLines;

fn spawn(commands: Commands, room: If<Res<Room>>, own: Res<OwnRules>) {
    let (mut page, lobby) = (Page::new(commands, Menu::Lobby), Lobby::of(&room));
    page.commands.entity(page.root).insert(lobby);
    page.heading(match lobby {
        Lobby::Connecting => "Connecting",
        Lobby::Closed => "Not connected",
        Lobby::ForAGuest => "Waiting for a guest",
        Lobby::ForTheHost => "Waiting for the host",
        Lobby::GuestAway => "Your guest is away",
        Lobby::Together if room.is_the_hosts() => "Your guest is here",
        Lobby::Together => "You have joined",
        Lobby::Watching => "You are watching",
        Lobby::SeatIsFree => "The seat is free",
    });
    page.add((LobbyLines, lines(&room, &own)));
    match lobby {
        Lobby::Closed => _ = page.row("Try again").observe(runs(try_again)),
        Lobby::ForAGuest => _ = page.row("Copy the link").observe(runs(copy_link)),
        Lobby::Together => {
            page.row("Ready")
                .insert(Hint::new("The match starts when you both are"))
                .observe(|_: On<Activate>, mut room: If<ResMut<Room>>| room.session.be_ready());
        }
        _ => {}
    }
    if room.is_the_hosts() && matches!(lobby, Lobby::ForAGuest | Lobby::Together | Lobby::GuestAway)
    {
        page.row("Change options").observe(asks(RoomAction::ChangeOptions));
    }
    room.remote().add_seat_row(&mut page);
    page.back_row(if lobby == Lobby::Closed { "Back" } else { "Leave" }, go_back);
    if lobby == Lobby::ForAGuest {
        page.add(Qr(room.link().to_string()));
    }
}

/// A host's room has gone with them, so they open another.
fn try_again(world: &mut World) {
    match world.remove_resource::<Room>().map(|room| (room.is_the_hosts(), room.link().clone())) {
        Some((false, link)) => join_room(world, Ok(link)),
        _ => {
            world.trigger(GoTo::Menu(Menu::Hosting));
            Callback::new(host).apply(world);
        }
    }
}

/// Someone who never got in goes back to their link, to put it right.
fn go_back(mut commands: Commands, room: Res<Room>, mut typed: ResMut<Typed>) {
    if room.ticket().is_some() {
        commands.run_system_cached(remote::leave);
    } else if room.session.plan().is_none() && !room.is_the_hosts() {
        typed.text = room.link().to_string();
        commands.trigger(GoTo::Menu(Menu::Join));
    } else {
        commands.trigger(GoTo::Menu(Menu::Online));
    }
}

/// It is spawned again only when its rows change, since that moves the focus.
fn follow_the_room(
    (room, own): (If<Res<Room>>, Res<OwnRules>),
    page: Single<(&Lobby, &mut Preview)>,
    mut shown: Single<&mut Lines, With<LobbyLines>>,
    mut next: ResMut<NextState<Menu>>,
) {
    let (&lobby, mut preview) = page.into_inner();
    preview.set_if_neq(Preview(room.session.plan().cloned()));
    if lobby == Lobby::of(&room) {
        shown.set_if_neq(lines(&room, &own));
    } else if matches!(*next, NextState::Unchanged) {
        next.set(Menu::Lobby);
    }
}

fn lines(room: &Room, own: &OwnRules) -> Lines {
    let (session, site) = (&room.session, &room.link().site);
    let waiting = if room.is_the_hosts() {
        "If your guest's game still has the match, it will go on"
    } else {
        "Waiting for the host's options"
    };
    let options = session.plan().map_or(waiting.into(), |plan| describe(plan, own));
    let has_no_relay = matches!(
        session.state(),
        ConnectionState::Closed(NetError::Unreachable(..) | NetError::Refused(Refusal::NotARelay))
    );
    let (problem, quiet) = ((room.problem().unwrap_or_default(), Tint::Ink), |words: &str| {
        (words.into(), Tint::Quiet)
    });
    let mut lines = match Lobby::of(room) {
        Lobby::Closed if has_no_relay && IN_A_BROWSER && room.is_the_hosts() => {
            let advice = "A browser needs one to host: set it under Play online, Relay.";
            return Lines(vec![(format!("No relay answers at {site}. {advice}"), Tint::Ink)]);
        }
        Lobby::Connecting | Lobby::Closed if problem.0.is_empty() => {
            return Lines(vec![quiet(&site.to_string())]);
        }
        Lobby::Connecting | Lobby::Closed => return Lines(vec![problem]),
        Lobby::ForAGuest => {
            let note = match (room.has_no_network(), room.is_copied) {
                (true, _) => "This machine is on no network, so nobody else can open this link",
                (_, true) => "Copied. Send it to your friend",
                _ => "Send your friend this link",
            };
            let others: Vec<_> =
                room.other_links().iter().map(|link| link.site.to_string()).collect();
            let others = (!others.is_empty()).then(|| {
                format!("On another of your networks, begin it with {}", others.join(" or "))
            });
            let link = (room.link().to_string(), Tint::Good);
            vec![
                problem,
                quiet(note),
                link,
                quiet(&others.unwrap_or_default()),
                (options, Tint::Ink),
            ]
        }
        Lobby::ForTheHost if session.plan().is_none() => {
            return Lines(vec![quiet("The host is away, and will be called. Keep this open")]);
        }
        Lobby::ForTheHost | Lobby::GuestAway | Lobby::SeatIsFree => {
            vec![problem, (options, Tint::Ink)]
        }
        Lobby::Watching => {
            vec![problem, (options, Tint::Ink), quiet("The match is shown as soon as it starts")]
        }
        Lobby::Together => {
            let side = session.role().side().unwrap_or(Side::Left);
            let [own, others] =
                session.are_ready().map(|is_ready| if is_ready { "ready" } else { "not ready" });
            vec![
                (
                    if session.has_new_offer() { "The host has changed the options" } else { "" }
                        .into(),
                    Tint::Good,
                ),
                (options, Tint::Ink),
                quiet(&room.round_trip()),
                (
                    format!("You, on the {}: {own}", side.to_string().to_lowercase()),
                    Tint::Side(side),
                ),
                (format!("Your opponent: {others}"), Tint::Side(side.opposite())),
            ]
        }
    };
    let ([left, right], watchers) = (session.tally(), session.room().watchers);
    lines.extend((left > 0 || right > 0).then(|| quiet(&format!("Games {left}–{right}"))));
    lines.extend((watchers > 0).then(|| quiet(&format!("{watchers} watching"))));
    Lines(lines)
}

fn describe(MatchPlan { rules, twists, stage, .. }: &MatchPlan, own: &OwnRules) -> String {
    let lead = if rules.lead > 1 { format!(", by {}", rules.lead) } else { String::new() };
    let points = rules.points.map_or("endless".into(), |points| format!("first to {points}{lead}"));
    let set = own.set_of(rules).map_or("The host's".into(), Named::label);
    let twists: Vec<_> = twists.iter().map(|twist| capitalised(twist.name())).collect();
    let [left, right, ..] = rules.handicaps.map(|length| (100.0 * length).round());
    let lines = [
        (!stage.is_plain()).then(|| printable(&stage.title)),
        Some(format!("{set} rules, {points}")),
        (!twists.is_empty()).then(|| twists.join("  ·  ")),
        ([left, right] != [100.0; 2])
            .then(|| format!("Left paddle {left}%, right paddle {right}%")),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
