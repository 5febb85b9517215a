//! The lobby, where two players wait for each other.

use bevy::{prelude::*, ui_widgets::Activate};

use super::{qr::Qr, room::Room, visit::copy_link};
use crate::{
    app::screens::{
        remote,
        states::{GoTo, Menu},
        widgets::{Hint, Lines, Page, Preview, PreviewSystems, runs},
    },
    controls::MatchPlan,
    definition::OwnRules,
    desktop::{IN_A_BROWSER, Tint},
    net::{ConnectionState, NetError, Refusal},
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
    Waiting,
    Together,
}

impl Lobby {
    fn of(room: &Room) -> Self {
        match room.session.state() {
            ConnectionState::Connecting => Self::Connecting,
            ConnectionState::Away if room.session.round_trip().is_none() => Self::Connecting,
            ConnectionState::Closed(_) => Self::Closed,
            ConnectionState::Alone => Self::Waiting,
            ConnectionState::Together | ConnectionState::Away | ConnectionState::OtherAway => {
                Self::Together
            }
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
        Lobby::Waiting => "Waiting for a guest",
        Lobby::Together if room.is_the_hosts() => "Your guest is here",
        Lobby::Together => "You have joined",
    });
    page.add((LobbyLines, lines(&room, &own)));
    if lobby == Lobby::Waiting {
        page.row("Copy the link").observe(runs(copy_link));
    } else if lobby == Lobby::Together {
        page.row("Ready")
            .insert(Hint::new("The match starts when you both are"))
            .observe(|_: On<Activate>, mut room: If<ResMut<Room>>| room.session.be_ready());
    }
    page.back_row(if lobby == Lobby::Closed { "Back" } else { "Leave" }, go_back);
    if lobby == Lobby::Waiting {
        page.add(Qr(room.link().to_string()));
    }
}

/// A guest who never got in goes back to their link, to put it right.
fn go_back(mut commands: Commands, room: Res<Room>) {
    if room.session.plan().is_none() {
        commands.trigger(GoTo::Menu(Menu::Join));
    } else if room.is_the_hosts() && Lobby::of(&room) != Lobby::Connecting {
        commands.run_system_cached(remote::leave);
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
    let options =
        session.plan().map_or("Waiting for the host's options".into(), |plan| describe(plan, own));
    let has_no_relay = matches!(
        session.state(),
        ConnectionState::Closed(NetError::Unreachable(..) | NetError::Refused(Refusal::NotARelay))
    );
    Lines(match Lobby::of(room) {
        Lobby::Closed if has_no_relay && IN_A_BROWSER && room.is_the_hosts() => {
            let advice = "A browser needs one to host: set it under Play online, Relay.";
            vec![(format!("No relay answers at {site}. {advice}"), Tint::Ink)]
        }
        Lobby::Connecting | Lobby::Closed => {
            vec![room.problem().map_or((site.to_string(), Tint::Quiet), |words| (words, Tint::Ink))]
        }
        Lobby::Waiting => {
            let note = if room.is_copied {
                "Copied. Send it to your friend"
            } else {
                "Send your friend this link"
            };
            vec![
                (room.problem().unwrap_or_default(), Tint::Ink),
                (note.into(), Tint::Quiet),
                (room.link().to_string(), Tint::Good),
                (options, Tint::Ink),
            ]
        }
        Lobby::Together => {
            let side = session.role().side();
            let [own, others] =
                session.are_ready().map(|is_ready| if is_ready { "ready" } else { "not ready" });
            vec![
                (options, Tint::Ink),
                (room.problem().unwrap_or(room.round_trip()), Tint::Quiet),
                (
                    format!("You, on the {}: {own}", side.to_string().to_lowercase()),
                    Tint::Side(side),
                ),
                (format!("Your opponent: {others}"), Tint::Side(side.opposite())),
            ]
        }
    })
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
